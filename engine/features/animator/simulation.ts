import { scriptsOf } from '../../scripting/api/service';
import type { Simulation } from '../../world/feature';
import { type Animator, advance, startClip } from './playback';
import { type AnimatorData, animatorType } from './schema';
import { applyClip } from './tracks';

export const simulation: Simulation = {
  installWorld(world) {
    world.components.observe<AnimatorData, Animator['state']>(animatorType, {
      added(animator) {
        const { autoplay, clips, clip: name } = animator.data;
        const clip = clips.find((each) => name === '' || each.name === name);
        if (autoplay && clip) startClip(world, animator, clip.name);
      },
      // The first frame already shows the start of the clip.
      started({ entity, data, state, enabled }) {
        const clip = data.clips.find(({ name }) => name === state?.clip);
        if (clip && enabled && state?.elapsed === 0) applyClip(world, entity, clip, 0);
      },
      removed: ({ state }) => scriptsOf(world)?.release(state?.callback),
    });
    world.addSystem('animate', {
      name: 'Animators',
      run() {
        for (const animator of [...world.components.all<AnimatorData, Animator['state']>(animatorType)])
          if (animator.enabled)
            advance(world, animator, world.dtOf(animator.entity), (clip, time) =>
              applyClip(world, animator.entity, clip, time),
            );
      },
    });
  },
};
