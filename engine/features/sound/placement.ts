import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { clamp } from '../../base/math/scalar';
import type { Game } from '../../world/game';
import { VISIBLE_BOUNDS } from '../../world/services';
import type { World } from '../../world/world';
import { SOUND, type SoundState, type Voice } from './voices';

/** Of a full pan. Sound that is wholly in one ear is tiring, and lost to someone with one earphone. */
const WIDEST_PAN = 0.8;

/** Notes where the objects of a world's spatial voices are. A voice that outlives its object stays there. */
export function followOwners(world: World): void {
  const state = world.game.state.resources.get(SOUND.name) as SoundState | undefined;
  for (const voice of state?.voices ?? []) {
    const { owner, source } = voice;
    if (source.spatial && owner.world === world.id && world.isAlive(owner.entity))
      voice.at = world.transforms.worldPosition(owner.entity).slice(0, 2) as Vec2;
  }
}

/** What a voice's place makes of it: a factor on its gain, and an amount to add to its pan. It changes nothing. */
export function placementOf(game: Game, { at, source }: Voice): { gain: number; pan: number } {
  if (!at || !source.spatial) return { gain: 1, pan: 0 };
  const boundsOf = game.services.find(VISIBLE_BOUNDS);
  const [width, height] = game.bundle.settings.designSize;
  // As in drawing, the newest world that has a camera decides.
  const seen = game.worlds.flatMap((world) => (world.state.enabled && boundsOf?.(world)) || []).at(-1);
  const { left, right, bottom, top } = seen ?? { left: 0, right: width, bottom: 0, top: height };
  const [x, y] = [at[0] - (left + right) / 2, at[1] - (bottom + top) / 2];
  const { minDistance: min, maxDistance: max } = source;
  const distance = hypot(x, y);
  const nearness = distance <= min ? 1 : clamp((max - distance) / (max - min), 0, 1);
  // Ears hear in proportions, so a straight line would seem to drop all at once at the end.
  return { gain: nearness * nearness, pan: WIDEST_PAN * clamp((2 * x) / (right - left), -1, 1) };
}
