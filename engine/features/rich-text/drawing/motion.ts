import type { Cell } from '../../../assets/text/typesetter';
import type { Vec2 } from '../../../base/math/quaternion';
import { mix32 } from '../../../base/math/random';

/** In radians. */
const PHASE_PER_CHARACTER = 0.6;

/** From -1 to 1. */
const noise = (index: number, jump: number): number => (mix32(mix32(index + 1) + jump) >>> 0) / 2 ** 31 - 1;

/** How far a cell is from its place. It follows from the world's time alone, so it rewinds with the game. */
export function displacementOf({ look: { wave, shake }, index }: Cell, time: number): Vec2 {
  const lift = wave ? Math.sin(time * wave.speed - index * PHASE_PER_CHARACTER) * wave.reach : 0;
  if (!shake) return [0, lift];
  const jump = Math.floor(time * shake.rate);
  // Letters lie close, so they go half as far sideways.
  return [(noise(2 * index, jump) * shake.reach) / 2, lift + noise(2 * index + 1, jump) * shake.reach];
}
