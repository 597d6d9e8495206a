import type { JsonObject } from '../../base/json';
import { GUI_SUFFIX, PREFAB_SUFFIX, SCENE_SUFFIX, SETTINGS_PATH } from '../../base/paths';
import type { Registry } from '../model/registry';
import type { Field, Fields, NumberRules } from '../schema/fields';
import { OBJECT_FIELDS, SCENE_FIELDS } from '../schema/schema';

const TEXT = { type: 'string' };
const ID = { type: 'string', pattern: '^[^/#]+$' };
const HEADER = { $schema: TEXT, format: { type: 'integer', minimum: 1 } };

const numberOf = ({ integer, min, max, above }: NumberRules): JsonObject => ({
  type: integer ? 'integer' : 'number',
  minimum: min,
  maximum: max,
  exclusiveMinimum: above,
});

const numbersOf = (minItems: number, maxItems: number, rules: NumberRules): JsonObject => ({
  type: 'array',
  items: numberOf(rules),
  minItems,
  maxItems,
});

function shapeOf(field: Field): JsonObject {
  switch (field.kind) {
    case 'number':
      return numberOf(field);
    case 'range':
      return numbersOf(2, 2, field);
    case 'vector':
      return numbersOf(field.axes.length === 3 ? 2 : field.axes.length, field.axes.length, field);
    case 'color':
      return numbersOf(3, 4, { min: 0, max: 1 });
    case 'rotation':
      return { anyOf: [numberOf({}), numbersOf(3, 3, {})] };
    case 'boolean':
      return { type: 'boolean' };
    case 'string':
    case 'object':
    case 'asset':
      return TEXT;
    case 'choice':
      return { enum: field.options };
    case 'record':
      return recordOf(field.fields);
    case 'list':
      return { type: 'array', items: schemaOf(field.item) };
    case 'custom':
      return {};
  }
}

const schemaOf = (field: Field): JsonObject => ({ description: field.doc, default: field.default, ...shapeOf(field) });

/** Unknown fields are allowed, as Diorama keeps them, and scripts declare their own. */
export function recordOf(fields: Fields, more: JsonObject = {}): JsonObject {
  const properties = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, schemaOf(field)]));
  return { type: 'object', properties: { ...more, ...properties } };
}

function sceneSchema({ componentTypes }: Registry): JsonObject {
  const names = componentTypes.map(({ name }) => name);
  const component = {
    ...recordOf({}, { id: ID, key: ID, type: { ...TEXT, examples: names }, file: TEXT }),
    required: ['id'],
    anyOf: [{ required: ['type'] }, { required: ['file'] }],
    allOf: componentTypes.map(({ name, doc, storedFields }) => ({
      if: { properties: { type: { const: name } }, required: ['type'] },
      // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's own keyword.
      then: { description: doc, ...recordOf(storedFields) },
    })),
  };
  const object = recordOf(OBJECT_FIELDS, {
    id: ID,
    key: ID,
    parent: { type: ['string', 'null'] },
    under: TEXT,
    overrides: { type: 'object', additionalProperties: { type: 'object' } },
    components: { type: 'array', items: component },
  });
  return recordOf(SCENE_FIELDS, { ...HEADER, objects: { type: 'array', items: { ...object, required: ['id'] } } });
}

/** A JSON Schema for each kind of file, by its ending without the first dot: `scene.json`, `diorama.json`. */
export function jsonSchemas(registry: Registry): Map<string, JsonObject> {
  const scene = sceneSchema(registry);
  const kinds: [string, JsonObject][] = [
    [SETTINGS_PATH, recordOf(registry.settingsFields, HEADER)],
    ...[SCENE_SUFFIX, PREFAB_SUFFIX, GUI_SUFFIX].map((suffix): [string, JsonObject] => [suffix, scene]),
    ...registry.fileTypes.flatMap(({ suffix, fields }): [string, JsonObject][] =>
      fields ? [[suffix, recordOf(fields, HEADER)]] : [],
    ),
  ];
  const $schema = 'http://json-schema.org/draft-07/schema#';
  return new Map(kinds.map(([suffix, schema]) => [suffix.slice(1), { $schema, title: suffix.slice(1), ...schema }]));
}
