import { camelCase } from '../../base/letter-case';
import type { Parameters, ScriptApi, ScriptFunction, ScriptModule, TypeName } from './api';

/** Gives the TypeScript signatures of a module's function, each from its type parameters to its result. */
export type SignatureSource = (module: string, name: string, definition: ScriptFunction) => readonly string[];

const typeText = (type: TypeName): string => type.replace(/^component:\w+/, 'url');

const listOf = (parameters: Parameters): string =>
  Object.entries(parameters)
    .map(([name, type]) => `${name}: ${typeText(type)}`)
    .join(', ');

/** Several features may add to one module, under one heading. */
function moduleLines(module: ScriptModule, before: ScriptModule | undefined, signaturesOf: SignatureSource): string[] {
  const { name, doc, luaOnly, functions, constants = {} } = module;
  const prefix = name && `${name}.`;
  const calls = Object.entries(functions).map(([key, definition]) => {
    const { doc, parameters, returns, run } = definition;
    const results = returns.length > 0 ? `: ${returns.map(typeText).join(', ')}` : '';
    const lua = `- \`${prefix}${key}(${listOf(parameters)})${results}\` ${doc}`;
    if (luaOnly || !run) return luaOnly ? lua : `${lua} Lua only.`;
    const signatures = signaturesOf(name, key, definition).map((each) => `${prefix}${camelCase(key)}${each}`);
    const quoted = signatures.map((each) => (each.includes('`') ? `\`\`${each}\`\`` : `\`${each}\``));
    return `${lua}\n  - TypeScript: ${quoted.join(' or ')}`;
  });
  const namesByDoc = new Map<string, string[]>();
  for (const [key, { doc }] of Object.entries(constants))
    namesByDoc.set(doc, [...(namesByDoc.get(doc) ?? []), `\`${key}\``]);
  const groups = Array.from(namesByDoc, ([doc, names]) => `- ${names.join(', ')}: ${doc}`);
  const heading = before?.name === name ? [] : [`## ${name || 'Globals'}`, ''];
  return [...heading, `${doc}${luaOnly ? ' Lua only.' : ''}`, '', ...calls, ...groups, ''];
}

/** The reference page, in Markdown. */
export function referencePage(apis: readonly ScriptApi[], signaturesOf: SignatureSource): string {
  const modules = apis.flatMap((api) => api.modules).sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  const messages = apis.flatMap((api) => Object.entries(api.messages ?? {}));
  return [
    '# Script reference',
    '',
    "Every function that scripts can call, generated from the engine's own description by `npx vitest run reference -u`.",
    '',
    'A type with `?` may be left out. An `object` or a `url` is an [address](concepts.md#addresses). A `hash` is a name: a string',
    'in TypeScript, and in Lua a [hash](lua.md#hashes) or a string. A `table` is a plain object in TypeScript, and nil is `undefined`.',
    '',
    'Each function is given in Lua, and then in TypeScript, where its module is imported from `diorama` and its callbacks get',
    'no `self`. Constants, messages and the fields of tables have the same names in both. `Named<Name, ActionName>` is a string',
    "that is [checked against the project's names](typescript.md#types).",
    '',
    ...modules.flatMap((module, i) => moduleLines(module, modules[i - 1], signaturesOf)),
    '## Messages',
    '',
    ...messages.map(([name, { doc, fields }]) => `- \`${name}${fields ? ` { ${listOf(fields)} }` : ''}\` ${doc}`),
    '',
  ]
    .join('\n')
    .replace(/\n{3,}/g, '\n\n');
}
