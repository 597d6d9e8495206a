import { hypot, pow } from '../../base/math/deterministic';
import type { World } from '../../world/world';
import { gravityWellType } from './schema';
import { allows, PHYSICS, solverOf } from './state';

/** A kick to each velocity before the bodies drift: in that order, an orbit neither gains nor loses energy. */
export function pullTowardWells(world: World, dt: number): void {
  const { space } = solverOf(world);
  for (const { entity: well, data, enabled } of world.components.all(gravityWellType)) {
    if (!enabled) continue;
    const [wellX, wellY] = world.transforms.worldPosition(well);
    for (const [entity, { kind, lead, handle }] of world.resource(PHYSICS).bodies) {
      if (kind !== 'dynamic' || entity === well || !allows(data.mask, lead.data.group)) continue;
      const rigid = space.getRigidBody(handle);
      const { x, y } = rigid.translation();
      const distance = hypot(wellX - x, wellY - y);
      if (distance === 0 || (data.range > 0 && distance > data.range)) continue;
      const kick = (data.strength * dt) / pow(Math.max(distance, data.innerRadius), data.falloff) / distance;
      const velocity = rigid.linvel();
      rigid.setLinvel({ x: velocity.x + (wellX - x) * kick, y: velocity.y + (wellY - y) * kick }, true);
    }
  }
}
