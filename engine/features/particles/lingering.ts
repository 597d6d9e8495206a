import { decompose } from '../../base/math/affine';
import { freshId } from '../../scripting/api/ids';
import { NO_ENTITY } from '../../world/entity';
import type { World } from '../../world/world';
import { type Effect, effectTime } from './effect';
import { effectLength } from './schedule';

/**
 * Hands what an effect is playing to an object of its own, which goes when the last particle has. That object follows
 * the effect's if it `staysAttached`. An effect that would never end emits no more.
 */
export function linger(world: World, effect: Effect, staysAttached: boolean): void {
  const { state, data } = effect;
  const [time, length] = [effectTime(world, effect), effectLength(data.emitters)];
  if (!state || !data.lingers || !effect.enabled || time >= length) return;
  const entity = world.spawn(freshId(world, 'particles'), staysAttached ? effect.entity : NO_ENTITY);
  if (!staysAttached) world.transforms.setPose(entity, decompose(world.transforms.worldMatrix(effect.entity)));
  const remnant = world.components.attach(entity, { name: effect.type }, { ...data }, effect.id) as Effect;
  world.components.setPose(remnant, effect.pose);
  remnant.state = {
    ...state,
    // The new object may keep another time than the old, which could ignore the time scale.
    startedAt: state.startedAt + (world.timeOf(entity) - world.timeOf(effect.entity)),
    end: state.end ?? (length === Infinity ? time : undefined),
    listener: undefined,
    isRemnant: true,
  };
}
