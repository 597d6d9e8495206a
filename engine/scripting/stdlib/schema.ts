import { DEFOLD_SETTINGS } from '../../compat/defold/rules';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { field } from '../../document/schema/fields';

export const SCRIPTING_SETTINGS = {
  config: field.list(
    field.record(
      {
        key: field.string('game.name', { doc: 'The name that scripts pass to sys.get_config_string and the like.' }),
        value: field.string('', { doc: 'The value that scripts get.' }),
      },
      { doc: 'One value.' },
    ),
    { doc: 'Your own values, for scripts to read.', itemLabel: 'Entry', section: 'Scripts' },
  ),
  carriedFiles: field.list(field.asset([''], { doc: 'Any file of the project.' }), {
    doc: 'Files to include in the game although nothing names them, such as those whose paths scripts put together for sys.load_resource.',
    itemLabel: 'File',
  }),
  ...DEFOLD_SETTINGS,
};

/** What every language shares. A language lists it under `requires`, and comes after it in the catalog. */
export const schema: FeatureSchema = {
  name: 'stdlib',
  label: 'Script library',
  components: [],
  settings: SCRIPTING_SETTINGS,
  readingCalls: ['load_resource', 'loadResource'],
  requires: ['input'],
};
