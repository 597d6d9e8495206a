import type { Vec2 } from '../../base/math/quaternion';
import type { Component } from '../../world/component';
import type { World } from '../../world/world';
import { peekDirector } from './director';
import { type ParallaxData, parallaxType } from './schema';

/** How far it has been moved from its own place, and how many repeats of that are whole jumps. */
type Parallax = Component<ParallaxData, { shift: Vec2; repeats: Vec2 } | undefined>;

/** It adds only the change since the last step, so a script can still move the object, as with drifting clouds. */
export function shiftParallax(world: World): void {
  const { transforms } = world;
  const view = peekDirector(world).currentMain;
  for (const layer of world.components.all(parallaxType) as Parallax[]) {
    if (!view || !layer.enabled) continue;
    const { entity, data, state } = layer;
    const now = transforms.worldPosition(entity);
    const next: Required<Parallax>['state'] = { shift: [0, 0], repeats: [0, 0] };
    const [x, y] = ([0, 1] as const).map((axis) => {
      const [eye, home] = [axis ? view.y : view.x, now[axis] - (state?.shift[axis] ?? 0)];
      const lag = (eye - data.origin[axis]) * (1 - data.factor[axis]);
      next.repeats[axis] = data.repeat[axis] > 0 ? Math.round((eye - home - lag) / data.repeat[axis]) + 0 : 0;
      next.shift[axis] = lag + next.repeats[axis] * data.repeat[axis];
      return home + next.shift[axis];
    });
    layer.state = next;
    transforms.setWorldPosition(entity, x, y);
    if (String(state?.repeats) !== String(next.repeats)) transforms.teleport(entity);
  }
}
