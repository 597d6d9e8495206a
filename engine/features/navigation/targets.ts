import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import type { Component } from '../../world/component';
import { type Entity, NO_ENTITY } from '../../world/entity';
import type { World } from '../../world/world';
import { type CollisionObjectData, type PlainShape, shapeOutline } from '../physics/api';
import type { AgentState } from './agent';
import type { AgentData } from './schema';

/** Another body must be this much of the distance to the present one, or an agent between two would dither. */
const CLEARLY_NEARER = 0.8;

/** As a multiple of its range. With no margin, an agent at the edge would start and stop in turn. */
const GIVING_UP = 1.5;

const COLLISION_OBJECT = { name: 'collisionObject' };

/** From their object's origin to their furthest point. */
export const reachOfShapes = (shapes: readonly PlainShape[]): number =>
  shapes.flatMap(shapeOutline).reduce((most, [x, y]) => Math.max(most, hypot(x, y)), 0);

export const reachOfBody = ({ components }: World, entity: Entity): number =>
  reachOfShapes(components.first<CollisionObjectData>(entity, COLLISION_OBJECT)?.data.shapes ?? []);

type TargetFinder = (agent: Component<AgentData, AgentState | undefined>) => Entity;

/** For one step: gives the object that an agent follows, or `NO_ENTITY`. */
export function targetsIn(world: World): TargetFinder {
  const candidateOf = candidatesIn(world);
  return (agent) => {
    const [target, { range }] = [candidateOf(agent), agent.data];
    if (range === 0 || !world.isAlive(target)) return target;
    const [from, to] = [agent.entity, target].map((entity) => world.transforms.worldPosition(entity));
    const limit = target === agent.state?.target ? range * GIVING_UP : range;
    return hypot(to[0] - from[0], to[1] - from[1]) <= limit ? target : NO_ENTITY;
  };
}

/** Finds an agent's target at any distance. */
function candidatesIn(world: World): TargetFinder {
  const members = new Map<string, { entity: Entity; at: Vec2 }[]>();
  const placeOf = (entity: Entity): Vec2 => world.transforms.worldPosition(entity).slice(0, 2) as Vec2;
  return (agent) => {
    const { target, targetGroup } = agent.data;
    const present = agent.state?.target;
    if (targetGroup === '' || world.isAlive(target)) return target;
    const bodies =
      members.get(targetGroup) ??
      world.components
        .all<CollisionObjectData>(COLLISION_OBJECT)
        .filter(({ enabled, data }) => enabled && data.group === targetGroup)
        .map(({ entity }) => ({ entity, at: placeOf(entity) }));
    members.set(targetGroup, bodies);
    const [x, y] = placeOf(agent.entity);
    let [nearest, least] = [NO_ENTITY, Infinity];
    for (const { entity, at } of bodies) {
      const distance = hypot(at[0] - x, at[1] - y) * (entity === present ? CLEARLY_NEARER : 1);
      if (entity !== agent.entity && distance < least) [nearest, least] = [entity, distance];
    }
    return nearest;
  };
}
