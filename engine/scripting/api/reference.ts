import type { Parameters, ScriptApi, ScriptModule, TypeName } from './api';

const typeText = (type: TypeName): string => type.replace(/^component:\w+/, 'url');

const listOf = (parameters: Parameters): string =>
  Object.entries(parameters)
    .map(([name, type]) => `${name}: ${typeText(type)}`)
    .join(', ');

/** Several features may add to one module, under one heading. */
function moduleLines({ name, doc, luaOnly, functions, constants = {} }: ScriptModule, before?: ScriptModule): string[] {
  const prefix = name && `${name}.`;
  const calls = Object.entries(functions).map(([key, { doc, parameters, returns }]) => {
    const results = returns.length > 0 ? `: ${returns.map(typeText).join(', ')}` : '';
    return `- \`${prefix}${key}(${listOf(parameters)})${results}\` ${doc}`;
  });
  const namesByDoc = new Map<string, string[]>();
  for (const [key, { doc }] of Object.entries(constants))
    namesByDoc.set(doc, [...(namesByDoc.get(doc) ?? []), `\`${key}\``]);
  const groups = Array.from(namesByDoc, ([doc, names]) => `- ${names.join(', ')}: ${doc}`);
  const heading = before?.name === name ? [] : [`## ${name || 'Globals'}`, ''];
  return [...heading, `${doc}${luaOnly ? ' Lua only.' : ''}`, '', ...calls, ...groups, ''];
}

/** The reference page, in Markdown. */
export function referencePage(apis: readonly ScriptApi[]): string {
  const modules = apis.flatMap((api) => api.modules).sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  const messages = apis.flatMap((api) => Object.entries(api.messages ?? {}));
  return [
    '# Script reference',
    '',
    "Written from the engine's own description by `npx vitest run reference -u`. A type with `?` may be left out. An `object`",
    'or a `url` is an [address](lua.md#addresses).',
    '',
    ...modules.flatMap((module, i) => moduleLines(module, modules[i - 1])),
    '## Messages',
    '',
    ...messages.map(([name, { doc, fields }]) => `- \`${name}${fields ? ` { ${listOf(fields)} }` : ''}\` ${doc}`),
    '',
  ]
    .join('\n')
    .replace(/\n{3,}/g, '\n\n');
}
