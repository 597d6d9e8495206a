import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { plus } from '@diorama/engine/base/math/vec2';
import type { Tool } from '../../core/store';
import { usePreferences } from '../../host/preferences';
import { distance, distanceToSegment } from '../geometry';
import { GIZMO_COLORS, type Overlay } from '../overlay';
import type { Viewpoint } from '../viewpoint';
import { type Movable, pivotOf } from './movables';
import type { Axis } from './transforms';

/** CSS pixels, so the gizmo is the same size at any zoom and display scale. */
export const ARM_LENGTH = 68;
const RING_RADIUS = 56;
const CENTER_HALF = 7;
const GRAB_DISTANCE = 7;

/** The move, rotate or scale gizmo of a selection, in screen space. */
export class TransformGizmo {
  readonly tool: Tool;
  readonly center: Vec2;
  /** Unit directions on the screen: the object's own axes for scaling, and for moving those or the world's. */
  readonly arms: Record<'x' | 'y', Vec2>;

  constructor(tool: Tool, movables: readonly Movable[], viewpoint: Viewpoint) {
    this.tool = tool;
    this.center = viewpoint.toScreen(pivotOf(movables));
    const { matrix } = movables[movables.length - 1];
    const own = (at: number, fallback: Vec2): Vec2 => {
      const length = Math.hypot(matrix[at], matrix[at + 1]);
      return (tool === 'scale' || usePreferences.getState().localAxes) && length > 1e-9
        ? [matrix[at] / length, -matrix[at + 1] / length]
        : fallback;
    };
    this.arms = { x: own(0, [1, 0]), y: own(3, [0, -1]) };
  }

  partAt(point: Vec2): Axis | undefined {
    const { center, arms } = this;
    if (this.tool === 'rotate')
      return Math.abs(distance(point, center) - RING_RADIUS) <= GRAB_DISTANCE ? 'both' : undefined;
    if (distance(point, center) <= CENTER_HALF + 4) return 'both';
    return (['x', 'y'] as const).find(
      (axis) => distanceToSegment(point, center, plus(center, arms[axis], ARM_LENGTH + 6)) <= GRAB_DISTANCE,
    );
  }

  paint(overlay: Overlay, activePart: Axis | undefined): void {
    const { center, tool } = this;
    const colorOf = (part: Axis, color: string): string => (part === activePart ? GIZMO_COLORS.active : color);
    if (tool === 'rotate') {
      overlay.screenCircle(center, RING_RADIUS, { stroke: GIZMO_COLORS.shadow, width: 4.5 });
      overlay.screenCircle(center, RING_RADIUS, { stroke: colorOf('both', GIZMO_COLORS.turn), width: 2.5 });
      overlay.screenCircle(center, 3, { fill: GIZMO_COLORS.free, stroke: GIZMO_COLORS.shadow });
      return;
    }
    for (const axis of ['x', 'y'] as const) {
      const along = this.arms[axis];
      const at = (forward: number, aside = 0): Vec2 => plus(plus(center, along, forward), [-along[1], along[0]], aside);
      const color = colorOf(axis, GIZMO_COLORS[axis]);
      const head =
        tool === 'move'
          ? [at(ARM_LENGTH + 6), at(ARM_LENGTH - 8, 6), at(ARM_LENGTH - 8, -6)]
          : [at(ARM_LENGTH + 5, 5), at(ARM_LENGTH + 5, -5), at(ARM_LENGTH - 5, -5), at(ARM_LENGTH - 5, 5)];
      overlay.screenPolygon([at(CENTER_HALF), at(ARM_LENGTH)], { stroke: GIZMO_COLORS.shadow, width: 4, isOpen: true });
      overlay.screenPolygon(head, { fill: color, stroke: GIZMO_COLORS.shadow, width: 1 });
      overlay.screenPolygon([at(CENTER_HALF), at(ARM_LENGTH - 4)], { stroke: color, width: 2, isOpen: true });
    }
    const color = colorOf('both', GIZMO_COLORS.free);
    const square = new Path2D();
    square.roundRect(
      center[0] - CENTER_HALF,
      center[1] - CENTER_HALF,
      2 * CENTER_HALF,
      2 * CENTER_HALF,
      tool === 'move' ? CENTER_HALF : 2,
    );
    overlay.paint(square, { stroke: GIZMO_COLORS.shadow, width: 3.5 });
    overlay.paint(square, { stroke: color, fill: `${color}44`, width: 1.5 });
  }
}
