import { describe, expect, it } from 'vitest';
import { typeErrorsIn } from '../../main/testing/types';
import { camelCase, snakeCase } from '../base/letter-case';
import { SCRIPT_APIS } from '../catalog/script-apis';
import { scripted } from '../testing/lua';
import { startGame } from '../testing/projects';
import { BY_TYPE, CALLBACK, Call, STAGES, type Stage } from '../testing/script-cases';
import { reloadGame } from '../world/reload';
import { SCRIPT_KEYS } from './typescript/runtime/definitions';

const MODULES = SCRIPT_APIS.flatMap(({ modules }) => modules).filter(({ luaOnly }) => !luaOnly);
const NAMES = [...new Set(MODULES.map(({ name }) => name))];
const functionsOf = (module) =>
  MODULES.flatMap(({ name, functions }) => (name === module ? Object.entries(functions) : []));
const resultCount = (name) => Object.fromEntries(functionsOf(name.split('.')[0]))[name.split('.')[1]].returns.length;

/** How each language writes the same script. `say` prints a label and some values, as JSON. */
const LUA = {
  file: '/main.lua',
  nil: 'nil',
  list: (items) => `{ ${items.join(', ')} }`,
  table: (entries) => `{ ${entries.map(([key, value]) => `${key} = ${value}`).join(', ')} }`,
  call: (name, values) => `${name}(${values.join(', ')})`,
  first: (_name, call) => `(${call})`,
  callback: (label) => `function(_, ...) say("${label}", ...) end`,
  attempt: (name, call) =>
    `do local ok, why = pcall(function() say("${name}", ${call}) end) if not ok then say("${name} fails", why) end end`,
  script: (hooks) => `
    local function plain(value)
      local kind = type(value) == "table" and (getmetatable(value) or {}).__name
      if kind == "buffer" then return { count = #value, bytes = buffer.get_bytes(value, value.streams[1].name) } end
      if kind == "bufferstream" then return table.move(value, 1, #value, 1, {}) end
      if type(value) == "table" and value.buffer then value.buffer = plain(value.buffer) end
      return value
    end
    function say(label, ...)
      local values = {}
      for i = 1, select("#", ...) do values["at" .. i] = plain((select(i, ...))) end
      print(sys.serialize({ label = label, values = values }))
    end
    ${Object.entries(hooks)
      .map(([hook, body]) => `function ${snakeCase(hook)}(self, ...)\n${body}\nend`)
      .join('\n')}`,
};
const TYPESCRIPT: typeof LUA = {
  file: '/main.ts',
  nil: 'undefined',
  list: (items) => `[${items.join(', ')}]`,
  table: (entries) => `{ ${entries.map(([key, value]) => `${key}: ${value}`).join(', ')} }`,
  call: (name, values) => `${camelCase(name)}(${values.join(', ')})`,
  first: (name, call) => (resultCount(name) > 1 ? `${call}[0]!` : call),
  callback: (label) => `(...values: unknown[]) => say("${label}", ...values)`,
  attempt: (name, call) =>
    `try { say("${name}", ${['void ', '', '...'][Math.min(resultCount(name), 2)]}${call}); } catch (why) { say("${name} fails", why.message); }`,
  script(hooks) {
    const used = NAMES.filter(
      (name) => name === 'sys' || Object.values(hooks).some((body) => new RegExp(`\\b${name}\\.`).test(body)),
    );
    return `import { defineScript, ${used} } from 'diorama';
    const say = (label, ...all) => console.log(JSON.stringify({ label, values: Object.fromEntries(all.map((value, i) => ['at' + (i + 1), value])) }, (_, value) => ArrayBuffer.isView(value) ? [...value] : value));
    export default defineScript({ ${Object.entries(hooks).map(([hook, body]) => `${hook}(self, ...rest) {\n${body}\n}`)} });`;
  },
};

function written(language: typeof LUA, value, label) {
  const part = (each) => written(language, each, label);
  if (value === CALLBACK) return language.callback(`${label} calls back`);
  if (value instanceof Call) return language.first(value.name, language.call(value.name, value.values.map(part)));
  if (Array.isArray(value)) return language.list(value.map(part));
  if (typeof value === 'object') return language.table(Object.entries(value).map(([key, each]) => [key, part(each)]));
  return value === undefined ? language.nil : JSON.stringify(value);
}

/** Every function of a module, as `[name, source]`. It throws for one that the stage has no arguments for. */
function callsOf(language: typeof LUA, module: string) {
  const { given = {}, cases = {}, last = [] } = STAGES[module] ?? {};
  const functions = functionsOf(module).filter(([, { run }]) => run);
  const once = functions.filter(([key]) => !last.includes(key));
  return [...once, ...last.map((key) => functions.find(([each]) => each === key))].map(([key, { parameters }]) => {
    const values = Object.entries<string>(parameters).map(([name, whole]) => {
      const type = whole.replace('?', '');
      const sources = [
        [cases[key] ?? {}, name],
        [given, `${name}:${type}`],
        [given, name],
        [BY_TYPE, type],
      ] as const;
      const [source, entry] = sources.find(([table, each]) => Object.hasOwn(table, each)) ?? [];
      if (!source) throw new Error(`${module}.${key} has no case for "${name}". Add one to script-cases.ts.`);
      return written(language, source[entry], `${module}.${key}`);
    });
    return [`${module}.${key}`, language.call(`${module}.${key}`, values)];
  });
}

/**
 * Without the differences that the manual gives: in TypeScript a hash is its text, a table's keys are strings, and bytes
 * are an array. An empty Lua table is both a list and a record.
 */
function alike(value) {
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  if (value.$ === 'hash') return value.text;
  if (value.$ === 'pairs') return alike(Object.fromEntries(value.entries.map(([key, each]) => [alike(key), each])));
  if (value.streams) return alike({ count: value.count, bytes: value.streams[0].values });
  if (Array.isArray(value)) return alike(Object.fromEntries(value.map((each, i) => [i + 1, each])));
  const entries = Object.entries(value).map(([key, each]) => [key, alike(each)]);
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}

function projectOf(language: typeof LUA, source: string, { components, objects = [], nodes, files, settings }: Stage) {
  const gui = nodes && { '/a.gui.json': { format: 1, objects: [scripted('gui', language.file), ...nodes] } };
  const hero = scripted('hero', nodes ? '/a.gui.json' : language.file, components);
  return [
    [hero, ...objects],
    { ...files, ...gui, '/diorama.json': { format: 1, ...settings }, [language.file]: source },
  ] as const;
}

async function play(language: typeof LUA, hooks, stage: Stage, act = ({ step }) => step(30)) {
  const run = await startGame(...projectOf(language, language.script(hooks), stage));
  act(run);
  const said = run.log.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
  const { world } = run;
  const objects = world.game.features
    .flatMap(({ schema }) => schema.components.filter(({ name }) => name !== 'script' && name !== 'module'))
    .flatMap((type) =>
      world.components
        .all(type)
        .map(({ entity, data }) => [world.idOf(entity), data, world.transforms.worldMatrix(entity)]),
    );
  const problems = run.problems.map((problem) => problem.replace(/\/main\.(lua|ts)(:\d+)?/, ''));
  return { said, outcome: { said: said.map(({ label, values }) => [label, alike(values)]), objects, problems } };
}

const playModule = (language: typeof LUA, module: string) =>
  play(
    language,
    {
      init: callsOf(language, module)
        .map(([name, call]) => language.attempt(name, call))
        .join('\n'),
    },
    STAGES[module] ?? {},
  );

/** In Lua, a script's text has bytes where TypeScript has a list of them. */
const BYTES = /^(buffer\.(create|get_bytes)|image\.load(_buffer)?|resource\.(load|get_buffer))$/;
const bytesAsList = ([label, values]) => {
  const toList = (key, value) =>
    ['bytes', 'buffer', 'at1'].includes(key) && typeof value === 'string'
      ? alike([...value].map((byte) => byte.charCodeAt(0) & 255))
      : value;
  return [label, BYTES.test(label) ? JSON.parse(JSON.stringify(values, toList)) : values];
};

describe('Lua and TypeScript are alike', () => {
  /** By module, TypeScript in which each real result is assigned to the type of its call. */
  const typed: Record<string, string> = {};

  it.each(NAMES)('in every function of %s', async (module) => {
    const [lua, typescript] = [await playModule(LUA, module), await playModule(TYPESCRIPT, module)];
    const inLua = lua.outcome.said
      .map(bytesAsList)
      .map(([label, values]) => [
        label,
        label.endsWith('fails') ? { at1: values.at1.replace(/^\S+:\d+: /, '') } : values,
      ]);
    const refusals = Object.entries(STAGES[module].refusals ?? {});
    expect(inLua.filter(([label]) => label.endsWith('fails'))).toEqual(
      refusals.map(([key, text]) => [`${module}.${key} fails`, { at1: expect.stringContaining(text) }]),
    );
    expect(inLua.length).toBeGreaterThanOrEqual(functionsOf(module).filter(([, { run }]) => run).length);
    expect(typescript.outcome).toEqual({ ...lua.outcome, said: inLua });
    expect(lua.outcome.problems.filter((problem) => !problem.includes('has no effect'))).toEqual([]);

    const lines = callsOf(TYPESCRIPT, module).map(([name, call]) => {
      const { values = {} } = typescript.said.findLast(({ label }) => label === name) ?? {};
      const result = JSON.stringify(values.at1, (key, value) => (key === '$' ? undefined : value));
      const isChecked = resultCount(name) === 1 && result !== undefined && !BYTES.test(name) && module !== 'buffer';
      return isChecked ? `{ let result = ${call}; result = ${result}; }` : `${call};`;
    });
    typed[`/${module}.ts`] =
      `import { ${NAMES} } from 'diorama'; const say = (...values: unknown[]) => {};\n${lines.join('\n')}`;
  });

  it('and the declarations allow each of those calls, and describe what it gave', () => {
    expect(typeErrorsIn(typed)).toEqual([]);
  }, 60_000);

  it('but for the few functions that only Lua has', () => {
    const lacking = NAMES.flatMap((module) =>
      functionsOf(module).flatMap(([key, { run }]) => (run ? [] : `${module}.${key}`)),
    );
    expect(lacking.sort()).toEqual(['buffer.get_metadata', 'buffer.set_metadata', 'go.property']);
  });

  it('in every hook of the lifecycle, its order and its arguments, also while time stands still', async () => {
    const hooks = SCRIPT_KEYS.filter((key) => key !== 'properties' && key !== 'state');
    const start = [new Call('msg.post', ['.', 'acquire_input_focus']), new Call('msg.post', ['.', 'hit', { by: 2 }])];
    const results = [];
    for (const language of [LUA, TYPESCRIPT]) {
      const source = ({ name, values }) =>
        `${language.call(
          name,
          values.map((value) => written(language, value, '')),
        )};`;
      const more = {
        init: start.map(source).join('\n'),
        onInput: source(new Call('time.set_scale', [0])),
        onReload: source(new Call('go.delete', [])),
      };
      const bodies = hooks.map((hook) => [
        hook,
        `say("${hook}", ...${language === LUA ? '' : 'rest'}); ${more[hook] ?? ''}`,
      ]);
      const act = ({ game, step }) => {
        step();
        game.step([{ down: 'Space' }]);
        step(2);
        reloadGame(game, {
          ...game.bundle,
          texts: { ...game.bundle.texts, [language.file]: `${game.bundle.texts[language.file]}\n` },
        });
        step(2);
      };
      results.push((await play(language, Object.fromEntries(bodies), {}, act)).outcome);
    }
    const [lua, typescript] = results;
    const count = (hook) => lua.said.filter(([label]) => label === hook).length;
    expect(typescript).toEqual(lua);
    expect(hooks.filter((hook) => count(hook) === 0)).toEqual([]);
    expect(count('fixedUpdate')).toBeLessThan(count('update'));
  });

  it('in what the clock says', async () => {
    const lua = await play(LUA, { update: 'say("now", os.time(), math.floor(socket.gettime() * 1000 + 0.5))' }, {});
    const typescript = await play(
      TYPESCRIPT,
      { update: 'say("now", Math.floor(Date.now() / 1000), new Date().getTime())' },
      {},
    );
    expect(typescript.outcome).toEqual(lua.outcome);
  });
});
