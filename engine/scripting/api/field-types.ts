// The TypeScript types of fields, as source text.

import { snakeCase } from '../../base/letter-case';
import type { Field, Fields } from '../../document/schema/fields';

export const union = (names: readonly string[]): string =>
  names.map((name) => JSON.stringify(name)).join(' | ') || 'never';

export const comment = (doc: string): string => `/** ${doc.replaceAll('*/', '* /')} */`;

/** By a field's name, the type of each custom field. */
export type CustomTypes = Readonly<Record<string, string | undefined>>;

/** The type of a field in a component's data. */
export function dataTypeOf(name: string, field: Field, custom: CustomTypes = {}): string {
  switch (field.kind) {
    case 'number':
    case 'boolean':
    case 'string':
      return field.kind;
    case 'asset':
      return 'string';
    case 'object':
      return 'Entity';
    case 'color':
      return 'Color';
    case 'rotation':
      return 'number | [x: number, y: number, z: number]';
    case 'range':
      return '[min: number, max: number]';
    case 'vector':
      return `[${field.axes.map((axis) => `${axis}: number`).join(', ')}]`;
    case 'choice':
      return field.numbered ? 'number' : union(field.options);
    case 'record':
      return dataTypeOfFields(field.fields, custom);
    case 'list':
      return `Array<${dataTypeOf(name, field.item, custom)}>`;
    default:
      return (Object.hasOwn(custom, name) && custom[name]) || 'Loose';
  }
}

export function dataTypeOfFields(fields: Fields, custom: CustomTypes): string {
  return `{\n${Object.entries(fields)
    .map(([name, field]) => `    ${comment(field.doc)}\n    ${name}: ${dataTypeOf(name, field, custom)};\n`)
    .join('')}  }`;
}

/** The type of what `toScriptValue` makes of a field. */
export function scriptTypeOf(name: string, field: Field, custom: CustomTypes = {}): string {
  switch (field.kind) {
    case 'vector':
      return field.axes.length === 4 ? 'Vec4' : 'Vec3';
    case 'color':
    case 'rotation':
      return 'Vec4';
    case 'object':
      return 'string | undefined';
    case 'record':
      return scriptTypeOfFields(field.fields, custom);
    case 'list':
      return `Array<${scriptTypeOf(name, field.item, custom)}>`;
    default:
      return field.scriptType === 'url' ? 'Url' : dataTypeOf(name, field, custom);
  }
}

/** The type of what `toScriptTable` makes. */
export function scriptTypeOfFields(fields: Fields, custom: CustomTypes = {}): string {
  const members = Object.entries(fields).map(
    ([name, field]) => `${snakeCase(name)}: ${scriptTypeOf(name, field, custom)}`,
  );
  return `{ ${members.join('; ')} }`;
}
