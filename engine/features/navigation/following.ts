// How one agent plans its way and walks it, with no regard to others.

import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { distance } from '../../base/math/vec2';
import type { World } from '../../world/world';
import { isDriven } from '../physics/api';
import { type Agent, type AgentState, pathOf, resetAgent, stateOf } from './agent';
import type { Chunks } from './chunks';
import { pushOutOfObstacles } from './nearest';
import { agentPath } from './paths';
import { reachOfBody } from './targets';

/** Seconds. An agent whose way is blocked searches again within this time. */
const SOON = 0.2;
/** A body that has made less than this share of its step is held up. */
const STALLED = 0.25;
/** Multiples of it, modulo 1, are spread evenly. */
const GOLDEN = 0.6180339887;

/** An agent during one step. */
export interface Walker {
  agent: Agent;
  state: AgentState;
  chunks: Chunks | undefined;
  dt: number;
  /** Physics moves it, so it cannot overlap others even for a moment. */
  isDriven: boolean;
  from: Vec2;
  goal: Vec2 | undefined;
  /** Where it is to be after the step. */
  x: number;
  y: number;
}

export function walkerOf(world: World, agent: Agent, target: number, chunks: Chunks | undefined): Walker {
  const state = stateOf(agent);
  const placeOf = (entity: number): Vec2 => {
    const [x, y] = world.transforms.worldPosition(entity);
    return [x, y];
  };
  if (target !== state.target) {
    if (world.isAlive(target)) state.point = undefined;
    state.target = target;
    resetAgent(agent);
  }
  const from = placeOf(agent.entity);
  const goal = world.isAlive(target) ? placeOf(target) : state.point;
  return {
    agent,
    state,
    chunks,
    dt: world.dtOf(agent.entity),
    isDriven: isDriven(world, agent.entity),
    from,
    goal,
    x: from[0],
    y: from[1],
  };
}

export function remainingDistance({ path: { numbers: path }, next, beyond }: AgentState, x: number, y: number): number {
  return next < path.length ? beyond + hypot(path[next] - x, path[next + 1] - y) : 0;
}

export function arrive(world: World, { agent, state, goal, x, y }: Walker, crowded: boolean): void {
  resetAgent(agent);
  state.status = 'arrived';
  state.goal = [...(goal as Vec2)];
  state.restDistance = distance([x, y], state.goal);
  world.post({ to: { world: world.id, entity: agent.entity }, name: 'navigation_arrived', data: { crowded } });
}

function plan(world: World, { agent, state, chunks, from }: Walker, goal: Vec2): void {
  const { replanInterval } = agent.data;
  const points = chunks && agentPath(chunks, from, goal, agent.data);
  // Agents that start together search in different steps from then on.
  state.wait = state.status === 'idle' ? replanInterval * (1 - ((agent.serial * GOLDEN) % 1)) : replanInterval;
  state.goal = [...goal];
  if (!points) {
    if (state.status !== 'unreachable')
      world.post({ to: { world: world.id, entity: agent.entity }, name: 'navigation_failed' });
    Object.assign(state, { status: 'unreachable', path: pathOf(0), next: 0, beyond: 0 });
    return;
  }
  const path = pathOf(points.length);
  const { numbers } = path;
  const first = distance(from, [points[0].x, points[0].y]) > 0 ? 0 : 1;
  let beyond = 0;
  for (let i = 0; i < points.length; i++) {
    numbers[2 * i] = points[i].x;
    numbers[2 * i + 1] = points[i].y;
    if (i > first) beyond += hypot(numbers[2 * i] - numbers[2 * i - 2], numbers[2 * i + 1] - numbers[2 * i - 1]);
  }
  beyond += distance([...numbers.subarray(-2)] as Vec2, goal);
  Object.assign(state, { status: 'moving', path, next: 2 * first, beyond });
}

function passPoint(state: AgentState): void {
  const { next } = state;
  const path = state.path.numbers;
  if (next + 2 < path.length) state.beyond -= hypot(path[next + 2] - path[next], path[next + 3] - path[next + 1]);
  state.next += 2;
}

/** One that has arrived sets off again when the goal has moved away, or when it has been pushed far off. */
function isAtRest({ agent, state, from }: Walker, goal: Vec2): boolean {
  const { radius, stopDistance } = agent.data;
  const gap = distance(from, goal);
  const hasGoalLeft = distance(goal, state.goal) > radius / 2 && gap > stopDistance + radius / 2;
  return !hasGoalLeft && gap <= state.restDistance + 4 * radius + 1e-3;
}

function walk(walker: Walker, chunks: Chunks): void {
  const { agent, state, from, dt } = walker;
  const { speed, stopDistance } = agent.data;
  const { radius } = chunks;
  const path = state.path.numbers;
  const isInside = chunks.isWithinBounds(...from);
  // A body rests a little nearer to a wall than its path does.
  const sees = (at: number): boolean =>
    isInside && chunks.costOfLine(from[0], from[1], path[at], path[at + 1], 0.9 * radius) < Infinity;
  // In a crowd it may never stand on the point itself, so one that it has been pushed past counts as passed.
  for (let at = state.next; at + 2 < path.length; at += 2) {
    const [dx, dy] = [from[0] - path[at], from[1] - path[at + 1]];
    const isPast = dx * (path[at + 2] - path[at]) + dy * (path[at + 3] - path[at + 1]) > 0;
    if (!((isPast || state.heldUp > 0) && hypot(dx, dy) < 4 * radius && sees(at + 2))) break;
    passPoint(state);
  }
  const isBlocked = !sees(state.next) && isInside && chunks.isFree(from[0], from[1], 0.9 * radius);
  let stride = Math.min(speed * dt, remainingDistance(state, ...from) - stopDistance);
  if (isBlocked) {
    state.wait = Math.min(state.wait, SOON);
    stride = Math.min(stride, radius / 2);
  }
  while (stride > 0 && state.next < path.length) {
    const [dx, dy] = [path[state.next] - walker.x, path[state.next + 1] - walker.y];
    const length = hypot(dx, dy);
    const part = length > stride ? stride / length : 1;
    walker.x += dx * part;
    walker.y += dy * part;
    stride -= length;
    if (part === 1) passPoint(state);
  }
  if (isBlocked) [walker.x, walker.y] = pushOutOfObstacles(chunks, walker.x, walker.y) ?? from;
}

/** A body cannot come nearer to its target than their shapes allow, whatever its stop distance. */
function isAgainstTarget(world: World, { agent, state, from, dt, isDriven: hasBody }: Walker): boolean {
  const { place, target, velocity } = state;
  if (!hasBody || !place || !world.isAlive(target) || distance(from, place) >= STALLED * hypot(...velocity) * dt)
    return false;
  return remainingDistance(state, ...from) <= reachOfBody(world, agent.entity) + reachOfBody(world, target) + 1;
}

/** Sets where it would be after this step if it were alone. */
export function follow(world: World, walker: Walker): void {
  const { agent, state, chunks, goal, from, dt } = walker;
  if (!goal) {
    if (state.status !== 'idle') resetAgent(agent);
    return;
  }
  if (state.status === 'arrived' && isAtRest(walker, goal)) return;
  const isThere = (): boolean => remainingDistance(state, ...from) <= agent.data.stopDistance + 1e-3;
  state.wait -= dt;
  // The end of its path is no arrival if the goal has moved on since.
  const isOutOfDate = state.status === 'moving' && isThere() && distance(goal, state.goal) > 0;
  if (state.wait <= 1e-9 || isOutOfDate) plan(world, walker, goal);
  if (state.status !== 'moving' || !chunks) return;
  if (isThere() || isAgainstTarget(world, walker)) arrive(world, walker, false);
  else walk(walker, chunks);
  state.place = from;
}
