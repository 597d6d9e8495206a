import type { Bounds } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';
import { FULL_SCREEN, type View } from '@diorama/engine/world/view';

const MIN_ZOOM = 0.005;
const MAX_ZOOM = 64;
/** Of the viewport, what framing fills. */
const FRAMED_SHARE = 0.88;
/** The editor sees every z that a game plausibly uses. */
const DEPTH = 1e5;

/** Where the editor looks. It lives outside the scene, so no camera in the game ever moves it. */
export class Viewpoint {
  /** The world point in the middle. */
  x = 0;
  y = 0;
  /** CSS pixels to a world unit. */
  zoom = 1;
  /** In CSS pixels. */
  size: Vec2 = [0, 0];

  get view(): View {
    const [width, height] = this.size.map((side) => side / 2 / this.zoom);
    // Close up it sees less deep, which keeps the faces of a small model apart.
    const depth = DEPTH / clamp(this.zoom, 1, 10);
    const base = { near: -depth, far: depth, viewport: FULL_SCREEN, clearColor: true, clearDepth: true };
    return { position: [this.x, this.y, 0], rotation: [0, 0, 0, 1], halfWidth: width, halfHeight: height, ...base };
  }

  get visible(): Bounds {
    const [[left, top], [right, bottom]] = [this.toWorld([0, 0]), this.toWorld(this.size)];
    return { left, bottom, right, top };
  }

  /** To CSS pixels from the top left of the viewport. */
  toScreen([x, y]: Vec2): Vec2 {
    return [(x - this.x) * this.zoom + this.size[0] / 2, (this.y - y) * this.zoom + this.size[1] / 2];
  }

  toWorld([x, y]: Vec2): Vec2 {
    return [this.x + (x - this.size[0] / 2) / this.zoom, this.y - (y - this.size[1] / 2) / this.zoom];
  }

  /** Moves the view so that a world point lies under a screen point. */
  pin(worldPoint: Vec2, screenPoint: Vec2): void {
    const [x, y] = this.toWorld(screenPoint);
    this.x += worldPoint[0] - x;
    this.y += worldPoint[1] - y;
  }

  zoomAt(screenPoint: Vec2, factor: number): void {
    const worldPoint = this.toWorld(screenPoint);
    this.zoom = clamp(this.zoom * factor, MIN_ZOOM, MAX_ZOOM);
    this.pin(worldPoint, screenPoint);
  }

  /** With `isWhole`, a world unit takes a whole number of device pixels, if it can take one. */
  frame({ left, bottom, right, top }: Bounds, maxZoom: number, isWhole = false): void {
    this.x = (left + right) / 2;
    this.y = (bottom + top) / 2;
    const fit = Math.min(this.size[0] / (right - left), this.size[1] / (top - bottom));
    // Rounding down leaves a margin of its own.
    const whole = isWhole ? Math.floor(Math.min(fit, maxZoom) * devicePixelRatio) / devicePixelRatio : 0;
    this.zoom = clamp(whole || Math.min(FRAMED_SHARE * fit, maxZoom), MIN_ZOOM, MAX_ZOOM);
  }
}
