import { own } from '../../base/json';
import { hasSuffix } from '../../base/paths';
import { followsDefold } from '../../compat/defold/rules';
import type { Fields } from '../../document/schema/fields';
import type { Component } from '../../world/component';
import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import type { World } from '../../world/world';
import type { CallContext, ComponentTarget } from '../api/api';
import { fromScriptValue, toScriptValue } from '../api/field-values';
import { scriptPropertyName, storedPropertyName } from '../api/property-names';
import { type Language, runtimeOf } from '../api/runtime';
import { urlOfAddress } from '../api/urls';
import { hash, type ScriptTable } from '../api/values';
import { bootLua } from './boot';
import type { LuaMachine } from './machine';
import { LANGUAGE } from './marshal';
import { LUA_SUFFIX, scriptType } from './schema';
import { LUA_MACHINE } from './service';

/** `state` is the number by which Lua knows it, from when it has started. */
type Script = Component<{ file: string }, number | undefined>;

const machineOf = (game: Game): LuaMachine => game.services.get(LUA_MACHINE);
const declaredBy = ({ game }: World, { data }: Script): Fields => own(game.bundle.declaredFields, data.file) ?? {};

const contextOf = (world: World, { entity, id }: Script): CallContext => ({
  game: world.game,
  world,
  entity,
  component: id,
});

/** What `self` starts with. */
function propertiesOf(world: World, script: Script): ScriptTable {
  const entries = Object.entries(declaredBy(world, script)).map(([name, field]) => {
    const value = Reflect.get(script.data, name) ?? field.default;
    return [scriptPropertyName(name), toScriptValue(contextOf(world, script), field, value)];
  });
  return Object.fromEntries(entries);
}

function createLanguage(machine: LuaMachine): Language {
  const scriptOf = (component: Component): Script | undefined =>
    component.type === scriptType.name && component.state !== undefined ? (component as Script) : undefined;
  return {
    invoke: ({ handle }, values) => void machine.run('invoke', handle, ...values),
    release: ({ handle }) => void machine.run('release', handle),
    input(_world, component, action, details) {
      const script = scriptOf(component);
      const id = action === undefined ? undefined : hash(action);
      return script !== undefined && machine.run('input', script.state, id, details)?.[0] === true;
    },
    property({ world, component }: ComponentTarget, name) {
      const [script, stored] = [component as Script, storedPropertyName(name)];
      const field = component.type === scriptType.name && own(declaredBy(world, script), stored);
      if (!field) return undefined;
      const context = contextOf(world, script);
      // Another script's init may come before this one's.
      if (script.state === undefined)
        return {
          get: () => propertiesOf(world, script)[name],
          set: (value) => void Reflect.set(script.data, stored, fromScriptValue(context, field, value, name)),
        };
      return {
        get: () => machine.run('get', script.state, name)?.[0],
        set(value) {
          const checked = toScriptValue(context, field, fromScriptValue(context, field, value, name));
          machine.run('set', script.state, name, checked);
        },
      };
    },
  };
}

export const simulation: Simulation = {
  installGame(game) {
    const machine = bootLua(game);
    game.services.provide(LUA_MACHINE, machine);
    game.memories.set(LANGUAGE, machine);
    runtimeOf(game).languages.set(LANGUAGE, createLanguage(machine));
  },

  installWorld(world) {
    const { game } = world;
    const machine = machineOf(game);
    world.components.observe<Script['data'], Script['state']>(scriptType, {
      started(script) {
        const { entity, id, data, enabled } = script;
        const properties = propertiesOf(world, script);
        script.state = machine.run('create', world.id, entity, id, data.file, enabled, properties)?.[0] as number;
        machine.run('start', script.state);
      },
      removed({ state }) {
        if (state === undefined) return;
        machine.run('finish', state);
        machine.run('remove', state);
      },
      enabledChanged({ state, enabled }) {
        if (state !== undefined) machine.run('set_enabled', state, enabled);
      },
      message({ state }, message) {
        if (state === undefined || !machine.run('listens', state)?.[0]) return;
        const sender = urlOfAddress(game, message.sender);
        machine.run('message', state, hash(message.name), runtimeOf(game).dataOf(message), sender);
      },
    });

    const callEach = (name: string, dt: number): void => {
      const { unscaledDt } = world.state;
      const scripts = unscaledDt === dt ? [] : world.components.all(scriptType);
      const unscaled = scripts.flatMap(({ entity }) => (world.ignoresTimeScale(entity) ? entity : []));
      const exceptions = unscaled.length > 0 ? [unscaledDt, unscaled] : [];
      if (name === 'fixed_update' && dt === 0 && unscaled.length === 0) return;
      // A failure ends the loop in Lua, which then takes up with the next script.
      for (let resumes = false; !machine.run('each', world.id, name, dt, resumes, ...exceptions); resumes = true);
    };
    if (followsDefold(game, 'timersComeBeforeUpdate'))
      world.addSystem('input', { name: 'Lua spawns', run: () => machine.run('close_list', world.id) });
    world.addSystem('update', {
      name: 'Lua update',
      run(dt) {
        callEach('fixed_update', dt);
        world.hooks?.beforePass();
        callEach('update', dt);
      },
    });
    // The catalog puts this after the animations of objects, and before those of GUIs.
    if (followsDefold(game, 'guiScriptsUpdateLast'))
      world.addSystem('animate', { name: 'Lua GUI update', run: (dt) => callEach('gui_update', dt) });
    world.addSystem('lateUpdate', { name: 'Lua late_update', run: (dt) => callEach('late_update', dt) });
  },

  reload(game, { texts }) {
    const changed = texts.filter((path) => hasSuffix(path, [LUA_SUFFIX]));
    if (changed.length === 0) return;
    const machine = machineOf(game);
    const [files = []] = machine.run('begin_reload', changed) ?? [];
    for (const file of Object.values(files)) machine.run('reload_file', file);
    for (const world of game.worlds) {
      for (const script of [...world.components.all(scriptType)] as Script[]) {
        if (script.state === undefined || script.removed) continue;
        machine.run('reload_instance', script.state, changed.includes(script.data.file), propertiesOf(world, script));
      }
    }
  },
};
