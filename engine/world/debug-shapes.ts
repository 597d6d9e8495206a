import type { Vec3 } from '../base/math/quaternion';
import type { ResourceType } from './systems';
import type { World } from './world';

/** What a script has drawn to see its own workings. Points are in the world. */
export interface DebugShape {
  /** The corners of a line. With `text`, its one point is the middle of that. */
  points: Vec3[];
  text?: string;
  /** Red, green, blue and alpha, from 0 to 1. */
  color: number[];
  /** The last step that shows it. */
  until: number;
}

/** They are state, so that a rewound game shows them. Only play mode draws them. */
export const DEBUG_SHAPES: ResourceType<{ shapes: DebugShape[]; sweptAt: number }> = {
  name: 'debugShapes',
  create: () => ({ shapes: [], sweptAt: -1 }),
};

/** It does not create the resource, and so changes no hash. */
export function debugShapesOf({ game, state }: World): DebugShape[] {
  const { shapes = [] } = (state.resources.get(DEBUG_SHAPES.name) ?? {}) as { shapes?: DebugShape[] };
  return shapes.filter(({ until }) => until >= game.state.frame);
}
