import { sin } from '../../base/math/deterministic';
import type { Vec3 } from '../../base/math/quaternion';
import { mix32 } from '../../base/math/random';

export type ShakeOptions = {
  /** The greatest offset, in world units. */
  amplitude: number;
  /** The greatest turn, in radians. */
  rotation: number;
  /** Swings a second. */
  frequency: number;
  /** Seconds until it has died away. */
  duration: number;
};

export type ActiveShake = ShakeOptions & { elapsed: number; seed: number };

export const DEFAULT_SHAKE: Readonly<ShakeOptions> = { amplitude: 12, rotation: 0, frequency: 22, duration: 0.4 };

/** From -1 to 1. Two waves out of tune, so that the path never repeats. */
function wobble(cycles: number, seed: number): number {
  const phase = (salt: number): number => mix32(seed + salt) / 0x100000000;
  return 0.7 * sin(2 * Math.PI * (cycles + phase(0))) + 0.3 * sin(2 * Math.PI * (0.618 * cycles + phase(1)));
}

/** The sum of the shakes as x, y and radians, `ago` seconds before the last step. */
export function shakeOffset(shakes: readonly ActiveShake[], ago = 0): Vec3 {
  const offset: Vec3 = [0, 0, 0];
  for (const { amplitude, rotation, frequency, duration, elapsed, seed } of shakes) {
    const time = Math.max(0, elapsed - ago);
    const strength = Math.max(0, 1 - time / duration);
    [amplitude, amplitude, rotation].forEach((peak, axis) => {
      offset[axis] += peak * strength * wobble(time * frequency, seed * 8 + axis * 2);
    });
  }
  return offset;
}
