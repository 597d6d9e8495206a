import { own } from '../../base/json';
import { SETTINGS_PATH } from '../../base/paths';
import { hasErrors } from '../../base/problem';
import { checkValue } from '../schema/field-check';
import { liveData } from '../schema/field-values';
import type { Settings } from '../schema/settings';
import type { ProjectReader } from './transaction';

/** By the record of the settings file, which is replaced at each edit; for a project with none, by its registry. */
const known = new WeakMap<object, Settings>();

/** With every default filled in, features' settings too. An invalid value counts as its default. */
export function settingsOf({ files, registry }: ProjectReader): Settings & Record<string, unknown> {
  const file = files.get(SETTINGS_PATH);
  const fields = registry.settingsFields;
  if (!known.has(file ?? registry)) {
    const valid = Object.entries(file?.kind === 'data' ? file.values : {}).filter(([name, value]) => {
      const field = own(fields, name);
      return field && value !== undefined && !hasErrors(checkValue(field, value, name));
    });
    known.set(file ?? registry, liveData(fields, Object.fromEntries(valid)) as Settings);
  }
  return known.get(file ?? registry) as Settings;
}
