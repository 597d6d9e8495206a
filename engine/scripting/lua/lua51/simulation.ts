import { own } from '../../../base/json';
import { rooted } from '../../../base/paths';
import { didYouMean } from '../../../base/suggest';
import { type DefoldRule, followsDefold } from '../../../compat/defold/rules';
import type { Simulation } from '../../../world/feature';
import type { Game } from '../../../world/game';
import { runtimeOf } from '../../api/runtime';
import type { HostFunction } from '../c-api';
import type { LuaMachine } from '../machine';
import base from './base.lua?raw';
import debug from './debug.lua?raw';
import files from './files.lua?raw';
import gui from './gui.lua?raw';
import hashes from './hashes.lua?raw';
import modules from './modules.lua?raw';
import packages from './packages.lua?raw';
import { LUA_51 } from './service';
import strings from './strings.lua?raw';
import { compileAsLua51 } from './syntax';
import tables from './tables.lua?raw';

const SOURCES: [DefoldRule, Record<string, string>][] = [
  ['lua51', { base, strings, tables, debug }],
  ['filesAreSaves', { files }],
  ['lua51', { packages }],
  ['modulesAreDefolds', { hashes, defold_modules: modules }],
  ['guiValuesAreDefolds', { gui }],
];

function hostFunctions(game: Game, machine: LuaMachine): Record<string, HostFunction> {
  const { wasm } = machine;
  return {
    /** Takes source text and a name. Returns the chunk, or what is wrong with the text. */
    compile(thread) {
      const [source, name] = [wasm.readString(thread, 1), wasm.readString(thread, 2)];
      machine.watchdog.charge(source.length);
      compileAsLua51(wasm, thread, source, name);
      return 1;
    },
    has_file: machine.expose(([path]) => [Object.hasOwn(game.bundle.texts, String(path))]),
    new_userdata: machine.expose(() => [new Uint8Array(0)]),
    read_save: machine.expose(([name]) => [own(game.state.saved, String(name))]),
    write_save: machine.expose(([name, text]) => [game.save(String(name), text as string | undefined)]),
    rooted: machine.expose(([path]) => [rooted(String(path).replace(/^\.\//, ''))]),
  };
}

/** Under `missingNamesAreNil`, Lua names only the field that it could not call. This finds the module on that line. */
function explainMissingName(game: Game, message: string, line: string): string {
  const [, key] = /^attempt to call a nil value \(field '(\w+)'\)$/.exec(message) ?? [];
  const [, module] = (key && new RegExp(`(?<![\\w.])(\\w+)\\.${key}\\b`).exec(line)) || [];
  if (!module || !followsDefold(game, 'missingNamesAreNil')) return message;
  const { apis, functions } = runtimeOf(game);
  const isOurs =
    /^(?:b2d|crash|liveupdate|font|socket)$/.test(module) ||
    apis.some(({ modules }) => modules.some(({ name }) => name === module));
  const name = `${module}.${key}`;
  return isOurs ? `${name} is not supported.${didYouMean(name, functions.keys())}` : message;
}

export const simulation: Simulation = {
  installGame(game) {
    const followed = SOURCES.filter(([rule]) => followsDefold(game, rule));
    game.services.provide(LUA_51, {
      sources: Object.assign({}, ...followed.map(([, sources]) => sources)),
      hostFunctions: (machine) => hostFunctions(game, machine),
      compile: compileAsLua51,
      explain: (message, line) => explainMissingName(game, message, line),
    });
  },
};
