import { rooted, SETTINGS_PATH } from '../../../base/paths';
import { soundValues } from '../../../document/checks/validation';
import type { ProjectReader } from '../../../document/model/transaction';
import { liveData } from '../../../document/schema/field-values';
import { BINDINGS_FIELDS } from './schema';
import { type Binding, DEFAULT_BINDINGS } from './triggers';

export function bindingsIn(project: ProjectReader): readonly Binding[] {
  const values = soundValues(project, rooted(String(soundValues(project, SETTINGS_PATH)?.inputBindings ?? '')));
  return values ? liveData(BINDINGS_FIELDS, values).bindings : DEFAULT_BINDINGS;
}

/** The names of the project's input actions. */
export const actionsIn = (project: ProjectReader): string[] => [
  ...new Set(bindingsIn(project).map(({ action }) => action)),
];
