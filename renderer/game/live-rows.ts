import { fileNameOf, stemOf } from '@diorama/engine/base/paths';
import type { LiveAddress, LiveTree } from '@diorama/engine/player/inspection/protocol';

export type LiveSelection = LiveAddress & { component?: string };

export interface LiveRow extends LiveSelection {
  depth: number;
  /** Its scene, among several; or for what the game has made, its prefab. */
  origin: string;
  prefab?: string;
  /** Of a component. */
  type?: string;
  isDim?: boolean;
  /** Absent where there is nothing to unfold. */
  isOpen?: boolean;
}

export const foldKeyOf = ({ world, id }: LiveAddress): string => `${world} ${id}`;

interface RowOptions {
  search: string;
  /** By `foldKeyOf`, those that the user has unfolded or folded. Of the others, what the game has made is folded. */
  folds: ReadonlyMap<string, boolean>;
  isPlaced(scene: string, id: string): boolean;
}

/** Each object, then its components, then its children. A search lists what matches, with no nesting. */
export function liveRowsOf(tree: LiveTree | undefined, { search, folds, isPlaced }: RowOptions): LiveRow[] {
  const query = search.trim().toLowerCase();
  const rows: LiveRow[] = [];
  for (const { id: world, path: scene, objects } of tree?.worlds ?? []) {
    let foldedAt = Infinity;
    for (const [i, { id, depth: nesting, prefab, components }] of objects.entries()) {
      if (query === '' && nesting > foldedAt) continue;
      if (query !== '' && !`${id} ${prefab ?? ''} ${components.map(({ type }) => type)}`.toLowerCase().includes(query))
        continue;
      const isSpawned = prefab !== undefined || !isPlaced(scene, id);
      const hasParts = components.length > 0 || (query === '' && objects[i + 1]?.depth > nesting);
      const isOpen = folds.get(foldKeyOf({ world, id })) ?? !isSpawned;
      const depth = query === '' ? nesting : 0;
      const ofScene = (tree?.worlds.length ?? 0) > 1 && depth === 0 ? fileNameOf(scene) : '';
      rows.push({
        world,
        id,
        depth,
        prefab,
        origin: prefab ? `spawned ${stemOf(prefab)}` : isSpawned ? 'spawned' : ofScene,
        isOpen: hasParts ? isOpen : undefined,
      });
      foldedAt = isOpen ? Infinity : nesting;
      for (const { id: component, type, enabled } of isOpen ? components : [])
        rows.push({ world, id, component, type, depth: depth + 1, origin: '', isDim: !enabled });
    }
  }
  return rows;
}

/** The keys of what must be unfolded for a selection to show. */
export function foldsAbove(tree: LiveTree | undefined, { world, id, component }: LiveSelection): string[] {
  const objects = tree?.worlds.find((each) => each.id === world)?.objects ?? [];
  const above = component === undefined ? [] : [id];
  const at = objects.findIndex((each) => each.id === id);
  for (let [i, depth] = [at - 1, objects[at]?.depth ?? 0]; i >= 0 && depth > 0; i--) {
    if (objects[i].depth >= depth) continue;
    depth = objects[i].depth;
    above.push(objects[i].id);
  }
  return above.map((each) => foldKeyOf({ world, id: each }));
}
