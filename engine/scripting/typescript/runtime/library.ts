import { own } from '../../../base/json';
import { capitalized } from '../../../base/letter-case';
import { didYouMean } from '../../../base/suggest';
import { cloneState } from '../../../world/plain-state';
import type { World } from '../../../world/world';
import { Playback } from '../../api/playback';
import { hash } from '../../api/values';
import { TweenTarget } from '../../stdlib/tween/property';
import type { TypeScriptApi } from '../api';
import { moduleType } from '../schema';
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
import { FIELD, sampleCurve, sampleGradient } from './field-values';
import type { Host } from './host';
import { BUILT_IN_RESOURCES, PARAMETERS, requireResource } from './parameters';
import { scriptModules } from './script-modules';
import { sharedAccess } from './shared-access';
import { angle, scalar, vec } from './vectors';
import { waitFunctions } from './wait-functions';
import { TRANSFORM } from './world-access';

const MAX_COLUMN_WIDTH = 16;

function definitions(host: Host): object {
  const add = (name: string, schedule: Schedule, system: unknown): void =>
    void host.requireLoading(name).scheduled.push(toScheduled(schedule, system));
  return {
    defineComponent(name: string): ComponentKey {
      if (own(host.game.bundle.declaredTypes, name)) return Object.freeze({ name });
      throw new Error(
        `The component "${name}" was not declared where the editor can read it. Call defineComponent directly, with its name in quotes.`,
      );
    },
    defineResource(initial: object, label?: string): ResourceKey {
      const module = host.requireLoading('defineResource');
      const name = `${module.path}#${label ?? module.resourceCount++}`;
      if (typeof initial !== 'object' || initial === null)
        throw new Error('A resource is an object, like defineResource({ score: 0 }).');
      const type = { name, create: () => cloneState({ ...initial }) };
      return Object.freeze({ name, get: (world: World) => world.resource(type) });
    },
    defineColumn(name: string, width = 1): ResourceKey {
      if (typeof name !== 'string' || !Number.isInteger(width) || width < 1 || width > MAX_COLUMN_WIDTH)
        throw new Error(`defineColumn takes a name, and from 1 to ${MAX_COLUMN_WIDTH} numbers for each object.`);
      const key = `${host.requireLoading('defineColumn').path}#${name}`;
      return Object.freeze({ name: `${key} ${width}`, get: (world: World) => world.state.objects.column(key, width) });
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
      // It is also the key of its components, whose data is the script's `self`.
      return { ...script, kind: 'script', name: moduleType.name, file: host.loading?.path };
    },
    // Only the editor runs one, in `engine/tools`.
    defineTool: (tool: object) => tool,
    addSystem: (system: unknown) => add('addSystem', 'update', system),
    addStartupSystem: (system: unknown) => add('addStartupSystem', 'startup', system),
    addSystemToSchedule: (schedule: Schedule, system: unknown) => add('addSystemToSchedule', schedule, system),
  };
}

/** What a game imports from `diorama`. `typings/` and the features' own typings describe it. */
export function createLibrary(host: Host, apis: readonly TypeScriptApi[]): object {
  const types = host.game.features.flatMap(({ schema }) => schema.components);
  const library: Record<string, unknown> = {
    __esModule: true,
    ...Object.fromEntries(types.map(({ name }) => [capitalized(name), Object.freeze({ name })])),
    ...scriptModules(host),
    ...definitions(host),
    ...PARAMETERS,
    ...BUILT_IN_RESOURCES,
    ...sharedAccess(host),
    ...waitFunctions(host),
    ...{ vec, angle, scalar },
    TweenTarget,
    Transform: TRANSFORM,
    Schedule: SCHEDULES,
    Field: FIELD,
    sampleCurve,
    sampleGradient,
    Playback,
    hash,
    ...Object.assign({}, ...apis.map((api) => api(host))),
  };
  return new Proxy(library, {
    get(target, key) {
      if (typeof key === 'symbol' || Object.hasOwn(target, key)) return Reflect.get(target, key);
      const advice = 'If it is a component type, put one in a scene so that the game carries it.';
      throw new Error(`"diorama" has no ${key} in this game.${didYouMean(key, Object.keys(target))} ${advice}`);
    },
  });
}
