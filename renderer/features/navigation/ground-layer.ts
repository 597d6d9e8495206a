import type { Bounds } from '@diorama/engine/base/math/affine';
import { boundsAround, overlaps, widenedBy } from '@diorama/engine/base/math/bounds';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { Ground } from '@diorama/engine/features/navigation/ground';
import { costColor, NAVIGATION_COLORS } from '@diorama/engine/features/navigation/schema';
import { outlineOf, type Shape } from '@diorama/engine/features/navigation/shape';
import type { World } from '@diorama/engine/world/world';
import { Overlay } from '../../viewport/overlay';

/** More cells than this in view would take too long to read and paint. */
const MAX_CELLS = 100_000;

/** The costs and the blocked parts of one area, as an opaque picture of the viewport that is kept while nothing changes. */
export class GroundLayer {
  private readonly ground: Ground;
  private readonly canvas = document.createElement('canvas');
  private painted = '';
  private isShown = false;

  constructor(world: World) {
    this.ground = new Ground(world);
  }

  /** False when too much is in view to show. */
  paint(overlay: Overlay, outline: Vec2[], radius: number, opacity: number): boolean {
    const { context, viewpoint } = overlay;
    const { width, height } = context.canvas;
    const inputs = JSON.stringify([viewpoint.visible, width, height, outline, radius]);
    if (this.ground.update() || inputs !== this.painted) {
      // Setting the size also clears it.
      Object.assign(this.canvas, { width, height });
      const own = this.canvas.getContext('2d') as CanvasRenderingContext2D;
      own.setTransform(context.getTransform());
      this.isShown = this.repaint(new Overlay(own, viewpoint), outline, radius);
      this.painted = inputs;
    }
    context.save();
    context.resetTransform();
    context.globalAlpha = opacity;
    if (width * height > 0) context.drawImage(this.canvas, 0, 0);
    context.restore();
    return this.isShown;
  }

  private repaint(overlay: Overlay, outline: Vec2[], radius: number): boolean {
    const { context, viewpoint } = overlay;
    const [box, view] = [boundsAround(outline) as Bounds, viewpoint.visible];
    if (!overlaps(box, view)) return true;
    const [left, right] = [Math.max(box.left, view.left), Math.min(box.right, view.right)];
    const [bottom, top] = [Math.max(box.bottom, view.bottom), Math.min(box.top, view.top)];
    const area = widenedBy({ left, bottom, right, top }, radius);
    if (this.ground.cellCountIn(area) > MAX_CELLS) return false;
    const clip = new Path2D();
    overlay.trace(clip, outline);
    context.clip(clip);
    context.lineCap = 'round';
    const paint = (shape: Shape, margin: number, color: string): void => {
      const width = 2 * (shape.radius + margin) * viewpoint.zoom;
      const points = outlineOf(shape);
      // A line of no length has no caps, so the ends of a round shape get circles.
      if (shape.radius > 0) overlay.circle(points[0], shape.radius + margin, { fill: color });
      overlay.polygon(points, { fill: color, ...(width > 0 && { stroke: color, width }) });
    };
    const { zones, obstacles } = this.ground.patchAt(area);
    for (const zone of zones.sort((a, b) => a.cost - b.cost)) paint(zone, 0, costColor(zone.cost));
    for (const obstacle of obstacles) paint(obstacle, radius, NAVIGATION_COLORS.blocked);
    return true;
  }
}
