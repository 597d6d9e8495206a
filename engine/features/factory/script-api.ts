import { own } from '../../base/json';
import type { Pose } from '../../base/math/affine';
import type { Quat, Vec3 } from '../../base/math/quaternion';
import { resourcePath } from '../../compat/defold/path-endings';
import { flatId } from '../../document/model/ids';
import {
  type Arguments,
  type CallContext,
  type ComponentTarget,
  constants,
  type ObjectTarget,
  type Property,
  type ScriptApi,
  type ScriptFunction,
  scriptFunction,
} from '../../scripting/api/api';
import { readArgument } from '../../scripting/api/arguments';
import { fieldProperty } from '../../scripting/api/properties';
import { runtimeOf } from '../../scripting/api/runtime';
import { urlOf } from '../../scripting/api/urls';
import { hash, hasTag, numbersOf, type ScriptTable, type ScriptValue, textOf } from '../../scripting/api/values';
import type { TimeStep } from './proxy';
import { progressOf, type SceneProxy } from './proxy';
import type { FactoryData } from './schema';
import { spawnCollection, spawnPrefab } from './spawn';

const PLACE = { position: 'vector3?', rotation: 'quat?', properties: 'any?', scale: 'any?' } as const;
const STATUS = { STATUS_UNLOADED: 0, STATUS_LOADING: 1, STATUS_LOADED: 2 };

type Place = Arguments<typeof PLACE>;

function poseOf(context: CallContext, { position, rotation, scale }: Place): Partial<Pose> {
  const factors = readArgument(context, 'scale', 'vector3?', typeof scale === 'number' ? [scale, scale, scale] : scale);
  return {
    position: numbersOf(position) as Vec3,
    rotation: numbersOf(rotation) as Quat,
    scale: numbersOf(factors) as Vec3,
  };
}

const tableOf = (context: CallContext, value: ScriptValue): ScriptTable | undefined =>
  readArgument(context, 'properties', 'table?', value) as ScriptTable | undefined;

function create(
  context: CallContext,
  { url, layer, ...place }: Place & { url: ComponentTarget; layer?: ObjectTarget },
): ScriptValue {
  if (layer && layer.world !== url.world) throw new Error('A layer must be in the same scene as the factory.');
  const properties = tableOf(context, place.properties);
  return hash(
    spawnPrefab(context, url, { pose: poseOf(context, place), layer: layer?.entity, propertiesOf: () => properties }),
  );
}

function choose(context: CallContext, target: ComponentTarget, name: string, written: string): void {
  const path = resourcePath(written);
  if (!Object.hasOwn(context.game.bundle.scenes, path))
    throw new Error(
      `${path} is not part of this game. Write its whole path as one string, so that the game carries it.`,
    );
  fieldProperty(context, target, name).set(path);
}

/** Nil goes back to the one that the scene gave it, which `state` keeps from the first change on. */
function setPrototype(context: CallContext, target: ComponentTarget, path: string | undefined): void {
  const { component } = target;
  const data = component.data as FactoryData;
  if (!data.dynamicPrototype) throw new Error(`Turn on Dynamic prototype for the factory "${component.id}" first.`);
  component.state ??= data.prototype;
  if (path === undefined) data.prototype = component.state as string;
  else choose(context, target, 'prototype', path);
}

function prototypeProperty(target: ComponentTarget, name: string): Property | undefined {
  const context = { game: target.world.game, world: target.world };
  if (name !== 'prototype') return undefined;
  return { ...fieldProperty(context, target, name), set: (value) => setPrototype(context, target, textOf(value)) };
}

/** A game holds all of its prototypes from the start, so loading is over at once. */
function loadingFunctions(type: 'factory' | 'collectionFactory'): Record<string, ScriptFunction> {
  const url = `component:${type}` as const;
  return {
    set_prototype: scriptFunction(
      'Chooses what a factory with Dynamic prototype spawns. Nil goes back to its own.',
      { url, prototype: 'string?' },
      [],
      (context, values) => setPrototype(context, values.url, values.prototype),
    ),
    get_status: scriptFunction(
      'Always STATUS_LOADED, since a game holds its prototypes from the start.',
      { url },
      'number',
      () => STATUS.STATUS_LOADED,
    ),
    load: scriptFunction(
      'Calls complete_function(self, url, true) at once, since the prototype is always loaded.',
      { url, complete_function: 'callback?' },
      [],
      ({ game }, values) =>
        runtimeOf(game).finish(
          values.complete_function,
          urlOf(values.url.world, values.url.entity, values.url.component.id),
          true,
        ),
    ),
    unload: scriptFunction('Only checks the address: prototypes stay loaded.', { url }, [], () => undefined),
  };
}

export const scriptApi: ScriptApi = {
  feature: 'factory',
  modules: [
    {
      name: 'factory',
      doc: "Spawns copies of a prefab. A position, rotation or scale that is left out is that of the factory's object.",
      constants: constants('What factory.get_status returns.', STATUS),
      functions: {
        create: scriptFunction(
          "Spawns a copy and returns its id. properties are values for its scripts' go.property.",
          { url: 'component:factory', ...PLACE },
          'hash',
          create,
        ),
        create_on_layer: scriptFunction(
          'Like create, as a child of the layer object and at its z.',
          { url: 'component:factory', layer: 'object', ...PLACE },
          'hash',
          create,
        ),
        ...loadingFunctions('factory'),
      },
    },
    {
      name: 'collectionfactory',
      doc: 'Spawns all the objects of a scene or a prefab.',
      constants: constants('What collectionfactory.get_status returns.', STATUS),
      functions: {
        create: scriptFunction(
          'Spawns them and returns a table from each id in the prototype, like hash("/head"), to its new id. properties has a table for each such id.',
          { url: 'component:collectionFactory', ...PLACE },
          'any',
          (context, { url, ...place }) => {
            const given = hasTag(place.properties, 'pairs')
              ? place.properties.entries
              : Object.entries(tableOf(context, place.properties) ?? {});
            const byId = Object.fromEntries(
              given.map(([id, values]) => [flatId(textOf(id) ?? ''), tableOf(context, values)]),
            );
            const ids = spawnCollection(context, url, {
              pose: poseOf(context, place),
              propertiesOf: (id) => own(byId, id),
            });
            return { $: 'pairs', entries: ids.map((pair) => pair.map(hash)) };
          },
        ),
        ...loadingFunctions('collectionFactory'),
      },
    },
    {
      name: 'collectionproxy',
      doc: 'Loads other scenes. A proxy is driven by messages: load, async_load, enable, disable, set_time_step and unload.',
      functions: {
        get_progress: scriptFunction(
          'How far its scene has loaded, from 0 to 1.',
          { url: 'component:collectionProxy' },
          'number',
          (_, { url }) => progressOf(url.world, url.component as SceneProxy),
        ),
        get_resources: scriptFunction(
          'An empty list, since all of the files of a game ship with it.',
          { url: 'component:collectionProxy' },
          'list',
          () => [],
        ),
        missing_resources: scriptFunction(
          'An empty list, since no file of a game can be missing.',
          { url: 'component:collectionProxy' },
          'list',
          () => [],
        ),
        set_collection: scriptFunction(
          'Chooses the scene that an unloaded proxy loads next.',
          { url: 'component:collectionProxy', path: 'string' },
          'boolean',
          (context, { url, path }) => {
            if (url.component.state) throw new Error('The proxy is loaded. Unload it first.');
            choose(context, url, 'collection', path);
            return true;
          },
        ),
      },
    },
  ],
  properties: { factory: prototypeProperty, collectionFactory: prototypeProperty },
  messages: {
    load: {
      doc: "Loads a proxy's scene, which answers with proxy_loaded. Nothing in it runs yet. After this step, the game waits behind a loading bar for the scene's pictures and sounds.",
    },
    async_load: {
      doc: "Loads a proxy's scene while the game goes on. The proxy answers with proxy_loading as its pictures and sounds arrive, and then with proxy_loaded.",
    },
    proxy_loading: {
      doc: 'The sender, a proxy, has come this far with async_load, from 0 to 1.',
      fields: { progress: 'number' },
    },
    init: { doc: "Runs init in the scripts of a proxy's scene. Enabling it does that too." },
    final: { doc: "Runs final in the scripts of a proxy's scene, and empties it. Unloading it does that too." },
    unload: { doc: "Removes a proxy's scene, which answers with proxy_unloaded." },
    proxy_loaded: { doc: 'The sender, a proxy, has loaded its scene.' },
    proxy_unloaded: { doc: 'The sender, a proxy, has unloaded its scene.' },
    set_time_step: {
      doc: "Scales time in a proxy's scene; 0 pauses it. With mode 1, it takes whole steps, fewer or longer.",
      fields: { factor: 'number', mode: 'number?' },
      fromScript(step: TimeStep) {
        if (step.factor < 0) throw new Error('factor must be 0 or more.');
        return step;
      },
    },
  },
};
