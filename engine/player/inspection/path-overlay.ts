import type { Vec2 } from '../../base/math/quaternion';
import type { LiveAddress } from '../../replay/live-values';
import type { Paths } from '../../replay/paths';
import type { Timeline } from '../../replay/timeline';
import { PATH_COLORS } from './protocol';

/** A whole play's path would hide the game, so only this many steps either side are drawn. */
const STEPS_SHOWN = 180;

type Projection = (point: Vec2) => Vec2 | undefined;

/** Draws an object's path as it was played and as it is since the edits, with a dot on each at the current step. */
export function paintPaths(
  context: CanvasRenderingContext2D,
  timeline: Timeline,
  address: LiveAddress,
  project: Projection,
): void {
  const { frame } = timeline;
  const paint = (paths: Paths | undefined, color: string, dashes: number[]): void => {
    if (!paths) return;
    const [line, dot] = [new Path2D(), new Path2D()];
    for (const points of paths.linesOf(address, frame - STEPS_SHOWN, frame + STEPS_SHOWN)) {
      const part = new Path2D();
      for (const point of points.map(project)) if (point) part.lineTo(...point);
      line.addPath(part);
    }
    const now = paths.linesOf(address, frame, frame).at(-1)?.at(-1);
    const centre = now && project(now);
    if (centre) dot.arc(...centre, 4, 0, 2 * Math.PI);
    // The dark edge keeps it visible on any background.
    for (const [style, width] of [
      ['#000a', 4],
      [color, 2],
    ] as const) {
      Object.assign(context, { strokeStyle: style, fillStyle: style, lineWidth: width });
      context.setLineDash(dashes);
      context.stroke(line);
      context.setLineDash([]);
      context.stroke(dot);
      context.fill(dot);
    }
  };
  paint(timeline.oldPaths, PATH_COLORS.old, [6, 4]);
  paint(timeline.paths, PATH_COLORS.new, []);
}
