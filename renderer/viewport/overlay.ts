import type { Bounds } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import type { Viewpoint } from './viewpoint';

/** The viewport shows the game's own background in both themes, so these do not follow the theme. */
export const GIZMO_COLORS = {
  selection: '#ffb454',
  hover: '#ffffffb0',
  x: '#ff6b6b',
  y: '#6fdc6f',
  free: '#f4f5fa',
  turn: '#62a8ff',
  active: '#ffe066',
  shadow: '#0b0c12cc',
};

/** CSS pixels. */
export const MARKER_RADIUS = 11;
/** A small sprite beneath a marker shows through. */
const MARKER_FILL = '#0e101759';

export interface Style {
  stroke?: string;
  fill?: string;
  /** CSS pixels. */
  width?: number;
  dash?: number[];
  isOpen?: boolean;
}

export function cornersOf({ left, bottom, right, top }: Bounds): Vec2[] {
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

/** Draws gizmos over the scene. Points are in world space unless a name says screen; sizes are CSS pixels. */
export class Overlay {
  readonly context: CanvasRenderingContext2D;
  readonly viewpoint: Viewpoint;

  constructor(context: CanvasRenderingContext2D, viewpoint: Viewpoint) {
    this.context = context;
    this.viewpoint = viewpoint;
  }

  polygon(points: readonly Vec2[], style: Style): void {
    this.screenPolygon(
      points.map((point) => this.viewpoint.toScreen(point)),
      style,
    );
  }

  /** Adds a closed polygon to a path, for painting many at once. */
  trace(path: Path2D, points: readonly Vec2[]): void {
    const corners = points.map((point) => this.viewpoint.toScreen(point));
    path.moveTo(...corners[0]);
    // Closing a path takes time for all that it already holds, so the outline goes round to its second corner instead.
    for (let i = 1; i <= corners.length + 1; i++) path.lineTo(...corners[i % corners.length]);
  }

  line(from: Vec2, to: Vec2, style: Style): void {
    this.polygon([from, to], { ...style, isOpen: true });
  }

  /** `radius` is in world units. */
  circle(center: Vec2, radius: number, style: Style): void {
    this.screenCircle(this.viewpoint.toScreen(center), radius * this.viewpoint.zoom, style);
  }

  screenPolygon(points: readonly Vec2[], style: Style): void {
    const path = new Path2D();
    for (const [x, y] of points) path.lineTo(x, y);
    if (!style.isOpen) path.closePath();
    this.paint(path, style);
  }

  screenCircle([x, y]: Vec2, radius: number, style: Style): void {
    const path = new Path2D();
    path.arc(x, y, Math.abs(radius), 0, 2 * Math.PI);
    this.paint(path, style);
  }

  /** A small label whose bottom left corner is at the point. */
  screenText([x, y]: Vec2, text: string, color = GIZMO_COLORS.free): void {
    const { context } = this;
    const plate = new Path2D();
    plate.roundRect(x, y - 18, this.plateWidth(text), 18, 4);
    this.paint(plate, { fill: GIZMO_COLORS.shadow });
    context.fillStyle = color;
    context.fillText(text, x + 6, y - 5);
  }

  /** In CSS pixels, of what `screenText` draws. It sets the font for that too. */
  plateWidth(text: string): number {
    this.context.font = '500 11px "Inter Variable", sans-serif';
    return this.context.measureText(text).width + 12;
  }

  /** A round badge with an icon, given as SVG path data on a 24 by 24 grid. */
  marker(point: Vec2, icon: string, color: string): void {
    const { context } = this;
    const [x, y] = this.viewpoint.toScreen(point);
    this.screenCircle([x, y], MARKER_RADIUS, { fill: MARKER_FILL, stroke: color, width: 1 });
    context.save();
    context.translate(x - 6.6, y - 6.6);
    context.scale(0.55, 0.55);
    this.paint(new Path2D(icon), { stroke: color, width: 2.2 });
    context.restore();
  }

  paint(path: Path2D, { fill, stroke, width = 1.25, dash = [] }: Style): void {
    const { context } = this;
    if (fill) {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (!stroke) return;
    context.strokeStyle = stroke;
    context.lineWidth = width;
    context.lineJoin = 'round';
    context.setLineDash(dash);
    context.stroke(path);
  }
}
