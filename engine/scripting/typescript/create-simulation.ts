import { own } from '../../base/json';
import { liveData } from '../../document/schema/field-values';
import type { Fields } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import type { World } from '../../world/world';
import { runtimeOf } from '../api/runtime';
import { urlOfAddress } from '../api/urls';
import type { TypeScriptApi } from './api';
import { Host } from './runtime/host';
import { createLibrary } from './runtime/library';
import { INBOX } from './runtime/parameters';
import { LANGUAGE, toGame } from './runtime/script-modules';
import { callHook, createLanguage, type ModuleComponent } from './runtime/scripts';
import { SystemRunner } from './runtime/systems';
import { deliver, hasWaits, stepWaits } from './runtime/waits';
import { isModulePath, moduleType } from './schema';
import { TYPESCRIPT_HOST } from './service';

const hostOf = (game: Game): Host => game.services.get(TYPESCRIPT_HOST);

function addDeclaredTypes(game: Game): void {
  for (const [name, { fields, extension }] of Object.entries(game.bundle.declaredTypes ?? {})) {
    game.addComponentType(
      defineComponentType({
        name,
        label: name,
        doc: '',
        icon: '',
        category: '',
        fields,
        extension,
        hasTransform: extension !== undefined,
        // Until game code is given its data.
        isTracked: extension === undefined,
      }),
    );
  }
}

/** A field that was declared after the component was made gets its default; the others keep their values. */
function addNewFields(data: object, fields: Fields): void {
  Object.assign(data, { ...liveData(fields, {}), ...data });
}

/** A component of the game's own brings its module's systems into the world, and collects its object's messages. */
function observeDeclaredTypes(world: World, systems: SystemRunner): void {
  const declared = world.game.bundle.declaredTypes ?? {};
  for (const [name, { path }] of Object.entries(declared)) {
    world.components.observe(
      { name },
      {
        added: () => systems.activate(path),
        message(component, message) {
          const first = world.components.of(component.entity).find(({ type }) => Object.hasOwn(declared, type));
          if (message.to.component === undefined && component !== first) return;
          const data = toGame(runtimeOf(world.game).dataOf(message));
          deliver(hostOf(world.game), world, message, component.id, () =>
            world.resource(INBOX).arriving.push({ entity: component.entity, name: message.name, data }),
          );
        },
      },
    );
  }
}

export const createSimulation = (apis: readonly TypeScriptApi[]): Simulation => ({
  hidesState: true,
  isMidway: (game) => !hostOf(game).tasks.isIdle || hasWaits(game),

  installGame(game) {
    const host = new Host(game, (owner) => createLibrary(owner, apis));
    game.services.provide(TYPESCRIPT_HOST, host);
    runtimeOf(game).languages.set(LANGUAGE, createLanguage(host, moduleType.name));
    addDeclaredTypes(game);
  },

  reload(game, { texts, previous }) {
    if (!texts.some(isModulePath)) return;
    const { declaredTypes = {}, declaredFields } = game.bundle;
    const added = Object.keys(declaredTypes).filter((name) => !own(previous.declaredTypes, name));
    for (const name of added) {
      const message = `The component ${name} is new, so play the game again to use it.`;
      game.problems.emit({ severity: 'warning', file: declaredTypes[name].path, message });
    }
    addDeclaredTypes(game);
    const renewed = hostOf(game).reload(texts);
    for (const world of game.worlds) {
      for (const [name, { fields }] of Object.entries(declaredTypes)) {
        for (const { data } of world.components.all({ name })) addNewFields(data, fields);
      }
      for (const component of [...world.components.all(moduleType)]) {
        addNewFields(component.data, own(declaredFields, component.data.file) ?? {});
        if (renewed.has(component.data.file)) callHook(hostOf(game), world, component as ModuleComponent, 'onReload');
      }
    }
  },

  installWorld(world) {
    const { game } = world;
    const host = hostOf(game);
    const systems = new SystemRunner(host, world);
    const eachScript = (hook: 'fixedUpdate' | 'update' | 'lateUpdate'): void => {
      for (const component of [...world.components.all(moduleType)]) {
        const dt = world.dtOf(component.entity);
        // While time stands still there is no fixed step.
        if (component.enabled && (dt > 0 || hook !== 'fixedUpdate'))
          callHook(host, world, component as ModuleComponent, hook, dt);
      }
    };
    observeDeclaredTypes(world, systems);
    world.components.observe<ModuleComponent['data'], ModuleComponent['state']>(moduleType, {
      added: ({ data }) => systems.activate(data.file),
      started(component) {
        systems.startUp();
        callHook(host, world, component, 'init');
      },
      removed: (component) => void callHook(host, world, component, 'final'),
      message: (component, message) =>
        deliver(host, world, message, component.id, () =>
          callHook(
            host,
            world,
            component,
            'onMessage',
            message.name,
            toGame(runtimeOf(game).dataOf(message)),
            urlOfAddress(game, message.sender),
          ),
        ),
    });

    world.addSystem('input', {
      name: 'TypeScript pre-update',
      run() {
        const inbox = world.resource(INBOX);
        inbox.current = inbox.arriving.splice(0);
        systems.run('input');
      },
    });
    world.addSystem('update', {
      name: 'TypeScript update',
      run() {
        eachScript('fixedUpdate');
        eachScript('update');
        systems.run('update');
      },
    });
    world.addSystem('lateUpdate', {
      name: 'TypeScript post-update',
      run() {
        stepWaits(host, world);
        eachScript('lateUpdate');
        systems.run('lateUpdate');
      },
    });
    // Before the first step, so that what a module spawns as it sets up is there from the start.
    world.addSystem('view', { name: 'TypeScript start-up', run: () => systems.startUp() });
  },
});
