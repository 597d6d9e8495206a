import { DEFOLD_SETTINGS } from '../../compat/defold/rules';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { field } from '../../document/schema/fields';

export const SCRIPTING_SETTINGS = {
  config: field.list(
    field.record(
      {
        key: field.string('game.name', { doc: 'What sys.get_config_string and its kin are asked for.' }),
        value: field.string('', { doc: 'What they answer.' }),
      },
      { doc: 'One value.' },
    ),
    { doc: 'Your own values, for scripts to read.', itemLabel: 'Entry', section: 'Scripts' },
  ),
  carriedFiles: field.list(field.asset([''], { doc: 'Any file of the project.' }), {
    doc: 'Files for sys.load_resource whose paths scripts put together as they run.',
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
