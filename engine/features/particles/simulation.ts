import { TIME_TOLERANCE } from '../../base/math/scalar';
import type { Simulation } from '../../world/feature';
import type { World } from '../../world/world';
import { activate } from './control';
import { type Effect, effectTime, recordBirths } from './effect';
import { linger } from './lingering';
import { tellListener } from './listener';
import { isPreviewing, loopPreview, resumePreview } from './preview';
import { reloadEffects } from './reload';
import { effectLength } from './schedule';
import { particleFxType } from './schema';

function isSpent(world: World, effect: Effect): boolean {
  const { emitters } = effect.data;
  const end = effect.state?.end;
  if (
    end !== undefined &&
    emitters.every((desc) => effectTime(world, effect) >= end + desc.lifetime[1] - TIME_TOLERANCE)
  )
    return true;
  return (
    (effect.state?.isRemnant || emitters.some((desc) => desc.autoDisableWhenFinished)) &&
    effectTime(world, effect) >= effectLength(emitters) - TIME_TOLERANCE
  );
}

export const simulation: Simulation = {
  reload: (game, { previous }) => reloadEffects(game, previous),

  installWorld(world) {
    const begin = (effect: Effect): void => {
      if (isPreviewing(world)) resumePreview(world, effect);
      else if (effect.enabled && (effect.data.autoplay || effect.state)) activate(world, effect);
    };
    world.components.observe(particleFxType, {
      added: begin,
      enabledChanged: begin,
      removed(effect: Effect) {
        if (!isPreviewing(world)) linger(world, effect, false);
      },
      changed(effect: Effect) {
        if (isPreviewing(world)) resumePreview(world, effect);
      },
    });
    world.addSystem('animate', {
      name: 'particle listeners',
      run() {
        const heard = (world.components.all(particleFxType) as Effect[]).filter(({ state }) => state?.listener);
        for (const effect of heard) tellListener(world, effect);
      },
    });
    world.addSystem('view', {
      name: 'particles',
      run() {
        for (const effect of world.components.all(particleFxType) as Effect[]) {
          if (!effect.enabled || !effect.state) continue;
          if (isPreviewing(world)) loopPreview(world, effect);
          else if (isSpent(world, effect)) world.components.setEnabled(effect, false);
          if (!effect.enabled && effect.state.isRemnant) world.destroyLater(effect.entity);
          if (effect.enabled) recordBirths(world, effect, world.dtOf(effect.entity));
          else effect.state.births = [];
        }
      },
    });
  },
};
