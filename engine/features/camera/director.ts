import type { Quat } from '../../base/math/quaternion';
import { clamp, TIME_TOLERANCE } from '../../base/math/scalar';
import { type Entity, NO_ENTITY } from '../../world/entity';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import { cameraType } from './schema';
import { type ActiveShake, DEFAULT_SHAKE, type ShakeOptions } from './shake';
import { blendShots, type Camera, type CameraPOV, type Shot, shotOf } from './shot';

export const BlendCurve = { Linear: 0, EaseIn: 1, EaseOut: 2, EaseInOut: 3 } as const;

/** Read it freely; change it through `setViewTarget` and `shakeCamera`. */
export interface CameraDirectorState {
  /** The committed camera's entity, or -1 to go by priority. */
  target: Entity;
  blending: boolean;
  duration: number;
  curve: number;
  /** The main view as of the last step, without shake. */
  currentMain: CameraPOV | null;
  shakes: ActiveShake[];
  hasPending: boolean;
  pendingTarget: Entity;
  pendingTime: number;
  pendingCurve: number;
  /** Where the blend began. It outlasts `blending` by a step, during which the blend's end is still being drawn. */
  from: CameraPOV | null;
  startTime: number;
  shakeSeq: number;
  currentTilt: Quat;
  fromTilt: Quat;
}

export const CameraDirector: ResourceType<CameraDirectorState> = {
  name: 'cameraDirector',
  create: () => ({
    target: NO_ENTITY,
    blending: false,
    duration: 0,
    curve: BlendCurve.EaseInOut,
    currentMain: null,
    shakes: [],
    hasPending: false,
    pendingTarget: NO_ENTITY,
    pendingTime: 0,
    pendingCurve: BlendCurve.EaseInOut,
    from: null,
    startTime: 0,
    shakeSeq: 0,
    currentTilt: [0, 0, 0, 1],
    fromTilt: [0, 0, 0, 1],
  }),
};

/** The director itself, its world, or an app that holds the world. */
export type DirectorHolder = CameraDirectorState | World | { world: World };

function directorIn(holder: DirectorHolder): CameraDirectorState {
  if ('shakes' in holder) return holder;
  return ('world' in holder ? holder.world : holder).resource(CameraDirector);
}

/** For reading only: unlike `world.resource`, it adds nothing to the world's state. */
export function peekDirector(world: World): Readonly<CameraDirectorState> {
  return (world.state.resources.get(CameraDirector.name) as CameraDirectorState | undefined) ?? CameraDirector.create();
}

function requireFinite(call: string, values: Record<string, number>): void {
  for (const [name, value] of Object.entries(values))
    if (!Number.isFinite(value)) throw new Error(`${call} needs a finite number for ${name}, not ${value}.`);
}

/** Hands the view to a camera's entity, or with -1 back to priority: a cut, or a blend over `time` seconds. */
export function setViewTarget(
  holder: DirectorHolder,
  target: Entity,
  options: { time?: number; curve?: number } = {},
): void {
  const { time = 0, curve = BlendCurve.EaseInOut } = options;
  requireFinite('setViewTarget', { target, time });
  if (!Object.values<number>(BlendCurve).includes(curve))
    throw new Error(`setViewTarget has no curve ${curve}. Use one of BlendCurve.`);
  Object.assign(directorIn(holder), {
    hasPending: true,
    pendingTarget: target,
    pendingTime: time,
    pendingCurve: curve,
  });
}

/** Adds a dying shake to the drawn view. No transform changes. */
export function shakeCamera(holder: DirectorHolder, options: Partial<ShakeOptions> = {}): void {
  const {
    amplitude = DEFAULT_SHAKE.amplitude,
    rotation = DEFAULT_SHAKE.rotation,
    frequency = DEFAULT_SHAKE.frequency,
    duration = DEFAULT_SHAKE.duration,
  } = options;
  const shake = { amplitude, rotation, frequency, duration };
  requireFinite('shakeCamera', shake);
  const director = directorIn(holder);
  if (duration > 0) director.shakes.push({ ...shake, elapsed: 0, seed: ++director.shakeSeq });
}

function ease(curve: number, t: number): number {
  if (curve === BlendCurve.EaseIn) return t * t;
  if (curve === BlendCurve.EaseOut) return t * (2 - t);
  if (curve === BlendCurve.EaseInOut) return t < 0.5 ? 2 * t * t : 1 - 2 * (1 - t) * (1 - t);
  return t;
}

/** From 0 to 1, before easing; 1 when there is no blend. */
export function blendProgress({ from, startTime, duration }: Readonly<CameraDirectorState>, time: number): number {
  return from && time - startTime < duration - TIME_TOLERANCE ? clamp((time - startTime) / duration, 0, 1) : 1;
}

export const isFullScreen = ({ data: { viewport } }: Camera): boolean =>
  viewport.x <= 0 && viewport.y <= 0 && viewport.w >= 1 && viewport.h >= 1;

export const enabledCameras = (world: World): Camera[] =>
  (world.components.all(cameraType) as Camera[]).filter(({ enabled }) => enabled);

/** The target if it has a camera; else the active one of highest priority, full-screen ones first. */
export function mainCamera(world: World, target: Entity): Camera | undefined {
  const cameras = enabledCameras(world);
  const ranked = cameras.filter(({ data }) => data.isActive).sort((a, b) => b.data.priority - a.data.priority);
  return cameras.find(({ entity }) => entity === target) ?? ranked.find(isFullScreen) ?? ranked[0];
}

/** The main view at `alpha` of the way through the last step, without shake. */
export function mainShot(world: World, camera: Camera, alpha: number): Shot {
  const director = peekDirector(world);
  const shot = shotOf(world, camera, alpha);
  const progress = blendProgress(director, world.state.time - (1 - alpha) * world.state.dt);
  if (!director.from || progress === 1) return shot;
  return blendShots({ pov: director.from, tilt: director.fromTilt }, shot, ease(director.curve, progress));
}

export function stepDirector(world: World, dt: number): void {
  const director = world.resource(CameraDirector);
  if (!director.blending) director.from = null;
  if (director.hasPending) {
    director.hasPending = false;
    director.target = director.pendingTarget;
    director.duration = Math.max(0, director.pendingTime);
    director.curve = director.pendingCurve;
    director.from = director.duration > 0 ? director.currentMain : null;
    director.fromTilt = director.currentTilt;
    // `currentMain` is the view of one step ago.
    director.startTime = world.state.time - dt;
  }
  const camera = mainCamera(world, director.target);
  if (camera?.entity !== director.target) director.target = NO_ENTITY;
  if (!camera) director.from = null;
  director.blending = blendProgress(director, world.state.time) < 1;
  const shot = camera && mainShot(world, camera, 1);
  director.currentMain = shot?.pov ?? null;
  director.currentTilt = shot?.tilt ?? [0, 0, 0, 1];
  for (const shake of director.shakes) shake.elapsed += camera ? world.dtOf(camera.entity) : dt;
  director.shakes = director.shakes.filter(({ elapsed, duration }) => elapsed < duration - TIME_TOLERANCE);
}
