import { type JsonObject, jsonEqual } from '../../base/json';
import { TRANSFORM_FIELDS } from '../schema/schema';
import { forgetDeclaredTypes } from './declared-types';
import { notePath } from './path-index';
import { isOnlyOnDisk, type ProjectFile } from './project-file';
import type { Placement, Scene } from './scene';

/** One primitive change with both of its sides, which is all that undo needs. An absent side means "not there". */
export type Patch =
  | { kind: 'object'; path: string; key: string; scene: Scene; before?: Placement; after?: Placement }
  | { kind: 'file'; path: string; before?: ProjectFile; after?: ProjectFile }
  /** It changes nothing itself: the patches beside it give an object or a component another key. */
  | { kind: 'address'; path: string; before: string; after: string };

/** What one announcement covers. */
export interface Change {
  /** Files that were added, removed or replaced whole. A data or text file is replaced at every edit. */
  files: Set<string>;
  /** Whether any of them was added or removed. */
  hasOtherPaths: boolean;
  /** By scene path, the keys of the objects that were added, changed or removed. */
  objects: Map<string, Set<string>>;
  /** Scenes in which an object was added, removed or moved in the tree. */
  reordered: Set<string>;
  /** Whether nothing has changed but the position, rotation or scale of objects, as at each move of a drag. */
  isPoseOnly: boolean;
  /** The new path of each file that was moved, by its old one. */
  moves: Map<string, string>;
  /** In order, the objects and components that got another address. */
  readdressed: { path: string; before: string; after: string }[];
}

export function applyPatches(files: Map<string, ProjectFile>, patches: readonly Patch[]): void {
  for (const patch of patches) {
    if (patch.kind === 'object') patch.scene.replace(patch.before, patch.after);
    if (patch.kind !== 'file') continue;
    if (files.has(patch.path) !== (patch.after !== undefined))
      notePath(files, patch.path, patch.after ? 'add' : 'delete');
    if (patch.before?.kind === 'text' || patch.after?.kind === 'text') forgetDeclaredTypes(files);
    if (patch.after) files.set(patch.path, patch.after);
    else files.delete(patch.path);
  }
}

/** A file that applying the patches would put out of reach: one that came from outside, and whose bytes are only on disk. */
export function unreadFileInTheWay(
  files: ReadonlyMap<string, ProjectFile>,
  patches: readonly Patch[],
): string | undefined {
  const seen = new Set<string>();
  for (const patch of patches) {
    if (patch.kind !== 'file' || seen.has(patch.path)) continue;
    seen.add(patch.path);
    if (!patch.before && isOnlyOnDisk(files.get(patch.path))) return patch.path;
  }
  return undefined;
}

export function invertPatches(patches: readonly Patch[]): Patch[] {
  return patches.map((patch) => ({ ...patch, before: patch.after, after: patch.before }) as Patch).reverse();
}

function movesInTree(before: Placement | undefined, after: Placement | undefined): boolean {
  if (!before || !after) return true;
  const [from, to] = [before.record, after.record];
  return before.index !== after.index || from.parent !== to.parent || from.under !== to.under;
}

const isSameBeyondPose = (some: JsonObject, others: JsonObject): boolean =>
  Object.keys(some).every((name) => some[name] === others[name] || Object.hasOwn(TRANSFORM_FIELDS, name));

export function changesOnlyPose(patch: Patch): boolean {
  if (patch.kind !== 'object' || !patch.before || !patch.after || movesInTree(patch.before, patch.after)) return false;
  const [from, to] = [patch.before.record, patch.after.record];
  if (from.id !== to.id || from.components !== to.components || from.overrides !== to.overrides) return false;
  return isSameBeyondPose(from.values, to.values) && isSameBeyondPose(to.values, from.values);
}

export function summarize(patches: readonly Patch[]): Change {
  const change: Change = {
    files: new Set(),
    hasOtherPaths: false,
    objects: new Map(),
    reordered: new Set(),
    isPoseOnly: patches.every(changesOnlyPose),
    moves: new Map(),
    readdressed: [],
  };
  const arrivals = new Map<ProjectFile | undefined, string>();
  for (const patch of patches) if (patch.kind === 'file' && !patch.before) arrivals.set(patch.after, patch.path);
  for (const patch of patches) {
    if (patch.kind === 'address') {
      change.readdressed.push(patch);
      continue;
    }
    if (patch.kind === 'file') {
      change.files.add(patch.path);
      change.hasOtherPaths ||= !patch.before || !patch.after;
      const destination = patch.after ? undefined : arrivals.get(patch.before);
      if (destination !== undefined && destination !== patch.path) change.moves.set(patch.path, destination);
      continue;
    }
    if (!change.objects.get(patch.path)?.add(patch.key)) change.objects.set(patch.path, new Set([patch.key]));
    if (movesInTree(patch.before, patch.after)) change.reordered.add(patch.path);
  }
  return change;
}

/** What an address becomes when `before`, which it may be or lie inside, becomes `after`. */
export function readdress(address: string, before: string, after: string): string {
  const rest = address.slice(before.length);
  return address.startsWith(before) && /^($|[/#])/.test(rest) ? after + rest : address;
}

/** Lists of addresses by scene, as they are after a change. */
export function followAddresses(
  byScene: Readonly<Record<string, readonly string[]>>,
  { readdressed }: Change,
): Record<string, readonly string[]> {
  const lists = { ...byScene };
  for (const { path, before, after } of readdressed)
    if (lists[path]) lists[path] = lists[path].map((address) => readdress(address, before, after));
  return lists;
}

/** True when applying the patch would leave everything as it is. */
export function isEmptyPatch(patch: Patch): boolean {
  if (!patch.before || !patch.after) return patch.before === patch.after;
  // This settles a move at once.
  if (patch.kind === 'object' && !jsonEqual(patch.before.record.values.position, patch.after.record.values.position))
    return false;
  const { before, after } = patch;
  const isPlain = [before, after].every((side) => typeof side !== 'object' || !('scene' in side || 'bytes' in side));
  return isPlain && jsonEqual(before, after);
}
