import type { Json } from '../../base/json';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { field } from '../../document/schema/fields';

const entry = field.record(
  {
    name: field.string('score', { doc: 'What scripts ask store.get for.' }),
    value: field.custom<Json>(0, {
      doc: 'A number, true or false, text, or a list or a record as in JSON.',
      widget: 'storeValue',
      fault: () => undefined,
    }),
  },
  { doc: 'One value.' },
);

export const STORE_SETTINGS = {
  store: field.list(entry, {
    doc: 'What the store holds when the game starts. It keeps its values through every change of scene.',
    format: 2,
    itemLabel: 'Value',
    section: 'Store',
    label: 'Starting values',
  }),
};

export const schema: FeatureSchema = {
  name: 'store',
  carriedWhenNamed: ['store'],
  components: [],
  settings: STORE_SETTINGS,
};
