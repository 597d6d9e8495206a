import { transformPoint } from '../../base/math/affine';
import { hypot } from '../../base/math/deterministic';
import type { Simulation } from '../../world/feature';
import type { World } from '../../world/world';
import { AGE, BEGINS, POINT_LENGTH, type Trail, type TrailState, X, Y } from './points';
import { type TrailData, trailType } from './schema';

/** About the most points that a trail has. A long-lived one takes them less often than at every step. */
const MAX_POINTS = 120;

/** One point beyond its lifetime stays, for the tail to slide toward the next. */
function age({ points }: TrailState, lifetime: number, dt: number): void {
  for (let at = AGE; at < points.length; at += POINT_LENGTH) points[at] += dt;
  let spent = 0;
  while (
    points[spent + AGE] >= lifetime &&
    !(points[spent + POINT_LENGTH + AGE] < lifetime && points[spent + POINT_LENGTH + BEGINS] === 0)
  )
    spent += POINT_LENGTH;
  points.splice(0, spent);
}

function extend(world: World, { entity, data, matrix }: Trail, state: TrailState): void {
  const { points } = state;
  const [x, y] = transformPoint(world.transforms.worldMatrix(entity), matrix?.[9] ?? 0, matrix?.[10] ?? 0);
  const last = points.length - POINT_LENGTH;
  const step = state.isAttached && last >= 0 ? hypot(x - points[last + X], y - points[last + Y]) : Infinity;
  const begins = step > data.maxStep;
  const isRecent = points[last - POINT_LENGTH + AGE] - points[last + AGE] < data.lifetime / MAX_POINTS;
  // At rest, or so soon after the point before, the newest point only moves on.
  if (!begins && (step === 0 || (isRecent && points[last + BEGINS] === 0)))
    points.splice(last, 3, x, y, step === 0 && last > 0 ? points[last + AGE] : 0);
  else points.push(x, y, 0, Number(begins));
}

function stepTrail(world: World, trail: Trail, state: TrailState): void {
  const wasDrawn = state.points.length > POINT_LENGTH;
  age(state, trail.data.lifetime, world.dtOf(trail.entity));
  if (trail.data.emitting) extend(world, trail, state);
  state.isAttached = trail.data.emitting;
  if (wasDrawn || state.points.length > POINT_LENGTH) world.components.redraw(trail);
}

export const simulation: Simulation = {
  installWorld(world) {
    const clear = (trail: Trail): void => {
      trail.state = { points: [], isAttached: false };
      world.components.redraw(trail);
    };
    world.components.observe<TrailData, Trail['state']>(trailType, {
      added: clear,
      enabledChanged: clear,
      message: (trail, { name }) => name === 'clear_trail' && clear(trail),
    });
    world.addSystem('view', {
      name: 'trails',
      run() {
        for (const trail of world.components.all<TrailData, Trail['state']>(trailType))
          if (trail.enabled && trail.state) stepTrail(world, trail, trail.state);
      },
    });
  },
};
