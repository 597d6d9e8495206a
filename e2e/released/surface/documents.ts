// What users' files and edit commands may hold.

import { GAMEPAD_INPUTS, KEY_CODES } from '@diorama/engine/base/key-codes';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { COMMAND_SCHEMAS } from '@diorama/engine/document/commands/command';
import type { Field, Fields } from '@diorama/engine/document/schema/fields';
import { OBJECT_FIELDS, SCENE_FIELDS } from '@diorama/engine/document/schema/schema';

function describeField(path: string, field: Field): string[] {
  const lines = [`field ${path} = ${JSON.stringify(field.default)}`];
  if (field.kind === 'choice')
    lines.push(...field.options.map((option, i) => `field ${path} may be ${option}${field.numbered ? ` (${i})` : ''}`));
  if (field.kind === 'asset') lines.push(...field.accepts.map((suffix) => `field ${path} may name *${suffix}`));
  if (field.kind === 'record') lines.push(...describeFields(path, field.fields));
  if (field.kind === 'list') lines.push(...describeField(`${path}[]`, field.item));
  return lines;
}

const describeFields = (owner: string, fields: Fields): string[] =>
  Object.entries(fields).flatMap(([name, field]) => describeField(`${owner}.${name}`, field));

function describeCommands(): string[] {
  return Object.entries(COMMAND_SCHEMAS).flatMap(([op, { shape }]) => {
    const names = Object.keys(shape).filter((name) => name !== 'op');
    const required = names.filter((name) => !Reflect.get(shape, name).safeParse(undefined).success);
    return [`command ${op} needs [${required.join(' ')}]`, ...names.map((name) => `command ${op} takes ${name}`)];
  });
}

export function documentSurface(): string[] {
  const registry = createRegistry();
  // A shared component file has the fields of its type, which are listed once.
  const ownFiles = registry.fileTypes.filter(({ suffix }) => !registry.componentTypeForFile(suffix));
  return [
    ...describeFields('object', OBJECT_FIELDS),
    ...describeFields('scene', SCENE_FIELDS),
    ...describeFields('settings', registry.settingsFields),
    ...registry.componentTypes.flatMap(({ name, storedFields }) => [
      `component ${name}`,
      ...describeFields(name, storedFields),
    ]),
    ...registry.fileTypes.map(({ suffix }) => `file *${suffix}`),
    ...ownFiles.flatMap(({ suffix, fields = {} }) => describeFields(`*${suffix}`, fields)),
    ...Array.from(registry.builtIns.keys(), (path) => `built-in ${path}`),
    ...[...KEY_CODES, ...GAMEPAD_INPUTS].map((name) => `input ${name}`),
    ...describeCommands(),
  ];
}
