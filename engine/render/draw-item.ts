import type { Component } from '../world/component';
import type { World } from '../world/world';
import type { Drawer } from './drawing';

/** One component in a pass. */
export interface DrawItem {
  readonly world: World;
  readonly component: Component;
  readonly drawer: Drawer;
  readonly index: number;
  readonly part: number;
  readonly partCount: number;
  layer: number;
  z: number;
  /** Its place in the quad buffer. */
  firstQuad: number;
  quadCount: number;
  /** The last batch before its output, which its first quads may have joined. */
  firstBatch: number;
  meshCount: number;
  /** It was drawn between two steps, or asked to keep drawing, so it must be drawn again even if nothing changes. */
  isMoving: boolean;
  /** One of its materials does. */
  usesTime: boolean;
}
