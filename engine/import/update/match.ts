// Pairs the files that a source gives now with those of its last import, and settles where each will be.

import { ATLAS_SUFFIX } from '../../assets/atlas/format';
import { fileNameOf, folderOf, hasSuffix, isScenePath, SCENE_SUFFIX, splitFileName } from '../../base/paths';
import { freeName } from '../../document/model/ids';
import { TILE_MAP_SUFFIX } from '../../features/tilemap/schema';
import type { Converted } from '../run';
import type { ImportRecord, RecordedFile } from './record';

/** A file that the importer has just made. */
export interface FreshFile {
  /** Where the importer put it. */
  path: string;
  name: string;
  origin?: string;
  hash: string;
  objects?: Record<string, string>;
  bytes: Uint8Array;
}

/** One imported file through time. It lacks `last` if it is new or has no record, and `fresh` if the source has lost it. */
export interface Pair {
  last?: RecordedFile;
  fresh?: FreshFile;
  /** Where the project has it now, if it does. */
  current?: string;
  /** Where it will be. */
  path: string;
}

type Trait = (file: Pick<RecordedFile, 'name' | 'origin' | 'hash'>) => string | undefined;

const endingOf = (name: string): string => splitFileName(name)[1].toLowerCase();
const byOrigin: Trait = ({ origin, name }) => origin && origin + endingOf(name);
const byName: Trait = ({ name }) => name;
const byContent: Trait = ({ hash, name }) => hash && hash + endingOf(name);
/** Scenes, tile maps and atlases are named after their source, which may have been renamed, so they match by ending. */
const byKind: Trait = ({ name }) =>
  hasSuffix(name, [SCENE_SUFFIX, TILE_MAP_SUFFIX, ATLAS_SUFFIX]) ? endingOf(name) : undefined;

/** A new level may take the name of a deleted one. A picture or a tile set with another origin may only have moved. */
const areOtherLevels = (old: RecordedFile, file: FreshFile): boolean =>
  Boolean(old.origin && file.origin && old.origin !== file.origin) &&
  (isScenePath(file.name) || hasSuffix(file.name, [TILE_MAP_SUFFIX]));

/** The items that are alone in having their trait, by it. */
export function loners<T>(items: Iterable<T>, trait: (item: T) => string | undefined): Map<string, T> {
  const found = new Map<string, T>();
  const seen = new Set<string>();
  for (const item of items) {
    const key = trait(item);
    if (key === undefined) continue;
    if (seen.has(key)) found.delete(key);
    else found.set(key, item);
    seen.add(key);
  }
  return found;
}

/**
 * When none of the files is where the record says, their folder may have been moved outside Diorama, with the record in
 * it. If not, they were all deleted, and importing again starts afresh.
 */
function recordedFiles({ path, files }: ImportRecord, exists: (path: string) => boolean): RecordedFile[] | undefined {
  const beside = files.map((each) => ({ ...each, file: folderOf(path) + each.name }));
  return [files, beside].find((list) => list.some(({ file }) => exists(file)));
}

export function pairFiles(
  { record, isProject }: Converted,
  fresh: FreshFile[],
  exists: (path: string) => boolean,
): Pair[] {
  const recorded = record && recordedFiles(record, exists);
  const [olds, news] = [new Set(recorded), new Set(fresh)];
  const matches = new Map<FreshFile, RecordedFile>();
  for (const trait of [byOrigin, byName, byContent, ...(isProject ? [] : [byKind])]) {
    const candidates = loners(olds, trait);
    for (const [key, file] of loners(news, trait)) {
      const old = candidates.get(key);
      if (!old || areOtherLevels(old, file)) continue;
      matches.set(file, old);
      olds.delete(old);
      news.delete(file);
    }
  }
  const pairOf = (last: RecordedFile | undefined, file?: FreshFile): Pair => {
    const path = last?.file ?? (file as FreshFile).path;
    return { last, fresh: file, path, current: (last || !record) && exists(path) ? path : undefined };
  };
  return [...fresh.map((file) => pairOf(matches.get(file), file)), ...Array.from(olds, (old) => pairOf(old))];
}

/** Where a file belongs that is new, or that the source has renamed. A name that the user gave it stays. */
function wantedPath({ last, fresh, current }: Pair): string | undefined {
  if (!fresh || (!last && current)) return undefined;
  if (!last) return fresh.path;
  if (!current || last.name === fresh.name || fileNameOf(current) !== fileNameOf(last.name)) return undefined;
  const isInPlace = current.endsWith(`/${last.name}`);
  return isInPlace ? current.slice(0, -last.name.length) + fresh.name : folderOf(current) + fileNameOf(fresh.name);
}

/** Hands out paths that nothing has, on any system. */
export class FreePaths {
  private readonly taken: Set<string>;

  constructor(taken: Iterable<string>) {
    this.taken = new Set(Array.from(taken, (path) => path.toLowerCase()));
  }

  /** `remark` goes after the file's name. */
  take(wanted: string, remark = ''): string {
    const [stem, ending] = splitFileName(wanted);
    const pathOf = (name: string): string => folderOf(wanted) + name + ending;
    const isTaken = (name: string): boolean => this.taken.has(pathOf(name).toLowerCase());
    // Counting on from `Level_1` would give the name of another level.
    const name = stem + remark;
    const path = pathOf(isTaken(name) ? freeName(`${name}-2`, isTaken) : name);
    this.taken.add(path.toLowerCase());
    return path;
  }
}

/** Sets the path of each pair that needs a new one. `staying` are the project's files, less those to be removed. */
export function placeFiles(pairs: readonly Pair[], staying: readonly string[]): FreePaths {
  const wishes = pairs.map((pair) => ({ pair, wanted: wantedPath(pair) }));
  const vacated = new Set(wishes.map(({ pair, wanted }) => wanted && pair.current));
  const deleted = pairs.filter(({ last, fresh, current }) => last && fresh && !current).map(({ path }) => path);
  const free = new FreePaths([...staying.filter((path) => !vacated.has(path)), ...deleted]);
  for (const { pair, wanted } of wishes) if (wanted) pair.path = free.take(wanted);
  return free;
}
