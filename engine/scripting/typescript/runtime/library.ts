import { own } from '../../../base/json';
import { didYouMean } from '../../../base/suggest';
import { BlendCurve, type CameraDirectorState, setViewTarget, shakeCamera } from '../../../features/camera/director';
import { ClearFlags, ProjectionType } from '../../../features/camera/schema';
import { updateCameraAspectRatio } from '../../../features/camera/views';
import type { Extension } from '../../../features/extension/interface';
import * as effects from '../../../features/particles/control';
import {
  getParticleCount,
  overLifetimeV2,
  overLifetimeV4,
  type ParticleDesc,
  rangeFloat,
  sizeFromSpriteHeight,
} from '../../../features/particles/descriptor';
import type { Effect } from '../../../features/particles/effect';
import { preset } from '../../../features/particles/presets';
import { tryValidate, validationError } from '../../../features/particles/validation';
import type { Entity } from '../../../world/entity';
import { cloneState } from '../../../world/snapshot';
import type { World } from '../../../world/world';
import { Playback } from '../../api/playback';
import { camelCase, hash } from '../../api/values';
import { TweenTarget } from '../../stdlib/tween/property';
import {
  type ComponentKey,
  type ResourceKey,
  SCHEDULES,
  SCRIPT_KEYS,
  type Schedule,
  type SystemDefinition,
  type SystemParameter,
  toScheduled,
} from './definitions';
import type { Host, LoadedModule } from './host';
import { BUILT_IN_RESOURCES, PARAMETERS, requireResource } from './parameters';
import { scriptModules } from './script-modules';
import { TRANSFORM, WorldAccess } from './world-access';

/** The app, its world, or the director's own state. */
type DirectorHolder = { world: WorldAccess } | WorldAccess | CameraDirectorState;

function directorOf(holder: DirectorHolder): World | CameraDirectorState {
  if ('shakes' in holder) return holder;
  return WorldAccess.worldOf('world' in holder ? holder.world : holder);
}

const MAX_COLUMN_WIDTH = 16;

/** The editor has already read these calls; at run time each is only its default. */
const FIELD = {
  number: (value: number) => value,
  color: (value = [1, 1, 1, 1]) => value,
  entity: () => -1,
  asset: () => '',
  choice: (value: string) => value,
  name: (value: string) => value,
};

function definitions(host: Host): object {
  const loading = (name: string): LoadedModule => {
    if (!host.loading) throw new Error(`Call ${name} at the top level of a module.`);
    return host.loading;
  };
  const add = (name: string, schedule: Schedule, system: unknown): void =>
    void loading(name).scheduled.push(toScheduled(schedule, system));
  return {
    defineComponent(name: string): ComponentKey {
      if (own(host.game.bundle.declaredTypes, name)) return Object.freeze({ name });
      throw new Error(
        `The component "${name}" was not declared where the editor can read it. Call defineComponent directly, with its name in quotes.`,
      );
    },
    /** What it returns names the type, and has its functions as a script calls them. */
    defineExtension(extension: Extension): ComponentKey {
      const { name } = extension;
      if (!own(host.game.bundle.declaredTypes, name)?.extension)
        throw new Error(
          `The extension "${name}" was not declared where the editor can read it. Call defineExtension directly, with its name in quotes.`,
        );
      if (typeof extension.start !== 'function')
        throw new Error('An extension needs a start(self), which returns its state.');
      loading('defineExtension').extensions.push(extension);
      const calls = scriptModules(host)[name];
      const functions = Object.keys(extension.functions ?? {}).map((key) => [key, calls?.[camelCase(key)]]);
      return Object.freeze({ ...Object.fromEntries(functions), name });
    },
    defineResource(initial: object, label?: string): ResourceKey {
      const module = loading('defineResource');
      const name = `${module.path}#${label ?? module.resourceCount++}`;
      if (typeof initial !== 'object' || initial === null)
        throw new Error('A resource is an object, like defineResource({ score: 0 }).');
      return { get: (world) => world.resource({ name, create: () => cloneState({ ...initial }) }) };
    },
    defineColumn(name: string, width = 1): ResourceKey {
      if (typeof name !== 'string' || !Number.isInteger(width) || width < 1 || width > MAX_COLUMN_WIDTH)
        throw new Error(`defineColumn takes a name, and from 1 to ${MAX_COLUMN_WIDTH} numbers for each object.`);
      const key = `${loading('defineColumn').path}#${name}`;
      return { get: (world) => world.state.objects.column(key, width) };
    },
    defineSystem(parameters: SystemParameter[], run: SystemDefinition['run']): SystemDefinition {
      if (!Array.isArray(parameters) || typeof run !== 'function')
        throw new Error('defineSystem takes a list of parameters and a function.');
      const { loading: module, currentPath } = host;
      const system: SystemDefinition = {
        kind: 'system',
        path: module?.path ?? currentPath,
        index: module?.systems.length,
        parameters: parameters.map(requireResource),
        run,
      };
      module?.systems.push(system);
      return Object.freeze(system);
    },
    defineScript(script: object): object {
      const unknown = Object.keys(script).find((key) => !SCRIPT_KEYS.includes(key));
      if (unknown)
        throw new Error(
          `A script has no "${unknown}".${didYouMean(unknown, SCRIPT_KEYS) || ` It may have ${SCRIPT_KEYS.join(', ')}.`}`,
        );
      return { ...script, kind: 'script' };
    },
    addSystem: (system: unknown) => add('addSystem', 'update', system),
    addStartupSystem: (system: unknown) => add('addStartupSystem', 'startup', system),
    addSystemToSchedule: (schedule: Schedule, system: unknown) => add('addSystemToSchedule', schedule, system),
  };
}

function particles(host: Host): object {
  const withEffect =
    <Rest extends unknown[], Result>(work: (world: World, effect: Effect, ...rest: Rest) => Result) =>
    (entity: Entity, ...rest: Rest): Result => {
      const { world } = host.caller;
      world.requireAlive(entity);
      const effect = world.components.first(entity, { name: 'particleFx' });
      if (!effect) throw new Error(`${world.idOf(entity)} has no ParticleFx. Insert one first.`);
      return work(world, effect as Effect, ...rest);
    };
  return {
    ...{
      preset,
      tryValidate,
      validationError,
      getParticleCount,
      rangeFloat,
      overLifetimeV2,
      overLifetimeV4,
      sizeFromSpriteHeight,
    },
    play: withEffect((world, effect, descs: Partial<ParticleDesc>[]) => effects.play(world, effect, descs)),
    restart: withEffect(effects.restart),
    stop: withEffect(effects.stop),
    getDesc: withEffect((_world, effect, index?: number) => effects.getDesc(effect, index)),
  };
}

/** What a game imports from `diorama`. `typings/library.txt` describes it. */
export function createLibrary(host: Host): object {
  const types = host.game.features.flatMap(({ schema }) => schema.components);
  const library: Record<string, unknown> = {
    __esModule: true,
    ...Object.fromEntries(types.map(({ name }) => [name[0].toUpperCase() + name.slice(1), Object.freeze({ name })])),
    ...scriptModules(host),
    ...definitions(host),
    ...PARAMETERS,
    ...BUILT_IN_RESOURCES,
    ...{ ProjectionType, ClearFlags, BlendCurve, TweenTarget },
    Transform: TRANSFORM,
    Schedule: SCHEDULES,
    Field: FIELD,
    Playback,
    hash,
    Particles: particles(host),
    shakeCamera: (holder: DirectorHolder, options?: object) => shakeCamera(directorOf(holder), options),
    setViewTarget: (holder: DirectorHolder, target: Entity, options?: object) =>
      setViewTarget(directorOf(holder), target, options),
    updateCameraAspectRatio: (world: WorldAccess, aspect: number) =>
      updateCameraAspectRatio(WorldAccess.worldOf(world), aspect),
  };
  return new Proxy(library, {
    get(target, key) {
      if (typeof key === 'symbol' || Object.hasOwn(target, key)) return Reflect.get(target, key);
      const cure = 'If it is a component type, put one in a scene so that the game carries it.';
      throw new Error(`"diorama" has no ${key} in this game.${didYouMean(key, Object.keys(target))} ${cure}`);
    },
  });
}
