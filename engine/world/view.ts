import { compose, invert, transformPoint } from '../base/math/affine';
import { DEGREES_TO_RADIANS, tan } from '../base/math/deterministic';
import type { Quat, Vec2, Vec3 } from '../base/math/quaternion';

/** A part of the screen, from 0 to 1, with its origin at the bottom left. */
export interface ScreenRect {
  x: number;
  y: number;
  w: number;
  h: number;
}

export const FULL_SCREEN: ScreenRect = Object.freeze({ x: 0, y: 0, w: 1, h: 1 });

/** One look at the world, down the view's own -z. Drawing and every screen-to-world conversion start from this. */
export interface View {
  position: Vec3;
  rotation: Quat;
  /** The vertical field of view in degrees. Absent for an orthographic view. */
  fov?: number;
  /** Half of the visible height in world units, when orthographic. */
  halfHeight: number;
  /** Absent when it follows from the shape of the viewport. */
  halfWidth?: number;
  /** Distances in front of the view. An orthographic `near` may be negative. */
  near: number;
  far: number;
  /** Set when what it sees is drawn on whole pixels: the size of one in world units. */
  pixel?: number;
  /** In a view that is drawn: the id of the world and the entity of the camera that it is through. */
  camera?: { world: number; entity: number };
  viewport: ScreenRect;
  clearColor: boolean;
  clearDepth: boolean;
}

/** How a scene with no camera is seen: the design size, with its origin at the bottom left and z from -1 to 1. */
export function defaultView([width, height]: Vec2): View {
  return {
    position: [width / 2, height / 2, 0],
    rotation: [0, 0, 0, 1],
    halfWidth: width / 2,
    halfHeight: height / 2,
    near: -1,
    far: 1,
    viewport: FULL_SCREEN,
    clearColor: true,
    clearDepth: true,
  };
}

/** Half of the width and height that the view sees: everywhere if orthographic, else at a distance of 1. */
export function halfExtent(view: View, [width, height]: Vec2): Vec2 {
  const halfHeight = view.fov === undefined ? view.halfHeight : tan((view.fov / 2) * DEGREES_TO_RADIANS);
  return [view.halfWidth ?? (halfHeight * width * view.viewport.w) / (height * view.viewport.h), halfHeight];
}

const eyeMatrix = ({ position, rotation }: View): Float64Array => compose({ position, rotation, scale: [1, 1, 1] });

/** World to view space, as a column-major 4x4. */
export function viewMatrix(view: View): number[] {
  const { position: at, rotation } = view;
  // Scripts can keep this matrix, and a hash tells -0 from 0, so the short way must give the same bits as the long one.
  if (Object.is(rotation[0], 0) && Object.is(rotation[1], 0) && Object.is(rotation[2], 0))
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0 - at[0], 0 - at[1], 0 - at[2], 1];
  const m = invert(eyeMatrix(view)) ?? eyeMatrix(view);
  return [m[0], m[1], m[2], 0, m[3], m[4], m[5], 0, m[6], m[7], m[8], 0, m[9], m[10], m[11], 1];
}

/** View to clip space, as a column-major 4x4. */
export function projectionMatrix(view: View, screen: Vec2): number[] {
  const [x, y] = halfExtent(view, screen);
  const { near, far } = view;
  const depth = near - far;
  if (view.fov === undefined)
    return [1 / x, 0, 0, 0, 0, 1 / y, 0, 0, 0, 0, 2 / depth, 0, 0, 0, (far + near) / depth, 1];
  return [1 / x, 0, 0, 0, 0, 1 / y, 0, 0, 0, 0, (far + near) / depth, -1, 0, 0, (2 * far * near) / depth, 0];
}

/** In pixels from the top left of a screen of this size. Undefined for a point behind a perspective view. */
export function worldToScreen(view: View, screen: Vec2, point: Vec3): Vec2 | undefined {
  const [x, y, z] = transformPoint(invert(eyeMatrix(view)) ?? eyeMatrix(view), ...point);
  const distance = view.fov === undefined ? 1 : -z;
  if (distance <= 0) return undefined;
  const [halfWidth, halfHeight] = halfExtent(view, screen);
  const { viewport } = view;
  return [
    (viewport.x + (viewport.w * (x / (halfWidth * distance) + 1)) / 2) * screen[0],
    (1 - viewport.y - (viewport.h * (y / (halfHeight * distance) + 1)) / 2) * screen[1],
  ];
}

/** Where the sight line through a pixel meets the plane at `planeZ`. Undefined when it never does. */
export function screenToWorld(view: View, screen: Vec2, [screenX, screenY]: Vec2, planeZ = 0): Vec2 | undefined {
  const [halfWidth, halfHeight] = halfExtent(view, screen);
  const { viewport } = view;
  const x = (((screenX / screen[0] - viewport.x) / viewport.w) * 2 - 1) * halfWidth;
  const y = (((1 - screenY / screen[1] - viewport.y) / viewport.h) * 2 - 1) * halfHeight;
  const eye = eyeMatrix(view);
  const from = view.fov === undefined ? transformPoint(eye, x, y, 0) : view.position;
  const through = transformPoint(eye, x, y, -1);
  const along = (planeZ - from[2]) / (through[2] - from[2]);
  if (!Number.isFinite(along) || (view.fov !== undefined && along <= 0)) return undefined;
  return [from[0] + (through[0] - from[0]) * along, from[1] + (through[1] - from[1]) * along];
}
