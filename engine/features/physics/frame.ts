import { AFFINE_LENGTH, invert } from '../../base/math/affine';
import { atan2, RADIANS_TO_DEGREES } from '../../base/math/deterministic';
import type { Vec2, Vec3 } from '../../base/math/quaternion';
import { rotated } from '../../base/math/vec2';
import { followsDefold } from '../../compat/defold/rules';
import { type Entity, indexOf, NO_ENTITY } from '../../world/entity';
import type { World } from '../../world/world';

/** An object's flat world transform, split into what a rigid body can hold and what its shapes must. */
export interface Frame {
  position: Vec2;
  /** Radians. */
  angle: number;
  /** Before the turn, x becomes `a x + b y` and y becomes `c y`. */
  stretch: Vec3;
}

/** -1 when x scales mirror the object. A character that turns to face left keeps its angle; its shapes flip. */
function facingOf(world: World, entity: Entity): number {
  let sign = 1;
  for (let at = entity; at !== NO_ENTITY; at = world.parentOf(at)) if (world.transforms.scale(at)[0] < 0) sign = -sign;
  return sign;
}

/** Of a world matrix: the x and y of its x axis, its y axis and its origin. */
export function flatMatrix({ transforms }: World, entity: Entity, out: number[] = []): number[] {
  transforms.flush();
  const { matrices, origins } = transforms;
  const index = indexOf(entity);
  const at = index * AFFINE_LENGTH;
  out[0] = matrices[at];
  out[1] = matrices[at + 1];
  out[2] = matrices[at + 3];
  out[3] = matrices[at + 4];
  out[4] = origins[index * 3];
  out[5] = origins[index * 3 + 1];
  return out;
}

const scratch: number[] = [];

export function hasFlatMatrix(world: World, entity: Entity, flat: readonly number[]): boolean {
  const current = flatMatrix(world, entity, scratch);
  for (let i = 0; i < current.length; i++) if (flat[i] !== current[i]) return false;
  return true;
}

export function frameOf(world: World, entity: Entity): Frame {
  const [a, b, c, d, x, y] = flatMatrix(world, entity);
  const length = facingOf(world, entity) * Math.sqrt(a * a + b * b);
  const [cosine, sine] = length === 0 ? [1, 0] : [a / length, b / length];
  const height = d * cosine - c * sine;
  const least = Math.min(Math.abs(length), Math.abs(height));
  return {
    position: [x, y],
    angle: atan2(sine, cosine),
    stretch: followsDefold(world.game, 'shapesScaleEvenly')
      ? [length < 0 ? -least : least, 0, height < 0 ? -least : least]
      : [length, c * cosine + d * sine, height],
  };
}

export const stretched = ([a, b, c]: Frame['stretch'], [x, y]: Vec2): Vec2 => [a * x + b * y, c * y];

/** Turns the object so that `frameOf` gives this angle, whatever its parents do. */
export function setWorldAngle(world: World, entity: Entity, radians: number): void {
  const { transforms } = world;
  const parent = world.parentOf(entity);
  let local = radians;
  if (parent !== NO_ENTITY) {
    const inverse = invert(transforms.worldMatrix(parent));
    if (!inverse) return;
    const [x, y] = rotated([facingOf(world, parent), 0], radians);
    local = atan2(inverse[1] * x + inverse[4] * y, inverse[0] * x + inverse[3] * y);
  }
  transforms.setAngle(entity, local * RADIANS_TO_DEGREES);
}
