import { type ReactNode, useMemo } from 'react';
import type { Binding } from '../../fields/binding';
import { NameSelect } from '../../fields/NameSelect';
import { offersToAdd } from './add-key';
import { usePreviewedStrings } from './LanguageButton';

/** Chooses a key of any string table, by the key or by its text, or adds one. */
export function KeyWidget({ binding }: { binding: Binding }): ReactNode {
  const { strings, language = '' } = usePreviewedStrings();
  const names = useMemo(
    () => Array.from(strings.keys(), (name) => ({ name, detail: strings.find(name, language)?.text })),
    [strings, language],
  );
  const picker = { hint: 'To add a key, type its name.', itemsFor: (key: string) => offersToAdd(binding, key) };
  // A running game's values are in no document, so no undo step could hold both edits.
  return <NameSelect binding={binding} names={names} picker={typeof binding.owner === 'string' ? picker : undefined} />;
}
