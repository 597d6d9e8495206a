import { invert, transformPoint } from '../../base/math/affine';
import { cosDegrees, sinDegrees } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import type { Drawing, Outline } from '../../render/drawing';
import type { World } from '../../world/world';
import { type Agent, pathAhead } from './agent';
import { agentType, boxAbout, costColor, costType, NAVIGATION_COLORS, navigationType } from './schema';

/** Its radius and the way ahead of it, which are in world space whatever its object's scale and turn. */
function agentOutlines(world: World, { entity, data, state }: Agent): Outline[] {
  const inverse = invert(world.transforms.worldMatrix(entity));
  if (!inverse || !state) return [];
  const [x, y, z] = world.transforms.worldPosition(entity);
  const color = state.status === 'unreachable' ? NAVIGATION_COLORS.blocked : NAVIGATION_COLORS.area;
  const ring = Array.from(
    { length: 24 },
    (_, i): Vec2 => [x + data.radius * cosDegrees(15 * i), y + data.radius * sinDegrees(15 * i)],
  );
  const way: Vec2[] = [[x, y], ...pathAhead(state)];
  // An outline is closed, so the way is drawn there and back.
  return [ring, [...way, ...way.toReversed()]].map((points) => ({
    entity,
    color,
    points: points.map((point) => transformPoint(inverse, ...point, z).slice(0, 2) as Vec2),
  }));
}

/** A game draws none of this; play mode's overlay shows it. */
export const drawing: Drawing = {
  outlines(world) {
    const { components } = world;
    const boxes = [...components.all(navigationType), ...components.all(costType)].filter(({ enabled }) => enabled);
    return [
      ...boxes.map(({ entity, data }) => ({
        entity,
        points: boxAbout(data.size),
        color: 'cost' in data ? costColor(data.cost) : NAVIGATION_COLORS.area,
      })),
      ...(components.all(agentType) as Agent[]).flatMap((agent) => (agent.enabled ? agentOutlines(world, agent) : [])),
    ];
  },
};
