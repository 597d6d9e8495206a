import type { Settings } from '../document/schema/settings';
import { type Bundle, emptyBundle } from '../world/bundle';
import { Player } from './player';

const SCENE = '/warm-up.scene.json';

/**
 * Starts, draws and drops an empty game. The next one in this page then finds the WebAssembly compiled, the engine's
 * code run once, and the sound and graphics devices open.
 */
export async function warmUp(features: string[], settings: Settings): Promise<void> {
  const bundle: Bundle = {
    ...emptyBundle({ ...settings, globalScenes: [] }, SCENE),
    features,
    scenes: { [SCENE]: { objects: [] } },
  };
  const player = new Player(bundle, () => Promise.reject(new Error('It has no assets.')));
  await player.start(0);
  player.step();
  player.dispose();
}
