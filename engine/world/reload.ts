import { jsonEqual, own } from '../base/json';
import { type Bundle, mergeRecords } from './bundle';
import type { BundleChanges } from './feature';
import type { Game } from './game';

function changedPaths<T>(before: Record<string, T>, after: Record<string, T>, same: (a: T, b: T) => boolean): string[] {
  return Object.keys(after).filter((path) => {
    const old = own(before, path);
    return old === undefined || !same(old, after[path]);
  });
}

/** `before` itself when nothing is new, since a game can have thousands of files. */
function updated<T>(before: Record<string, T>, after: Record<string, T>): Record<string, T> {
  return changedPaths(before, after, Object.is).length > 0 ? { ...before, ...after } : before;
}

export const changedAssets = (previous: Bundle, next: Bundle): string[] =>
  changedPaths(previous.manifest, next.manifest, (a, b) => a.hash === b.hash);

/**
 * Swaps edited files into a running game. Objects that exist stay as they are, unless a feature updates them; what is
 * spawned or loaded from now on is new. Returns what changed, or undefined when the game must be started again.
 */
export function reloadGame(game: Game, next: Bundle): BundleChanges | undefined {
  const previous = game.bundle;
  const lacking = next.features.filter((name) => !previous.features.includes(name));
  if (lacking.length > 0 || game.state.halted) {
    const reason = game.state.halted ? 'The game has stopped' : `The game now needs ${lacking.join(' and ')}`;
    game.problems.emit({
      severity: 'warning',
      file: previous.scene,
      message: `${reason}, so play it again to see the changes.`,
    });
    return undefined;
  }
  const changes = {
    previous,
    texts: changedPaths(previous.texts, next.texts, jsonEqual),
    data: changedPaths(previous.data, next.data, jsonEqual),
    assets: changedAssets(previous, next),
  };
  const stale = new Set(changes.assets);
  const kept = Object.entries(previous.assets).filter(([path]) => !stale.has(path));
  // What is no longer referred to may still be in use by the objects that exist.
  game.bundle = {
    ...previous,
    scenes: previous.scenes === next.scenes ? next.scenes : mergeRecords(previous.scenes, next.scenes),
    data: { ...previous.data, ...next.data },
    texts: { ...previous.texts, ...next.texts },
    manifest: updated(previous.manifest, next.manifest),
    uses: updated(previous.uses, next.uses),
    assets: { ...Object.fromEntries(kept), ...next.assets },
    declaredTypes: { ...previous.declaredTypes, ...next.declaredTypes },
    declaredFields: { ...previous.declaredFields, ...next.declaredFields },
  };
  game.guard(() => {
    for (const { simulation } of game.features) simulation?.reload?.(game, changes);
  });
  for (const world of game.worlds) world.changes.noteAll();
  return changes;
}
