import type { Vec2 } from '../../base/math/quaternion';
import type { Component } from '../../world/component';
import type { Versioned } from '../../world/plain-state';
import type { ServiceKey } from '../../world/services';
import type { World } from '../../world/world';
import type { AgentData } from './schema';

export type AgentStatus = 'idle' | 'moving' | 'arrived' | 'unreachable';

/** The x and y of each point in turn. Nothing writes to it, so snapshots share it. */
type Path = Versioned & { numbers: Float64Array };

export interface AgentState {
  status: AgentStatus;
  /** Where a script has sent it. It counts while the agent has no target. */
  point: Vec2 | undefined;
  /** The target that its status is about. */
  target: number;
  path: Path;
  /** The index in its path of the x that it heads for. */
  next: number;
  /** The length of the way from that point to the goal. */
  beyond: number;
  /** Where the goal was at the last search, or when it arrived. */
  goal: Vec2;
  /** Seconds until the next search. */
  wait: number;
  /** Grows by the second while others hold it up, and falls while they do not. */
  heldUp: number;
  /** How far from the goal it was when it arrived. */
  restDistance: number;
  /** Where it was as its last step began. */
  place?: Vec2;
  velocity: Vec2;
  facing: Vec2;
}

export type Agent = Component<AgentData, AgentState>;

export const pathOf = (count: number): Path => ({
  isVersioned: true,
  version: 0,
  numbers: new Float64Array(2 * count),
});

export function stateOf(agent: Agent): AgentState {
  agent.state ??= {
    status: 'idle',
    point: undefined,
    target: -1,
    path: pathOf(0),
    next: 0,
    beyond: 0,
    goal: [0, 0],
    wait: 0,
    heldUp: 0,
    restDistance: 0,
    velocity: [0, 0],
    facing: [1, 0],
  };
  return agent.state;
}

/** Makes it forget its way, and search again in its next step if it has a goal. */
export function resetAgent(agent: Agent): void {
  Object.assign(stateOf(agent), { status: 'idle', path: pathOf(0), next: 0, beyond: 0, wait: 0, heldUp: 0 });
}

/** The points that it has yet to pass. */
export function pathAhead({ path: { numbers: path }, next }: AgentState): Vec2[] {
  return Array.from({ length: (path.length - next) / 2 }, (_, i) => [path[next + 2 * i], path[next + 2 * i + 1]]);
}

/** What scripts ask of navigation without carrying its geometry. */
export interface Navigation {
  findPath(world: World, from: Vec2, to: Vec2, radius: number, isNearest: boolean): Vec2[] | undefined;
  nearestPoint(world: World, point: Vec2, radius: number): Vec2 | undefined;
  isWalkable(world: World, point: Vec2, radius: number): boolean;
}

export const NAVIGATION: ServiceKey<Navigation> = { name: 'navigation' };
