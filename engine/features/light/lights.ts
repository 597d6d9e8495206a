import { type Affine, identity, multiply } from '../../base/math/affine';
import { DEGREES_TO_RADIANS } from '../../base/math/deterministic';
import type { Vec3 } from '../../base/math/quaternion';
import { type Entity, indexOf } from '../../world/entity';
import type { ServiceKey } from '../../world/services';
import type { World } from '../../world/world';
import { type LightData, lightType } from './schema';

/** The most that a shader is given, and the most that the built-in ones take. */
const MAX_LIGHTS = 64;
const BUILT_IN_LIGHTS = 32;
/** A shader knows each by its index. */
const KINDS = ['directional', 'point', 'spot'];

export interface Beam {
  position: Vec3;
  /** Of length 1. */
  direction: Vec3;
  /** In world units. */
  range: number;
}

export function beamOf({ range }: LightData, m: Affine): Beam {
  const sizes = [0, 3, 6].map((at) => Math.hypot(m[at], m[at + 1], m[at + 2]));
  const direction = sizes[2] > 0 ? [6, 7, 8].map((at) => 0 - m[at] / sizes[2]) : [0, 0, -1];
  return { position: [m[9], m[10], m[11]], direction: direction as Vec3, range: range * Math.min(...sizes) };
}

export interface ShownLight extends Beam {
  data: LightData;
  world: World;
  entity: Entity;
}

/** How far from `eye` the nearest point is that a light reaches. */
export const gapOf = ({ position, range, data }: ShownLight, eye: Vec3): number =>
  data.lightType === 'directional'
    ? -Number.MAX_VALUE
    : Math.hypot(...position.map((part, i) => part - eye[i])) - range;

/** The lights that shaders get, by their index there. When there are too many, those that reach nearest to `eye` come first. */
export function shownLights(worlds: readonly World[], alpha: number, eye: Vec3): ShownLight[] {
  const lights: ShownLight[] = [];
  const placed = identity();
  for (const world of worlds) {
    world.transforms.flush();
    for (const { data, enabled, entity, matrix } of world.components.all(lightType)) {
      if (!enabled || data.lightType === 'ambient') continue;
      world.transforms.interpolate(indexOf(entity), alpha, placed);
      lights.push({ ...beamOf(data, matrix ? multiply(placed, matrix) : placed), data, world, entity });
    }
  }
  if (lights.length > BUILT_IN_LIGHTS) lights.sort((a, b) => gapOf(a, eye) - gapOf(b, eye)).splice(MAX_LIGHTS);
  return lights;
}

/** The editor provides it, to draw a dark scene at full brightness. */
export const IS_LIGHTING_OFF: ServiceKey<boolean> = { name: 'is lighting off' };

/** The lights of some worlds as uniforms, by name. */
export function lightUniforms(worlds: readonly World[], alpha: number, eye: Vec3): Record<string, number | number[]> {
  const ambient = [0, 0, 0];
  const all = worlds.flatMap((world) => world.components.all(lightType));
  for (const { data, enabled } of all)
    if (enabled && data.lightType === 'ambient')
      for (let i = 0; i < 3; i++) ambient[i] += data.color[i] * data.intensity;
  const lights = shownLights(worlds, alpha, eye);
  const uniforms: Record<string, number | number[]> = {
    has_lights: Number(all.length > 0),
    light_info: [...ambient, lights.length],
  };
  for (const [i, { position, direction, range, data }] of lights.entries()) {
    const cones = [Math.min(data.innerConeAngle, data.outerConeAngle), data.outerConeAngle];
    uniforms[`lights[${i}].position`] = [...position, 1];
    uniforms[`lights[${i}].color`] = data.color;
    uniforms[`lights[${i}].direction_range`] = [...direction, range];
    uniforms[`lights[${i}].params`] = [
      KINDS.indexOf(data.lightType),
      data.intensity,
      ...cones.map((angle) => angle * DEGREES_TO_RADIANS),
    ];
  }
  return uniforms;
}
