import type { Drawer, Drawing } from '../../render/drawing';
import { quadsOf } from './drawing/geometry';
import { LOCAL_MATERIAL, uniformsOf, WORLD_MATERIAL } from './drawing/material';
import { textureOf } from './drawing/shapes';
import { effectBounds, type Playback } from './effect';
import { emitterSeed } from './sampler';
import { scheduleAt } from './schedule';
import { type ParticleFxData, particleFxType } from './schema';

const particleDrawer: Drawer<ParticleFxData, Playback | undefined> = {
  type: particleFxType.name,
  animated: true,
  tags: () => LOCAL_MATERIAL.tags,
  layer: ({ data }) => data.layer,
  zOffset: ({ data }) => data.zOffset,
  bounds: (effect, { world }) => effectBounds(world, effect),

  draw(effect, painter) {
    const { state, data } = effect;
    if (!state) return;
    data.emitters.forEach((desc, i) => {
      const schedule = scheduleAt(desc, painter.time - state.startedAt, state.end);
      const births = state.births[i];
      if (!schedule || schedule.newestAge >= desc.lifetime[1] || (desc.simulationSpace === 'world' && !births)) return;
      painter.mesh({
        ...quadsOf(effect, i, schedule, births),
        material: births ? WORLD_MATERIAL : LOCAL_MATERIAL,
        texture: textureOf(desc, painter.textures),
        blend: desc.blendMode,
        uniforms: uniformsOf(desc, emitterSeed(state.seed, desc, i), schedule, painter.matrix, state.tints?.[i]),
      });
    });
  },
};

export const drawing: Drawing = { drawers: [particleDrawer] };
