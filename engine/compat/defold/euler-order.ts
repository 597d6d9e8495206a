import { type Quat, quatFromRotation, quatToEuler, type Vec3 } from '../../base/math/quaternion';
import type { Game } from '../../world/game';
import { followsDefold } from './rules';

/** The order in which three angles turn a thing. Files always have ours, `xyz`. */
export type EulerOrder = 'xyz' | 'xzy';

export const eulerOrderOf = (game: Game): EulerOrder => (followsDefold(game, 'anglesTurnAboutYLast') ? 'xzy' : 'xyz');

/** Swapping y and z changes one order into the other. It mirrors space, so every turn is also reversed. */
const mirrored = ([x, y, z]: readonly number[]): Vec3 => [0 - x, 0 - z, 0 - y];
const mirroredQuat = (quat: Quat): Quat => [...mirrored(quat), quat[3]];
const isAboutZ = ([x, y]: readonly number[]): boolean => x === 0 && y === 0;

/** From degrees about x, y and z. */
export function quatOfAngles(angles: Vec3, order: EulerOrder = 'xyz'): Quat {
  return order === 'xyz' || isAboutZ(angles)
    ? quatFromRotation(angles)
    : mirroredQuat(quatFromRotation(mirrored(angles)));
}

/** A turn about z alone stays one, although an order's middle angle otherwise lies within 90 degrees of 0. */
export function anglesOfQuat(quat: Quat, order: EulerOrder = 'xyz'): Vec3 {
  return order === 'xyz' || isAboutZ(quat) ? quatToEuler(quat) : mirrored(quatToEuler(mirroredQuat(quat)));
}
