// What users' files and edit commands may hold.

import { GAMEPAD_INPUTS, KEY_CODES } from '@diorama/engine/base/key-codes';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { COMMAND_SCHEMAS } from '@diorama/engine/document/commands/command';
import type { Field, Fields } from '@diorama/engine/document/schema/fields';
import { OBJECT_FIELDS, SCENE_FIELDS } from '@diorama/engine/document/schema/schema';

type PlacedField = [path: string, Field];

function withInner(path: string, field: Field): PlacedField[] {
  if (field.kind === 'record') return [[path, field], ...fieldsIn(path, field.fields)];
  return [[path, field], ...(field.kind === 'list' ? withInner(`${path}[]`, field.item) : [])];
}

const fieldsIn = (owner: string, fields: Fields): PlacedField[] =>
  Object.entries(fields).flatMap(([name, field]) => withInner(`${owner}.${name}`, field));

/** Every field of every kind of file, those inside others too. */
export function documentFields(): PlacedField[] {
  const registry = createRegistry();
  // A shared component file has the fields of its type, which are listed once.
  const ownFiles = registry.fileTypes.filter(({ suffix }) => !registry.componentTypeForFile(suffix));
  return [
    ...fieldsIn('object', OBJECT_FIELDS),
    ...fieldsIn('scene', SCENE_FIELDS),
    ...fieldsIn('settings', registry.settingsFields),
    ...registry.componentTypes.flatMap(({ name, storedFields }) => fieldsIn(name, storedFields)),
    ...ownFiles.flatMap(({ suffix, fields = {} }) => fieldsIn(`*${suffix}`, fields)),
  ];
}

function describeField([path, field]: PlacedField): string[] {
  const lines = [`field ${path} = ${JSON.stringify(field.default)}`];
  if (field.kind === 'choice')
    lines.push(...field.options.map((option, i) => `field ${path} may be ${option}${field.numbered ? ` (${i})` : ''}`));
  if (field.kind === 'asset') lines.push(...field.accepts.map((suffix) => `field ${path} may name *${suffix}`));
  return lines;
}

function describeCommands(): string[] {
  return Object.entries(COMMAND_SCHEMAS).flatMap(([op, { shape }]) => {
    const names = Object.keys(shape).filter((name) => name !== 'op');
    const required = names.filter((name) => !Reflect.get(shape, name).safeParse(undefined).success);
    return [`command ${op} needs [${required.join(' ')}]`, ...names.map((name) => `command ${op} takes ${name}`)];
  });
}

export function documentSurface(): string[] {
  const registry = createRegistry();
  return [
    ...documentFields().flatMap(describeField),
    ...registry.componentTypes.map(({ name }) => `component ${name}`),
    ...registry.fileTypes.map(({ suffix }) => `file *${suffix}`),
    ...Array.from(registry.builtIns.keys(), (path) => `built-in ${path}`),
    ...[...KEY_CODES, ...GAMEPAD_INPUTS].map((name) => `input ${name}`),
    ...describeCommands(),
  ];
}
