import { isJsonObject, type JsonObject } from '../../base/json';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';

const fields = {
  class: field.string('', {
    doc: 'What kind of thing it is, such as "door". metadata.find lists the objects of a class.',
  }),
  values: field.custom<JsonObject>(
    {},
    {
      doc: 'Values of your own, by name.',
      widget: 'namedValues',
      fault: (value) => (isJsonObject(value) ? undefined : 'must be an object in { }'),
    },
  ),
};

export type MetadataData = DataOf<typeof fields>;

export const metadataType = defineComponentType({
  name: 'metadata',
  label: 'Metadata',
  doc: 'A class and named values for scripts to read, such as those of an imported object.',
  icon: 'tag',
  category: 'Logic',
  isTracked: true,
  fields,
});

export const schema: FeatureSchema = { name: 'metadata', bundledWithDynamicGames: true, components: [metadataType] };
