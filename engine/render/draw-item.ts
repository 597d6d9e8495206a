import { AFFINE_LENGTH } from '../base/math/affine';
import type { Component } from '../world/component';
import type { World } from '../world/world';
import type { Drawer } from './drawing';
import type { DrawnWorld } from './drawn-world';
import type { Segment } from './segment';

/** One component in a pass, or one part of it. */
export interface DrawItem {
  readonly world: World;
  readonly drawn: DrawnWorld;
  readonly component: Component;
  readonly drawer: Drawer;
  /** Its object's entity index. */
  readonly index: number;
  readonly part: number;
  readonly partCount: number;
  readonly layer: number;
  readonly z: number;
  meshCount: number;
  /** Where it is kept, once it has been placed. */
  segment: Segment | undefined;
  /** Another item of the same object in this pass. */
  readonly next: DrawItem | undefined;
}

export function zOf({ transforms }: World, component: Component, drawer: Drawer, index: number, part: number): number {
  const m = transforms.matrices;
  const at = index * AFFINE_LENGTH;
  const local = component.matrix;
  const above = local ? m[at + 2] * local[9] + m[at + 5] * local[10] + m[at + 8] * local[11] : 0;
  return above + transforms.origins[index * 3 + 2] + (drawer.zOffset?.(component, part) ?? 0);
}

/** Items of one object may be equal. A stable sort keeps them in the order of their components. */
export const compareItems = (a: DrawItem, b: DrawItem): number =>
  a.layer - b.layer || a.z - b.z || a.drawn.place - b.drawn.place || a.drawn.compare(a.index, b.index);
