import { rooted } from '../../base/paths';
import type { Patch } from './patch';
import type { ProjectFile } from './project-file';
import { invertRenamings, type Renaming } from './renaming';

export interface HistoryEntry {
  readonly label: string;
  patches: readonly Patch[];
  /** The documents whose undo lists hold it: those it changed, and the one the user was working in. */
  readonly documents: ReadonlySet<string>;
  /** Of each changed file, the version that it had before and after. */
  readonly versions: ReadonlyMap<string, { before: number; after: number }>;
  /** What it renamed, which undoing it renames back. */
  readonly renamings: readonly Renaming[];
}

export type Direction = 'undo' | 'redo';

/**
 * One undo list a document. Each state of a file has a version number that comes back with it on undo, so a file is
 * clean exactly when its version is the saved one, and a step over several files can tell whether it still applies.
 */
export class History {
  private readonly lists = { undo: new Map<string, HistoryEntry[]>(), redo: new Map<string, HistoryEntry[]>() };
  private readonly versions = new Map<string, number>();
  private lastVersion = 0;
  /** Counts the steps that are done, undone and redone. These maps have its value when each file and entry last changed. */
  private clock = 0;
  private readonly fileTimes = new Map<string, number>();
  private readonly entryTimes = new WeakMap<HistoryEntry, number>();
  /** Each time that a step which renames or reparents a scene's objects was done, undone or redone. */
  private readonly restructurings: { entry: HistoryEntry; scene: string; time: number }[] = [];

  versionOf(path: string): number {
    return this.versions.get(path) ?? 0;
  }

  /** Oldest first for undo; for redo, the next step is last too. */
  entries(direction: Direction, path: string): readonly HistoryEntry[] {
    return this.lists[direction].get(path) ?? [];
  }

  /** A version that no file has had, for a state that may become a step later. */
  newVersion(): number {
    return ++this.lastVersion;
  }

  push(
    label: string,
    owner: string,
    patches: readonly Patch[],
    renamings: readonly Renaming[] = [],
    after = this.newVersion(),
  ): HistoryEntry {
    const changed = new Set(patches.map((patch) => patch.path));
    const versions = new Map([...changed].map((path) => [path, { before: this.versionOf(path), after }]));
    const entry: HistoryEntry = { label, patches, documents: changed.add(owner), versions, renamings };
    for (const path of entry.documents) {
      for (const undone of [...this.entries('redo', path)]) this.drop('redo', undone);
    }
    this.land('undo', entry, 'after');
    return entry;
  }

  /** Every step that can be undone or redone, once each. */
  allEntries(): Set<HistoryEntry> {
    return new Set([...this.lists.undo.values(), ...this.lists.redo.values()].flat());
  }

  /**
   * Has every step that moves one of these files move its successor instead, or nothing if it has none. It is for assets
   * whose bytes were only on disk, where another program has replaced or deleted them.
   */
  succeed(successors: ReadonlyMap<ProjectFile, ProjectFile | undefined>): void {
    if (successors.size === 0) return;
    for (const entry of this.allEntries()) {
      entry.patches = entry.patches.filter((patch) => {
        if (patch.kind !== 'file') return true;
        for (const side of ['before', 'after'] as const)
          if (patch[side] && successors.has(patch[side])) patch[side] = successors.get(patch[side]);
        return patch.before !== undefined || patch.after !== undefined;
      });
    }
  }

  /** Notes a change to a file that is no step of its own. */
  noteChange(path: string): void {
    this.fileTimes.set(path, ++this.clock);
  }

  /** The files that have changed since the entry was last done or undone. */
  changedSince(entry: HistoryEntry): Set<string> {
    const time = this.entryTimes.get(entry) ?? 0;
    return new Set([...this.fileTimes].flatMap(([path, changed]) => (changed > time ? path : [])));
  }

  /** A file that has changed since, and so stands in the way of this step. */
  obstacle(direction: Direction, entry: HistoryEntry): string | undefined {
    const side = direction === 'undo' ? 'after' : 'before';
    const changed = [...entry.versions].find(([path, versions]) => this.versionOf(path) !== versions[side])?.[0];
    return changed ?? (direction === 'undo' ? this.unpackedAndRestructured(entry) : undefined);
  }

  /**
   * While an instance is unpacked, what other files once said about its contents cannot follow its prefab, since nothing
   * leads from them to it. So those words can come back only while the prefab's objects are as they were.
   */
  private unpackedAndRestructured(entry: HistoryEntry): string | undefined {
    if (entry.versions.size === 1 || !entry.renamings.some(({ kind }) => kind === 'objects')) return undefined;
    const later = this.restructurings.filter(({ time }) => time > (this.entryTimes.get(entry) ?? 0));
    const lasting = later.filter(
      ({ entry: step }) => new Set(later.flatMap((each) => (each.entry === step ? each.time : []))).size % 2 === 1,
    );
    const unpacked = entry.patches.flatMap((patch) =>
      patch.kind === 'object' && patch.after && !patch.after.record.values.prefab
        ? rooted(String(patch.before?.record.values.prefab ?? ''))
        : [],
    );
    return lasting.find(({ scene }) => unpacked.includes(scene))?.scene;
  }

  /** Notes that the caller has undone or redone the entry. */
  travel(direction: Direction, entry: HistoryEntry): void {
    this.drop(direction, entry);
    if (direction === 'undo') this.land('redo', entry, 'before');
    else this.land('undo', entry, 'after');
  }

  private land(direction: Direction, entry: HistoryEntry, side: 'before' | 'after'): void {
    for (const [path, versions] of entry.versions) {
      this.versions.set(path, versions[side]);
      this.noteChange(path);
    }
    this.entryTimes.set(entry, this.clock);
    for (const renaming of side === 'after' ? entry.renamings : invertRenamings(entry.renamings)) {
      if ('scene' in renaming) this.restructurings.push({ entry, scene: renaming.scene, time: this.clock });
      if (renaming.kind === 'files')
        for (const each of this.restructurings) each.scene = renaming.paths.get(each.scene) ?? each.scene;
    }
    for (const path of entry.documents) {
      const list = this.lists[direction].get(path);
      if (list) list.push(entry);
      else this.lists[direction].set(path, [entry]);
    }
  }

  private drop(direction: Direction, entry: HistoryEntry): void {
    for (const path of entry.documents) {
      const list = this.lists[direction].get(path) ?? [];
      const index = list.lastIndexOf(entry);
      if (index >= 0) list.splice(index, 1);
    }
  }
}
