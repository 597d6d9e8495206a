import type { Parameters, ScriptApi } from '@diorama/engine/scripting/api/api';

export interface LuaSymbol {
  /** Like `go.get_position`. */
  name: string;
  kind: 'module' | 'function' | 'constant' | 'message';
  signature: string;
  parameters: string[];
  doc: string;
}

const describe = (parameters: Parameters): string[] =>
  Object.entries(parameters).map(([name, type]) => `${name}: ${type.replace(/^component:\w+/, 'url')}`);

/** Everything that the script API gives Lua, by its full name. Messages go under their name in quotes. */
export function luaSymbols(apis: readonly ScriptApi[]): Map<string, LuaSymbol> {
  const symbols = new Map<string, LuaSymbol>();
  const add = (symbol: LuaSymbol): void => void (symbols.has(symbol.name) || symbols.set(symbol.name, symbol));
  for (const { modules, messages = {} } of apis) {
    for (const { name: module, doc, functions, constants = {} } of modules) {
      const prefix = module === '' ? '' : `${module}.`;
      if (module !== '') add({ name: module, kind: 'module', signature: module, parameters: [], doc });
      for (const [key, definition] of Object.entries(functions)) {
        const parameters = describe(definition.parameters);
        const results = definition.returns.length > 0 ? ` -> ${definition.returns.join(', ')}` : '';
        add({
          name: prefix + key,
          kind: 'function',
          signature: `${prefix}${key}(${parameters.join(', ')})${results}`,
          parameters,
          doc: definition.doc,
        });
      }
      for (const [key, constant] of Object.entries(constants)) {
        add({
          name: prefix + key,
          kind: 'constant',
          signature: `${prefix}${key} = ${JSON.stringify(constant.value)}`,
          parameters: [],
          doc: constant.doc,
        });
      }
    }
    for (const [key, { doc, fields = {} }] of Object.entries(messages)) {
      add({
        name: `"${key}"`,
        kind: 'message',
        signature: `"${key}" { ${describe(fields).join(', ')} }`,
        parameters: [],
        doc,
      });
    }
  }
  return symbols;
}

/** The call whose brackets are open at the end of `code`, and how many of its arguments are complete. */
export function openCall(code: string): { name: string; argument: number } | undefined {
  const open: { name: string; argument: number }[] = [];
  for (const [token, name] of code.matchAll(/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|--.*|([\w.]*)\(|[{}),]/g)) {
    const innermost = open.at(-1);
    if (name !== undefined || token === '{') open.push({ name: name ?? '{', argument: 0 });
    else if (token === ')' || token === '}') open.pop();
    else if (token === ',' && innermost) innermost.argument++;
  }
  return open.findLast(({ name }) => name !== '{' && name !== '');
}
