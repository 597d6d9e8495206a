import { decompose, determinant, identity } from '../../base/math/affine';
import { atan2, cos, sin } from '../../base/math/deterministic';
import { multiplyQuats, type Quat, type Vec2 } from '../../base/math/quaternion';
import { lerp } from '../../base/math/scalar';
import type { Component } from '../../world/component';
import { type Entity, indexOf } from '../../world/entity';
import { halfExtent, type View } from '../../world/view';
import type { World } from '../../world/world';
import { type Fit, fitOf, fittedHalfHeight } from './fit';
import { type CameraData, ClearFlags, ProjectionType } from './schema';

/** Its state is its `orthoSize` and `fov` at the last two steps, so that a zoom draws smoothly between them. */
export type Camera = Component<CameraData, { before: Vec2; after: Vec2 } | undefined>;

/** A snapshot of a camera's view as it was authored: no fit, no shake. */
export type CameraPOV = {
  entity: Entity;
  isActive: boolean;
  x: number;
  y: number;
  z: number;
  /** Radians about z. */
  rotation: number;
  projection: number;
  orthoSize: number;
  fov: number;
  near: number;
  far: number;
  /** `z` and `w` are the width and height. */
  viewport: { x: number; y: number; z: number; w: number };
  clearFlags: number;
  priority: number;
  pixelPerfect: boolean;
};

/** A point of view, with the turn out of the plane that comes before its `rotation`. */
export interface Shot {
  pov: CameraPOV;
  tilt: Quat;
  /** Width over height, where that does not follow the viewport. */
  aspect?: number;
}

const aboutZ = (radians: number): Quat => [0, 0, sin(radians / 2), cos(radians / 2)];

/** What `sizing` multiplies the visible height by, on the screen of the moment. */
export function sizingFactor({ game }: World, { sizing }: CameraData): number {
  if (sizing === 'height') return 1;
  const [across, up] = [0, 1].map((axis) => game.state.input.screen[axis] / game.bundle.settings.designSize[axis]);
  return sizing === 'pixels' ? up : up / (sizing === 'fit' ? Math.min(across, up) : Math.max(across, up));
}

/** `alpha` is how far through the last step. The scale of the camera's object has no effect. */
export function shotOf(world: World, camera: Component<CameraData>, alpha = 1): Shot {
  const { entity, data, state } = camera as Camera;
  const m = identity();
  world.transforms.flush();
  world.transforms.interpolate(indexOf(entity), alpha, m);
  // A parent that faces left by a negative x scale must not turn the view upside down.
  const { position, rotation: turn } = decompose(m, determinant(m) < 0 && m[0] < m[4]);
  const rotation = 2 * (turn[3] < 0 ? atan2(-turn[2], -turn[3]) : atan2(turn[2], turn[3])) + 0;
  const lens = (now: number, i: 0 | 1): number => (state && alpha < 1 ? lerp(state.before[i], now, alpha) : now);
  const { x, y, w, h } = data.viewport;
  const { pixelArt, smoothScrolling } = world.game.bundle.settings;
  const pov: CameraPOV = {
    entity,
    isActive: data.isActive,
    x: position[0],
    y: position[1],
    z: position[2],
    rotation,
    projection: data.projectionType,
    orthoSize: lens(data.orthoSize, 0) * sizingFactor(world, data),
    fov: lens(data.fov, 1),
    near: data.nearPlane,
    far: data.farPlane,
    viewport: { x, y, z: w, w: h },
    clearFlags: data.clearFlags,
    priority: data.priority,
    pixelPerfect: pixelArt ? !smoothScrolling : data.pixelPerfect,
  };
  const tilt: Quat = turn[0] === 0 && turn[1] === 0 ? [0, 0, 0, 1] : multiplyQuats(aboutZ(-rotation), turn);
  return { pov, tilt, ...(data.fixedAspect && data.aspectRatio > 0 && { aspect: data.aspectRatio }) };
}

export function blendShots(from: Shot, to: Shot, fraction: number): Shot {
  const { projection, pixelPerfect } = (fraction < 0.5 ? from : to).pov;
  const pov = { ...to.pov, projection, pixelPerfect };
  for (const name of ['x', 'y', 'z', 'orthoSize', 'fov', 'near', 'far'] as const)
    pov[name] = lerp(from.pov[name], to.pov[name], fraction);
  const turn = to.pov.rotation - from.pov.rotation;
  pov.rotation = from.pov.rotation + (turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI))) * fraction;
  const sign = from.tilt.reduce((dot, part, i) => dot + part * to.tilt[i], 0) < 0 ? -1 : 1;
  const tilt = from.tilt.map((part, i) => lerp(part, sign * to.tilt[i], fraction));
  const length = Math.sqrt(tilt.reduce((sum, part) => sum + part * part, 0));
  return { ...(fraction < 0.5 ? from : to), pov, tilt: tilt.map((part) => part / length) as Quat };
}

/** `screen` is the size of the whole screen in pixels. */
export function viewOfShot({ pov, tilt, aspect }: Shot, fit: Fit | undefined, screen: Vec2): View {
  const viewport = { x: pov.viewport.x, y: pov.viewport.y, w: pov.viewport.z, h: pov.viewport.w };
  const [width, height] = [screen[0] * viewport.w, screen[1] * viewport.h];
  const isPerspective = pov.projection === ProjectionType.Perspective;
  const view: View = {
    position: [pov.x, pov.y, pov.z],
    rotation: multiplyQuats(aboutZ(pov.rotation), tilt),
    ...(isPerspective && { fov: pov.fov }),
    halfHeight: fit ? fittedHalfHeight(fit, width / height) : pov.orthoSize,
    near: isPerspective ? pov.near : -pov.far,
    far: pov.far,
    viewport,
    clearColor: (pov.clearFlags & ClearFlags.Color) !== 0,
    clearDepth: (pov.clearFlags & ClearFlags.Depth) !== 0,
  };
  if (isPerspective && aspect) view.halfWidth = aspect * halfExtent(view, screen)[1];
  if (pov.pixelPerfect && !isPerspective) {
    // The edges are snapped, not the centre, which lies inside a pixel when a side is odd.
    const pixel = (2 * view.halfHeight) / height;
    halfExtent(view, screen).forEach((half, axis) => {
      view.position[axis] = Math.round((view.position[axis] - half) / pixel) * pixel + half;
    });
  }
  return view;
}

/** What one camera sees on a screen of this size, with the fit applied. It needs no director, and changes nothing. */
export function viewOfCamera(world: World, camera: Component<CameraData>, screen: Vec2): View {
  return viewOfShot(shotOf(world, camera), fitOf(world), screen);
}
