import type { Bounds } from '../../../base/math/affine';
import { boundsAround, invertFlat, placedBounds, unionOf, widenedBy } from '../../../base/math/bounds';
import { hypot } from '../../../base/math/deterministic';
import type { Vec2 } from '../../../base/math/quaternion';
import { rotated } from '../../../base/math/vec2';
import type { Entity } from '../../../world/entity';
import type { World } from '../../../world/world';
import { enabledParts } from '../bodies';
import { canCollide } from '../groups';
import { moverOf } from '../mover/mover-state';
import { type Body, type CollisionObject, PHYSICS, solverOf } from '../state';
import { ChunkBuilder } from './chunk-builder';

/** A body, and a box in the world that holds wherever it can get to in this step. */
interface Visitor {
  body: Body;
  parts: CollisionObject[];
  area: Bounds;
}

/** Each has followed its tiles. */
function buildersOf(world: World): ChunkBuilder[] {
  const builders = Array.from(world.resource(PHYSICS).chunked, (part) => new ChunkBuilder(world, part));
  for (const builder of builders) builder.followTiles();
  return builders;
}

/** The flat matrix that the body's colliders have now. A kinematic body gets to `seen` only in the next step. */
function matrixOfColliders(world: World, { handle, stretch: [a, b, c] }: Body): number[] {
  const rigid = solverOf(world).space.getRigidBody(handle);
  const { x, y } = rigid.translation();
  return [...rotated([a, 0], rigid.rotation()), ...rotated([b, c], rigid.rotation()), x, y];
}

/** How far a character mover's sweeps may reach in a step. */
function strideOf(world: World, entity: Entity, dt: number): number {
  const mover = moverOf(world, entity);
  if (!mover) return 0;
  return 2 * hypot(...(mover.state?.velocity ?? [0, 0])) * dt + mover.data.stepHeight + mover.data.snapDistance;
}

function visitorsOf(world: World, dt: number): Visitor[] {
  const { space } = solverOf(world);
  const visitors: Visitor[] = [];
  world.resource(PHYSICS).bodies.forEach((body, entity) => {
    const parts = enabledParts(world, entity);
    let { bounds } = body;
    for (const { state } of parts)
      if (state.chunks) bounds = unionOf(bounds ?? state.chunks.extent, state.chunks.extent);
    if (!bounds) return;
    const area = placedBounds(body.seen, bounds);
    let travel = body.kind === 'kinematic' ? strideOf(world, entity, dt) : 0;
    if (body.kind === 'dynamic') {
      const rigid = space.getRigidBody(body.handle);
      const { x, y } = rigid.linvel();
      const swing = Math.min(1, Math.abs(rigid.angvel()) * dt) * (area.right - area.left + area.top - area.bottom);
      travel = 2 * hypot(x, y) * dt + swing;
    }
    visitors.push({ body, parts, area: widenedBy(area, travel) });
  });
  return visitors;
}

/** Two fixed bodies meet only through a trigger. */
function canMeet(world: World, { body, part: { data: own } }: ChunkBuilder, visitor: Visitor): boolean {
  const areFixed = body.kind === 'static' && visitor.body.kind === 'static' && own.bodyType !== 'trigger';
  return visitor.parts.some(({ data }) => canCollide(world, own, data) && (!areFixed || data.bodyType === 'trigger'));
}

/** Before a step: large tile maps get colliders wherever a body can reach in it. */
export function buildChunks(world: World, dt: number): void {
  const builders = buildersOf(world);
  if (builders.length === 0) return;
  const visitors = visitorsOf(world, dt);
  for (const builder of builders) {
    const { body, chunks } = builder;
    const toEnd = invertFlat(body.seen);
    // A map that is itself on the move meets what lies along its way.
    const toStart = body.kind === 'kinematic' ? invertFlat(matrixOfColliders(world, body)) : undefined;
    for (const visitor of visitors) {
      if (!toEnd || visitor.body === body || !canMeet(world, builder, visitor)) continue;
      const area = placedBounds(toEnd, visitor.area);
      // The margin covers a blow from another body, and has colliders in the search tree before they are needed.
      builder.require(widenedBy(toStart ? unionOf(area, placedBounds(toStart, visitor.area)) : area, chunks.side / 2));
    }
    builder.releaseUnused();
  }
}

/** The shares of the way from `start` to `end` between which the line is within the bounds. */
function clipped(start: Vec2, end: Vec2, { left, bottom, right, top }: Bounds): [first: number, last: number] {
  let [first, last] = [0, 1];
  for (const axis of [0, 1]) {
    const move = end[axis] - start[axis];
    if (move === 0) continue;
    const [enters, leaves] = (axis === 0 ? [left, right] : [bottom, top]).map((edge) => (edge - start[axis]) / move);
    [first, last] = [Math.max(first, Math.min(enters, leaves)), Math.min(last, Math.max(enters, leaves))];
  }
  return [first, last];
}

/** Before a ray is cast, or a shape with these bounds: large tile maps that it could hit get colliders along it. */
export function buildChunksAlong(
  world: World,
  from: Vec2,
  to: Vec2,
  isWanted: (part: CollisionObject) => boolean,
  shape: Bounds = { left: 0, bottom: 0, right: 0, top: 0 },
): void {
  for (const builder of buildersOf(world)) {
    const { part, body, chunks } = builder;
    const m = invertFlat(matrixOfColliders(world, body));
    if (!m || !isWanted(part)) continue;
    const { left, bottom, right, top } = placedBounds([...m.slice(0, 4), 0, 0], shape);
    const margin = Math.max(-left, -bottom, right, top);
    const [start, end] = [from, to].map(([x, y]): Vec2 => [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]]);
    const [first, last] = clipped(start, end, widenedBy(chunks.extent, margin));
    if (!(first <= last)) continue;
    const count =
      Math.ceil((hypot(end[0] - start[0], end[1] - start[1]) * (last - first)) / (chunks.side + margin)) || 1;
    const pointAt = (i: number): Vec2 => {
      const share = first + ((last - first) * i) / count;
      return [start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share];
    };
    for (let i = 0; i < count; i++) builder.require(widenedBy(boundsAround([pointAt(i), pointAt(i + 1)]), margin));
  }
}
