// What game code can call, in Lua and in TypeScript.
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { SCRIPT_APIS } from '@diorama/engine/catalog/script-apis';
import type { ScriptFunction } from '@diorama/engine/scripting/api/api';
import { createTypings } from '@diorama/engine/scripting/typescript/typings/typings';
import { printed } from '@diorama/engine/testing/lua';
import { startGame } from '@diorama/engine/testing/projects';
import { declaredModule } from './declarations';

function describeFunction(name: string, { parameters, returns }: ScriptFunction): string[] {
  const entries = Object.entries(parameters);
  const required = entries.flatMap(([key, type], i) => (type.endsWith('?') || key.startsWith('...') ? [] : i + 1));
  return [
    `function ${name} needs [${required.join(' ')}]`,
    ...entries.map(([, type], i) => `function ${name} argument ${i + 1} is ${type.replace('?', '')}`),
    ...returns.map((type, i) => `function ${name} result ${i + 1} is ${type}`),
  ];
}

function describedApi(): string[] {
  return SCRIPT_APIS.flatMap(({ modules, messages = {}, sockets = {} }) => [
    ...modules.flatMap(({ name, functions, constants = {} }) => [
      ...Object.entries(functions).flatMap(([key, each]) => describeFunction(name ? `${name}.${key}` : key, each)),
      ...Object.entries(constants).map(([key, { value }]) => `constant ${name}.${key} = ${JSON.stringify(value)}`),
    ]),
    ...Object.entries(messages).flatMap(([name, { fields = {} }]) => [
      `message ${name}`,
      ...Object.entries(fields).map(([key, type]) => `message ${name}.${key} is ${type.replace('?', '')}`),
    ]),
    ...Object.keys(sockets).map((name) => `socket ${name}`),
  ]);
}

/** What a running script really finds, which covers the libraries that are written in Lua. */
const LIST_LUA = `
  local function list(prefix, library)
    for key, value in pairs(library) do
      print(prefix .. key)
      if prefix == "" and type(value) == "table" and value ~= _G then list(key .. ".", value) end
    end
  end
  list("", _G)
  list("ecs.", require("ecs"))`;

const LIST_TYPESCRIPT = `
  import * as diorama from 'diorama';
  for (const [name, value] of Object.entries(diorama)) {
    console.log(name);
    if (typeof value === 'object') for (const key of Object.keys(value)) console.log(name + '.' + key);
  }`;

/** A game has a component type's value only if its code names the type. */
const USE_EVERY_TYPE = `\nexport const all = () => [${createRegistry()
  .componentTypes.map(({ name }) => `diorama.${name[0].toUpperCase()}${name.slice(1)}`)
  .join(', ')}];`;

export async function scriptSurface(): Promise<string[]> {
  const holder = { id: 'a', components: [{ id: 'list', file: '/list.ts' }] };
  const { log } = await startGame([holder], { '/list.ts': LIST_TYPESCRIPT + USE_EVERY_TYPE });
  const typings = createTypings(createRegistry(), SCRIPT_APIS);
  return [
    ...describedApi(),
    ...(await printed(LIST_LUA)).map((name) => `lua ${name}`),
    ...[...log, ...declaredModule(typings)].map((name) => `diorama ${name}`),
    // The line above would pass on a declaration alone. These lines fail if the running library loses a value.
    ...log.filter((name) => !name.includes('.')).map((name) => `diorama value ${name}`),
  ];
}
