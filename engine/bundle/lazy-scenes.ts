import type { BakedScene } from '../world/bundle';

/**
 * Scenes that are unpacked when they are first used, and can be forgotten again once nothing holds them. So a game of
 * many levels starts as quickly as one of a few. `textOf` gives a scene's JSON.
 */
export function lazyScenes(paths: readonly string[], textOf: (path: string) => string): Record<string, BakedScene> {
  const scenes: Record<string, BakedScene> = {};
  for (const path of paths) {
    let unpacked: WeakRef<BakedScene> | undefined;
    const get = (): BakedScene => {
      const known = unpacked?.deref();
      if (known) return known;
      const scene: BakedScene = JSON.parse(textOf(path));
      unpacked = new WeakRef(scene);
      return scene;
    };
    Object.defineProperty(scenes, path, { get, enumerable: true, configurable: true });
  }
  return scenes;
}
