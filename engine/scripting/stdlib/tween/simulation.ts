import { EASINGS } from '../../../base/math/easing';
import { lerp, TIME_TOLERANCE } from '../../../base/math/scalar';
import type { Simulation } from '../../../world/feature';
import type { World } from '../../../world/world';
import { type ActiveTween, TWEENS } from './api';
import { findProperty } from './property';

/** Returns whether the tween goes on. */
function advance(world: World, tween: ActiveTween, dt: number): boolean {
  const { to, duration, easing = 'linear', loop = 'none', delay = 0 } = tween;
  const property = findProperty(world, tween.entity, tween.target);
  if (!property) return false;
  tween.elapsed += dt;
  const time = tween.elapsed - delay;
  if (time < 0) return true;
  if (duration === 0 || (loop === 'none' && time >= duration - TIME_TOLERANCE)) {
    property.write(to);
    if (tween.done) world.post(tween.done);
    return false;
  }
  tween.from ??= property.value;
  const laps = time / duration;
  property.write(lerp(tween.from, to, EASINGS[easing](loop === 'pingPong' ? 1 - Math.abs((laps % 2) - 1) : laps % 1)));
  return true;
}

export const simulation: Simulation = {
  installWorld(world) {
    world.addSystem('animate', {
      name: 'tweens',
      run() {
        const tweens = world.resource(TWEENS);
        for (const [key, tween] of tweens) if (!advance(world, tween, world.dtOf(tween.entity))) tweens.delete(key);
      },
    });
  },
};
