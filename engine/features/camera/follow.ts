import { exp, hypot } from '../../base/math/deterministic';
import { clamp } from '../../base/math/scalar';
import type { Component } from '../../world/component';
import type { World } from '../../world/world';
import { cameraType, type FollowTargetData } from './schema';
import { viewOfCamera } from './shot';
import { visibleBounds } from './views';

/** The shift that brings a span inside its limits, or to their middle when it is too long. */
function shiftInto(from: number, to: number, min: number, max: number): number {
  return to - from >= max - min ? (min + max - from - to) / 2 : clamp(0, min - from, max - to);
}

function keepInBounds(world: World, { entity, data }: Component<FollowTargetData>): void {
  const [x, y] = world.transforms.worldPosition(entity);
  const camera = world.components.first(entity, cameraType);
  const { screen } = world.game.state.input;
  const seen = camera && visibleBounds(viewOfCamera(world, camera, screen), screen);
  const { left, right, bottom, top } = seen ?? { left: x, right: x, bottom: y, top: y };
  const { boundsMin: min, boundsMax: max } = data;
  world.transforms.setWorldPosition(
    entity,
    x + shiftInto(left, right, min[0], max[0]),
    y + shiftInto(bottom, top, min[1], max[1]),
  );
}

export function follow(world: World, follower: Component<FollowTargetData>, dt: number): void {
  const { entity, data } = follower;
  const { transforms } = world;
  if (world.isAlive(data.target)) {
    const [x, y] = transforms.worldPosition(entity);
    const [targetX, targetY] = transforms.worldPosition(data.target);
    const [gapX, gapY] = [targetX + data.offsetX - x, targetY + data.offsetY - y];
    const distance = hypot(gapX, gapY);
    if (distance > data.deadzone) {
      const share = (1 - data.deadzone / distance) * (data.damping > 0 ? 1 - exp(-dt / data.damping) : 1);
      if (data.damping === 0 && transforms.hasTeleported(data.target)) transforms.teleport(entity);
      transforms.setWorldPosition(entity, x + gapX * share, y + gapY * share);
    }
  }
  if (data.useBounds) keepInBounds(world, follower);
}
