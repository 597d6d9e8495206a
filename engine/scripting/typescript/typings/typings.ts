import type { JsonObject } from '../../../base/json';
import { EASINGS } from '../../../base/math/easing';
import type { Registry } from '../../../document/model/registry';
import type { Field, Fields } from '../../../document/schema/fields';
import type { ComponentType } from '../../../document/schema/schema';
import type { ScriptApi, ScriptFunction, ScriptModule, TypeName } from '../../api/api';
import { baseTypeOf, isOptional } from '../../api/arguments';
import { camelCase } from '../../api/values';
import { TweenTarget } from '../../stdlib/tween/property';
import { LIBRARY_NAME } from '../schema';
import helpers from './helpers.txt?raw';
import library from './library.txt?raw';

/** The dot keeps it out of the project's assets. */
export const TYPINGS_PATH = '/.diorama/diorama.d.ts';

export const TS_CONFIG: JsonObject = {
  compilerOptions: {
    target: 'ES2022',
    lib: ['ES2022'],
    module: 'ESNext',
    moduleResolution: 'bundler',
    types: [],
    strict: true,
    noEmit: true,
  },
  include: ['**/*.ts', TYPINGS_PATH.slice(1)],
};

export const union = (names: readonly string[]): string => names.map((name) => JSON.stringify(name)).join(' | ');
const comment = (doc: string): string => `/** ${doc.replaceAll('*/', '* /')} */`;

/** Declares constants that stand for enums, each with its members' exact values. */
export const enumTypings = (enums: Record<string, object>): string =>
  Object.entries(enums)
    .map(([name, values]) => `  export const ${name}: ${JSON.stringify(values)};`)
    .join('\n');

function typeOfField(field: Field): string {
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
    case 'range':
      return '[min: number, max: number]';
    case 'vector':
      return `[${field.axes.map((axis) => `${axis}: number`).join(', ')}]`;
    case 'choice':
      return field.numbered ? 'number' : union(field.options);
    case 'record':
      return typeOfFields(field.fields);
    case 'list':
      return `Array<${typeOfField(field.item)}>`;
    default:
      return 'Loose';
  }
}

function typeOfFields(fields: Fields): string {
  return `{\n${Object.entries(fields)
    .map(([name, field]) => `    ${comment(field.doc)}\n    ${name}: ${typeOfField(field)};\n`)
    .join('')}  }`;
}

function componentTypings({ name, doc, fields }: ComponentType): string {
  const exported = name[0].toUpperCase() + name.slice(1);
  return `  export interface ${exported}Data ${typeOfFields(fields)}\n  ${comment(doc)}\n  export const ${exported}: ComponentType<${exported}Data, Some<${exported}Data>>;`;
}

/** By a script type: what game code may pass for it, and what it gets back. */
const SCRIPT_TYPES: Record<string, [given: string, returned: string]> = {
  hash: ['string', 'string'],
  url: ['Address', 'Url'],
  object: ['Address', 'Url'],
  vector3: ['Vec3Like', 'Vec3'],
  vector4: ['Vec4 | readonly number[]', 'Vec4'],
  quat: ['Vec4 | readonly number[]', 'Vec4'],
  matrix4: ['{ elements: number[] }', '{ elements: number[] }'],
  table: ['object', 'Loose'],
  list: ['readonly unknown[]', 'Loose[]'],
  callback: ['(...values: Loose[]) => void', 'unknown'],
  any: ['unknown', 'Loose'],
};

function scriptType(type: TypeName, side: 0 | 1, mayBeOmitted = false): string {
  const base = baseTypeOf(type);
  const written = SCRIPT_TYPES[base.startsWith('component:') ? 'url' : base]?.[side] ?? base;
  if (!isOptional(type) || mayBeOmitted || written === 'unknown') return written;
  return `${base === 'callback' ? `(${written})` : written} | undefined`;
}

function functionTypings(name: string, { doc, parameters, returns }: ScriptFunction): string {
  const entries = Object.entries(parameters);
  const list = entries.map(([key, type], i) => {
    const mayBeOmitted = entries.slice(i).every(([, later]) => isOptional(later));
    // A parameter may be named after a keyword, such as "default" or "function".
    const safe = camelCase(key).replace(/^(default|function|new|in|for|delete|var|class|case)$/, '$1Value');
    return key.startsWith('...')
      ? `${safe}: unknown[]`
      : `${safe}${mayBeOmitted ? '?' : ''}: ${scriptType(type, 0, mayBeOmitted)}`;
  });
  const results = returns.map((type) => scriptType(type, 1));
  const result = results.length > 1 ? `[${results.join(', ')}]` : (results[0] ?? 'void');
  // Unquoted, `new(...)` would declare a constructor.
  const member = name === 'new' ? '"new"' : camelCase(name);
  // The descriptions are Lua's, whose callbacks get a `self` first.
  const described = doc.replace(/\(self(, |(?=\)))/g, '(');
  return `    ${comment(described)}\n    ${member}(${list.join(', ')}): ${result};\n`;
}

function moduleTypings(name: string, parts: ScriptModule[]): string {
  const members = parts.flatMap(({ functions, constants = {} }) => [
    ...Object.entries(functions).flatMap(([key, definition]) =>
      definition.run ? functionTypings(key, definition) : [],
    ),
    ...Object.entries(constants).map(
      ([key, { doc, value }]) => `    ${comment(doc)}\n    readonly ${key}: ${typeof value};\n`,
    ),
  ]);
  return `  ${comment(parts[0].doc)}\n  export const ${name}: {\n${members.join('')}  };`;
}

/** A game's own messages may use the same field names for anything, so the fields complete but stay loose. */
function messageTypings(apis: readonly ScriptApi[]): string {
  const messages = apis
    .flatMap((api) => Object.entries(api.messages ?? {}))
    .filter(([, { handle, act, fromScript }]) => !handle && !act && !fromScript);
  const usesByField = new Map<string, string[]>();
  for (const [name, { fields = {} }] of messages) {
    for (const [key, type] of Object.entries(fields))
      usesByField.set(key, [...(usesByField.get(key) ?? []), `\`${scriptType(type, 1)}\` in ${name}`]);
  }
  return [
    `  export type MessageName = ${union(messages.map(([name]) => name))} | (string & {});`,
    "  /** The fields of the engine's messages, and any of your own. */",
    '  export type MessageData = {',
    ...Array.from(usesByField, ([key, uses]) => `    ${comment(`${uses.join(', ')}.`)}\n    ${key}: Loose;`),
    '    [field: string]: Loose;',
    '  };',
  ].join('\n');
}

/** The declarations of `diorama`, from the same descriptions that the running library is built from. */
export function createTypings({ componentTypes, features }: Registry, apis: readonly ScriptApi[]): string {
  const modules = apis.flatMap((api) => api.modules).filter(({ name, luaOnly }) => name !== '' && !luaOnly);
  return [
    '// The types of the Diorama that made this project.',
    `declare const console: Record<'log' | 'info' | 'debug' | 'warn' | 'error', (...values: unknown[]) => void>;`,
    `declare module '${LIBRARY_NAME}' {`,
    library,
    helpers,
    ...features.flatMap(({ typings }) => typings ?? []),
    messageTypings(apis),
    '  /** Any of the fields, at any depth. */',
    '  type Some<T> = T extends readonly number[] ? T : T extends object ? { [K in keyof T]?: Some<T[K]> } : T;',
    `  export type Easing = ${union(Object.keys(EASINGS))};`,
    enumTypings({ TweenTarget }),
    ...componentTypes.filter(({ fields }) => !fields.file).map(componentTypings),
    ...[...new Set(modules.map(({ name }) => name))].map((name) =>
      moduleTypings(
        name,
        modules.filter((module) => module.name === name),
      ),
    ),
    '}\n',
  ].join('\n');
}
