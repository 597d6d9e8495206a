import { own } from '../../base/json';
import { followsDefold } from '../../compat/defold/rules';
import { indexOf } from '../../world/entity';
import type { Game } from '../../world/game';
import { dateOf } from '../../world/platform';
import type { World } from '../../world/world';
import type { CallContext } from '../api/api';
import { runtimeOf } from '../api/runtime';
import type { ScriptTable, ScriptValue } from '../api/values';
import { blockFunctions } from './blocks';
import type { HostFunction } from './c-api';
import { compactSources } from './compact';
import { luaDate, luaTime } from './dates';
import { INTERNAL_CALLS } from './internal-calls';
import api from './library/api.lua?raw';
import bit from './library/bit.lua?raw';
import buffer from './library/buffer.lua?raw';
import ecs from './library/ecs.lua?raw';
import instances from './library/instances.lua?raw';
import json from './library/json.lua?raw';
import matrix from './library/matrix.lua?raw';
import modules from './library/modules.lua?raw';
import older from './library/older.lua?raw';
import printing from './library/printing.lua?raw';
import sandbox from './library/sandbox.lua?raw';
import values from './library/values.lua?raw';
import vmath from './library/vmath.lua?raw';
import { LUA_51 } from './lua51/service';
import { LuaMachine, SPARE_STACK } from './machine';
import { LUA_SETTINGS } from './schema';
import type { LuaWasm } from './wasm';

const SOURCES = { sandbox, bit, values, vmath, matrix, json, printing, modules, ecs, api, buffer, older };

const COLUMNS = { position: ['positions', 3], rotation: ['rotations', 4], scale: ['scales', 3] } as const;

/** The hot paths: only numbers cross. Each takes a world and an entity, and returns nothing where it cannot help. */
function transformFunctions(game: Game, { c }: LuaWasm): Record<string, HostFunction> {
  const functions: Record<string, HostFunction> = {};
  const parts = new Float64Array(4);
  for (const [name, [column, width]] of Object.entries(COLUMNS)) {
    functions[`get_${name}`] = (thread): number => {
      const objects = game.world(c.lua_tonumberx(thread, 1, 0))?.state.objects;
      const entity = c.lua_tonumberx(thread, 2, 0);
      if (!objects?.isAlive(entity)) return 0;
      for (let i = 0; i < width; i++) c.lua_pushnumber(thread, objects[column][indexOf(entity) * width + i]);
      return width;
    };
    functions[`set_${name}`] = (thread): number => {
      const world = game.world(c.lua_tonumberx(thread, 1, 0));
      const entity = c.lua_tonumberx(thread, 2, 0);
      if (!world?.isAlive(entity)) return 0;
      for (let i = 0; i < width; i++) {
        parts[i] = c.lua_tonumberx(thread, 3 + i, 0);
        if (!Number.isFinite(parts[i])) return 0;
      }
      const numbers = world.state.objects[column];
      for (let i = 0; i < width; i++) numbers[indexOf(entity) * width + i] = parts[i];
      world.transforms.markMoved(indexOf(entity));
      c.lua_pushboolean(thread, 1);
      return 1;
    };
  }
  return functions;
}

/** What `api.lua` makes its tables from. */
function describeApi(game: Game): ScriptValue {
  const { apis, functions } = runtimeOf(game);
  const isOffered = (name: string): boolean => !game.bundle.claimedNames?.includes(name.split('.')[0]);
  const constants = apis
    .flatMap((each) => each.modules)
    .flatMap(({ name, constants = {} }) =>
      Object.entries(constants).map(([key, { value }]) => [`${name}.${key}`, value]),
    );
  return {
    survives_errors: followsDefold(game, 'scriptsSurviveErrors'),
    has_older_names: followsDefold(game, 'olderLuaNames'),
    has_nil_for_missing: followsDefold(game, 'missingNamesAreNil'),
    unloads_scripts: followsDefold(game, 'scriptsUnloadWithScenes'),
    updates_guis_last: followsDefold(game, 'guiScriptsUpdateLast'),
    has_lenient_json: followsDefold(game, 'modulesAreDefolds'),
    hashes_url_parts: followsDefold(game, 'urlPartsAreHashes'),
    seed: game.state.seed,
    globals: game.settingsOf(LUA_SETTINGS).luaGlobals.filter(({ file }) => file !== ''),
    functions: [...functions.keys()].filter(isOffered),
    constants: constants.filter(([name]) => isOffered(String(name))),
  };
}

export function bootLua(game: Game): LuaMachine {
  const machine = new LuaMachine(game);
  const { wasm, watchdog } = machine;
  if (followsDefold(game, 'scriptsMayRunLonger')) watchdog.allowance = 8;
  const lua51 = game.services.find(LUA_51);
  const host: Record<string, HostFunction> = {
    ...transformFunctions(game, wasm),
    ...blockFunctions(wasm),
    ...lua51?.hostFunctions(machine),
    call: machine.expose(([name, world, entity, component, ...rest]) => {
      const context = { game, world: game.world(world as number) as World, entity, component } as CallContext;
      if (!context.world) throw new Error(`${name} was called by code whose scene has been unloaded.`);
      const internal = own(INTERNAL_CALLS, name as string);
      return internal ? [internal(context, ...(rest as never[]))] : runtimeOf(game).call(name as string, context, rest);
    }),
    log: machine.expose(([line]) => {
      game.log.emit(line as string);
      return [];
    }),
    seconds: machine.expose(() => [game.state.frame * game.dt]),
    is_reseeding_exact: machine.expose(() => [game.platform.exactRandomseed]),
    now: machine.expose(() => [dateOf(game) / 1000]),
    date: machine.expose(([format, time]) => [luaDate(String(format), Number(time), game.platform.utcOffset * 60)]),
    time: machine.expose(([date]) => [luaTime(date as ScriptTable, game.platform.utcOffset * 60)]),
    has_world: machine.expose(([id]) => [game.world(id as number) !== undefined]),
    reserve_stack(thread) {
      wasm.c.lua_checkstack(wasm.c.lua_topointer(thread, 1), SPARE_STACK.coroutine);
      return 0;
    },
    is_stopping: machine.expose(() => [watchdog.runaway !== undefined]),
    /** Returns the chunk of a project's file, or nothing when the game lacks the file. */
    load_file(thread) {
      const path = wasm.readString(thread, 1);
      const source = own(game.bundle.texts, path);
      if (source === undefined) return 0;
      const isCompiled = lua51
        ? lua51.compile(wasm, thread, source, `@${path}`)
        : wasm.compile(thread, source, `@${path}`);
      return isCompiled ? 1 : wasm.c.lua_error(thread);
    },
  };
  for (const { name, keepsIntegers } of runtimeOf(game).functions.values())
    if (keepsIntegers) machine.marshal.keepingIntegers.add(name);
  machine.boot(compactSources({ ...SOURCES, ...lua51?.sources, instances }), host, describeApi(game));
  return machine;
}
