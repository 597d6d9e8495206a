import { type ReactNode, useMemo } from 'react';
import type { Binding } from '../../fields/binding';
import { NameSelect } from '../../fields/NameSelect';
import { usePreviewedStrings } from './LanguageButton';

/** Chooses a key of any string table, by the key or by its text. */
export function KeyWidget({ binding }: { binding: Binding }): ReactNode {
  const { strings, language = '' } = usePreviewedStrings();
  const names = useMemo(
    () => Array.from(strings.keys(), (name) => ({ name, detail: strings.find(name, language)?.text })),
    [strings, language],
  );
  return <NameSelect binding={binding} names={names} />;
}
