import { NO_ACTION } from '@diorama/engine/scripting/stdlib/input/action-names';
import { actionsIn, bindingsIn } from '@diorama/engine/scripting/stdlib/input/project-actions';
import type { ReactNode } from 'react';
import { useFileChanges } from '../../core/context';
import type { Binding } from '../../fields/binding';
import { NameSelect } from '../../fields/NameSelect';

/** Chooses one of the project's input actions, and shows the triggers of each. */
export function ActionWidget({ binding, offersNone }: { binding: Binding; offersNone?: boolean }): ReactNode {
  useFileChanges();
  const { project } = binding.editor;
  const bindings = bindingsIn(project);
  const names = actionsIn(project).map((name) => ({
    name,
    detail: bindings.flatMap(({ action, trigger }) => (action === name ? trigger : [])).join(', '),
  }));
  if (offersNone) names.unshift({ name: NO_ACTION, detail: 'Does nothing' });
  return <NameSelect binding={binding} names={names} blank={(binding.field as { placeholder?: string }).placeholder} />;
}

export const ActionOrNoneWidget = ({ binding }: { binding: Binding }): ReactNode => (
  <ActionWidget binding={binding} offersNone />
);
