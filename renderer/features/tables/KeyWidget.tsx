import { keysOf } from '@diorama/engine/document/checks/key-check';
import type { ReactNode } from 'react';
import { useFileChanges } from '../../core/context';
import type { Binding } from '../../fields/binding';
import { NameSelect } from '../../fields/NameSelect';

/** Chooses a row of the data table that the field names. */
export function KeyWidget({ binding }: { binding: Binding }): ReactNode {
  useFileChanges();
  const { field, editor } = binding;
  const keys = field.kind === 'string' && field.keyOf ? keysOf(editor.project, field.keyOf) : undefined;
  return <NameSelect binding={binding} names={keys && [...keys].map((name) => ({ name }))} />;
}
