import type { JsonObject } from '../../../base/json';
import { camelCase, capitalized } from '../../../base/letter-case';
import { EASINGS } from '../../../base/math/easing';
import { COMMAND_SCHEMAS } from '../../../document/commands/command';
import type { Registry } from '../../../document/model/registry';
import type { ScriptTypes } from '../../../document/model/script-types';
import type { ComponentType } from '../../../document/schema/schema';
import type { ScriptApi, ScriptModule } from '../../api/api';
import { type CustomTypes, comment, dataTypeOfFields, union } from '../../api/field-types';
import type { SignatureSource } from '../../api/reference';
import { TweenTarget } from '../../stdlib/tween/property';
import { LIBRARY_NAME } from '../schema';
import helpers from './helpers.txt?raw';
import library from './library.txt?raw';
import { messageTypings } from './messages';
import { customTypesOf, fieldProperties, propertyMembers } from './properties';
import scripts from './scripts.txt?raw';
import { signatureSource } from './signatures';
import tools from './tools.txt?raw';

/** The dot keeps it out of the project's assets. */
export const TYPINGS_PATH = '/.diorama/diorama.d.ts';
/** The first refers to it, so that a `tsconfig.json` needs to list only that. */
export const PROJECT_TYPINGS_PATH = '/.diorama/project.d.ts';

/** The code editor and `diorama check --types` have these options, whatever a project's own file says. */
export const TS_CONFIG: JsonObject = {
  compilerOptions: {
    target: 'ES2022',
    lib: ['ES2022'],
    module: 'ESNext',
    moduleResolution: 'bundler',
    types: [],
    strict: true,
    allowJs: true,
    resolveJsonModule: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ['**/*.ts', TYPINGS_PATH.slice(1)],
};

/** Declares constants that stand for enums, each with its members' exact values. */
export const enumTypings = (enums: Record<string, object>): string =>
  Object.entries(enums)
    .map(([name, values]) => `  export const ${name}: ${JSON.stringify(values)};`)
    .join('\n');

export const scriptTypesOf = ({ features }: Registry): ScriptTypes[] =>
  features.flatMap(({ scriptTypes }) => scriptTypes ?? []);

function componentTypings({ name, doc, fields }: ComponentType, custom: CustomTypes): string {
  const exported = capitalized(name);
  return `  export interface ${exported}Data ${dataTypeOfFields(fields, custom)}\n  ${comment(doc)}\n  export const ${exported}: ComponentType<${exported}Data, Some<${exported}Data>>;`;
}

function moduleTypings(name: string, parts: ScriptModule[], signaturesOf: SignatureSource): string {
  const members = parts.flatMap(({ functions, constants = {} }) => [
    ...Object.entries(functions).flatMap(([key, definition]) => {
      // Unquoted, `new(...)` would declare a constructor.
      const member = key === 'new' ? '"new"' : camelCase(key);
      // The descriptions are Lua's, whose callbacks get a `self` first.
      const doc = comment(definition.doc.replace(/\(self(, |(?=\)))/g, '('));
      const signatures = definition.run ? signaturesOf(name, key, definition) : [];
      return signatures.map((signature) => `    ${doc}\n    ${member}${signature};\n`);
    }),
    ...Object.entries(constants).map(
      ([key, { doc, value }]) => `    ${comment(doc)}\n    readonly ${key}: ${typeof value};\n`,
    ),
  ]);
  return `  ${comment(parts[0].doc)}\n  export const ${name}: {\n${members.join('')}  };`;
}

/** The declarations of `diorama`, from the same descriptions that the running library is built from. */
export function createTypings(registry: Registry, apis: readonly ScriptApi[]): string {
  const { componentTypes, features } = registry;
  const types = scriptTypesOf(registry);
  const [custom, signaturesOf] = [customTypesOf(types), signatureSource(types)];
  const modules = apis.flatMap((api) => api.modules).filter(({ name, luaOnly }) => name !== '' && !luaOnly);
  const properties = [
    ...componentTypes.flatMap(({ fields, onlyIn }) => (onlyIn ? [] : fieldProperties(fields, custom))),
    ...types.flatMap((each) => Object.entries(each.properties ?? {})),
  ];
  return [
    "// The engine's types. The editor and `diorama types` write this file, so do not edit it.",
    `/// <reference path="${PROJECT_TYPINGS_PATH.split('/').at(-1)}" />`,
    `declare const console: Record<'log' | 'info' | 'debug' | 'warn' | 'error', (...values: unknown[]) => void>;`,
    `declare module '${LIBRARY_NAME}' {`,
    library,
    helpers,
    tools,
    `  export type CommandName = ${union(Object.keys(COMMAND_SCHEMAS))};`,
    scripts,
    ...features.flatMap(({ typings }) => typings ?? []),
    ...types.flatMap(({ declarations }) => declarations ?? []),
    ...types.flatMap(({ names = {} }) =>
      Object.keys(names).map(
        (kind) => `  export type ${kind} = ProjectNames extends Record<'${kind}', infer Names> ? Names : string;`,
      ),
    ),
    messageTypings(apis, types),
    `  interface EngineProperties {\n${propertyMembers(properties).join('\n')}\n  }`,
    '  /** Any of the fields, at any depth. */',
    '  type Some<T> = T extends readonly number[] ? T : T extends object ? { [K in keyof T]?: Some<T[K]> } : T;',
    `  export type Easing = ${union(Object.keys(EASINGS))};`,
    enumTypings({ TweenTarget }),
    ...componentTypes.filter(({ fields }) => !fields.file).map((type) => componentTypings(type, custom)),
    ...[...new Set(modules.map(({ name }) => name))].map((name) =>
      moduleTypings(
        name,
        modules.filter((module) => module.name === name),
        signaturesOf,
      ),
    ),
    '}\n',
  ].join('\n');
}
