import { createHash } from 'node:crypto';
import { HASH_DIGITS } from '@diorama/engine/bundle/describe';
import type { Piece } from '@diorama/engine/bundle/packs';

// Decides which contents share a pack. A scene should fetch few packs with little in them that it does not use, and an
// edit should change few. So contents are grouped by who uses them, and a group is cut at places that depend only on
// the content beside the cut: adding or growing one file never shifts the others.

export interface Item {
  /** Its place among the others goes by this, so that it stays put when its content changes. */
  path: string;
  hash: string;
  bytes: number;
  /** Set when it streams: only this much is loaded with its scene. */
  headBytes?: number;
  /** The scenes that use it, sorted. Empty when it is loaded as the game starts. */
  scenes: readonly string[];
  /** Scenes, scripts and data change far more often than assets do, so they are packed apart, in smaller packs. */
  isDocument?: boolean;
}

/** Some game sites take no more than 1,000 files. A game that would have more packs than this gets larger ones. */
const MOST_PACKS = 900;
/** What is tried, in order, until there are few enough. `scale` multiplies the sizes below. */
const PLANS = [
  { scale: 1, joins: 'nothing' },
  { scale: 2, joins: 'small groups' },
  ...[2, 4, 8, 16].map((scale) => ({ scale, joins: 'scenes' }) as const),
] as const;
/** Average sizes, in bytes. No pack is more than twice as large. */
const ASSET_PACK_BYTES = 4_000_000;
const DOCUMENT_PACK_BYTES = 500_000;
/** The packs of a stream double in size from the first to the largest, so that the first arrives in time. */
const STREAM_PACK_BYTES = { first: 250_000, largest: 1_000_000 };
/** A smaller group can join that of its first scene. */
const SMALL_GROUP_BYTES = 250_000;

export const nameOf = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex').slice(0, HASH_DIGITS);

/** From 0 up to 1, evenly spread. */
const lotOf = (path: string): number => Number.parseInt(nameOf(path).slice(0, 8), 16) / 2 ** 32;

const frontBytesOf = ({ headBytes, bytes }: Item): number => headBytes ?? bytes;

function groupsOf(items: readonly Item[], joins: (typeof PLANS)[number]['joins']): Item[][] {
  const groupBy = (keyOf: (item: Item) => string): Map<string, Item[]> => {
    const groups = new Map<string, Item[]>();
    for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
    return groups;
  };
  const usersOf = ({ isDocument, scenes }: Item): string => (isDocument ? 'documents' : scenes.join('\n'));
  if (joins === 'nothing') return [...groupBy(usersOf).values()];
  if (joins === 'scenes') {
    // One run of them all, in which each scene's own contents still lie together.
    const groups = groupBy((item) => (item.scenes.length > 0 ? 'scenes' : usersOf(item)));
    groups.get('scenes')?.sort((a, b) => Number(a.scenes[0] > b.scenes[0]) - Number(a.scenes[0] < b.scenes[0]));
    return [...groups.values()];
  }
  const sizes = new Map(
    Array.from(groupBy(usersOf), ([key, group]) => [key, group.reduce((sum, item) => sum + frontBytesOf(item), 0)]),
  );
  const isSmall = (item: Item): boolean =>
    item.scenes.length > 1 && (sizes.get(usersOf(item)) ?? 0) < SMALL_GROUP_BYTES;
  return [...groupBy((item) => (isSmall(item) ? item.scenes[0] : usersOf(item))).values()];
}

/** One pack for each part of a content from `start` on. */
function packsOfTail({ hash, bytes }: Item, start: number, first: number, largest: number): Piece[][] {
  const packs: Piece[][] = [];
  for (let [at, size] = [start, first]; at < bytes; at += size, size = Math.min(2 * size, largest))
    packs.push([[hash, at, Math.min(size, bytes - at)]]);
  return packs;
}

function packsOfGroup(group: readonly Item[], scale: number): Piece[][] {
  const average = (group[0].isDocument ? DOCUMENT_PACK_BYTES : ASSET_PACK_BYTES) * scale;
  const [shared, tails]: Piece[][][] = [[], []];
  let room = 0;
  for (const item of group) {
    const front = Math.min(frontBytesOf(item), average);
    if (front > room || shared.length === 0) {
      shared.push([]);
      room = 2 * average;
    }
    shared[shared.length - 1].push([item.hash, 0, front]);
    room = lotOf(item.path) < front / average ? -1 : room - front;
    const { first, largest } = item.headBytes === undefined ? { first: average, largest: average } : STREAM_PACK_BYTES;
    tails.push(...packsOfTail(item, front, first, item.headBytes === undefined ? largest : largest * scale));
  }
  return [...shared, ...tails];
}

/** Files with the same content are stored once, for all the scenes that use any of them. */
function distinct(items: readonly Item[]): Item[] {
  const byHash = new Map<string, Item>();
  for (const item of items.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const twin = byHash.get(item.hash);
    const isAtStart = item.scenes.length === 0 || twin?.scenes.length === 0;
    const scenes = isAtStart ? [] : [...new Set([...item.scenes, ...(twin?.scenes ?? [])])].sort();
    byHash.set(item.hash, { ...(twin ?? item), scenes });
  }
  return [...byHash.values()];
}

/** By name, which is a hash of its pieces, and so of its bytes. */
export function layOutPacks(items: readonly Item[]): Record<string, Piece[]> {
  const contents = distinct(items);
  let packs: Piece[][] = [];
  for (const { scale, joins } of PLANS) {
    packs = groupsOf(contents, joins).flatMap((group) => packsOfGroup(group, scale));
    if (packs.length <= MOST_PACKS) break;
  }
  return Object.fromEntries(packs.map((pieces) => [nameOf(JSON.stringify(pieces)), pieces]));
}
