import type { Entity } from '../../../world/entity';
import type { World } from '../../../world/world';
import { runtimeOf } from '../../api/runtime';
import { requireObject, toUrl } from '../../api/urls';
import type { ComponentKey, ResourceKey, SystemParameter } from './definitions';
import type { Host } from './host';
import { PARAMETERS, requireResource } from './parameters';
import { requireType, WorldAccess } from './world-access';

/** The project's input actions, as a system's parameter. */
const ACTIONS: ResourceKey = {
  get(world: World) {
    const { game } = world;
    const ask = (name: string) => (action: string) =>
      runtimeOf(game).call(`input.${name}`, { game, world }, [action])[0];
    const value = ask('get_value') as (action: string) => number;
    return {
      isDown: ask('is_down'),
      isPressed: ask('is_pressed'),
      isReleased: ask('is_released'),
      value,
      axis: (negative: string, positive: string): number => value(positive) - value(negative),
    };
  },
};

/** The exports of `diorama` by which a script, or any other code, reaches what a system takes as parameters. */
export function sharedAccess(host: Host): object {
  /** By their types, so that each remembers its matches from one call to the next. */
  const queries = new Map<string, SystemParameter>();
  return {
    Actions: ACTIONS,
    getResource(resource: SystemParameter): unknown {
      if (resource?.finish) throw new Error("A query's columns can be used only as the parameter of a system.");
      return requireResource(resource).get(host.caller.world);
    },
    query(...types: ComponentKey[]): unknown {
      const key = types.map((type) => requireType(type).file ?? type.name).join();
      if (!queries.has(key)) queries.set(key, PARAMETERS.Query(...types));
      return queries.get(key)?.get(host.caller.world);
    },
    getWorld: (): WorldAccess => new WorldAccess(host.caller.world),
    getEntity(address?: unknown): Entity {
      const { caller } = host;
      const { world, entity } = requireObject(caller, toUrl(caller, address));
      if (world !== caller.world) throw new Error(`${world.idOf(entity)} is in another scene. Post it a message.`);
      return entity;
    },
  };
}
