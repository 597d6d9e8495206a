import { mapLimited } from '../base/concurrency';
import { Emitter, type Subscribable } from '../base/emitter';
import { imageSize } from '../base/image-size';
import { type Problem, toProblem } from '../base/problem';
import { BYTE_ORDER_MARK, withoutByteOrderMark } from '../base/text';
import type { Command } from './commands/command';
import { runCommands } from './commands/run';
import { follow, followInPatches } from './follow/follow';
import { unmeasuredPictures } from './follow/sheets';
import { type FileSource, formatFile, parseFile, readFile } from './io/project-file';
import { DiskPlaces } from './model/disk-places';
import { type Direction, History, type HistoryEntry } from './model/history';
import { ImportedFiles } from './model/imported-files';
import { applyPatches, type Change, invertPatches, type Patch, summarize, unreadFileInTheWay } from './model/patch';
import { inSavingOrder, type PendingSave } from './model/pending-save';
import { measure, type SizeReader } from './model/picture-sizes';
import { isOnlyOnDisk, isOpaque, type ProjectFile } from './model/project-file';
import type { Registry } from './model/registry';
import { invertRenamings, type Renaming } from './model/renaming';
import { filesAt, type ProjectReader, Transaction } from './model/transaction';

export type Outcome = { ok: true; created: string[]; warnings: Problem[] } | { ok: false; problem: Problem };

export interface ProjectOptions {
  /** The host saves a `PendingSave` that has `from` by renaming. Only then can an asset be moved without `hold`. */
  renamesOnDisk?: boolean;
  imports?: ImportedFiles;
}

export interface EditOptions {
  /** The document that the user is working in: the default scene of the commands, and whose undo list they join. */
  document: string;
  /** What the Undo menu item calls the step. */
  label?: string;
}

/** A drag or scrub in progress. However often it is updated, it becomes at most one undo step. */
export interface Gesture {
  /** Takes back the last update and applies these commands to the starting state, so errors cannot add up. */
  update(commands: readonly Command[]): Outcome;
  /** Keeps what it has done so far, and applies these commands on top, so that a long stroke costs only what it adds. */
  extend(commands: readonly Command[]): Outcome;
  commit(): void;
  isOpen(): boolean;
  cancel(): void;
}

/** What the open gesture has changed so far. It has a version, as a step does, so that it can be saved as it stands. */
interface Draft {
  label: string;
  owner: string;
  patches: Patch[];
  renamings: Renaming[];
  paths: ReadonlySet<string>;
  version: number;
}

const NO_DRAFT: Draft = { label: '', owner: '', patches: [], renamings: [], paths: new Set(), version: 0 };

/** More than the undo steps of any session, so that a file's step and its count in `drifts` pack into one number. */
const VERSIONS_PER_DRIFT = 2 ** 32;

const PARALLEL_READS = 8;

/** A project's files in memory. Commands are the only way to change them; hosts do the reading and writing. */
export class Project implements ProjectReader {
  readonly registry: Registry;
  readonly history = new History();
  /** A host gives it a `source`. */
  readonly imports: ImportedFiles;
  private readonly contents = new Map<string, ProjectFile>();
  /** What is on disk, for files that have been saved or reloaded or are documents. */
  private readonly saved = new Map<string, { version: number; text: string | undefined }>();
  private readonly places = new DiskPlaces();
  /** What each document was read from. */
  private readonly sources = new WeakMap<ProjectFile, { path: string; text: string }>();
  /**
   * By path, how often following a rename has changed a file outside its own undo steps. Such a file can be at its saved
   * version and still differ from the disk.
   */
  private readonly drifts = new Map<string, number>();
  /** The patches in undo lists that a later rename has rewritten. */
  private readonly rewritten = new WeakSet<Patch>();
  private readonly hostSteps = new WeakMap<HistoryEntry, (direction: Direction) => void>();
  private readonly touched = new Set<string>();
  private readonly changeEmitter = new Emitter<Change>();
  private readonly historyEmitter = new Emitter();
  private readonly renamingEmitter = new Emitter<Renaming>();
  private readonly renamesOnDisk: boolean;
  private openGesture: Gesture | undefined;
  private draft = NO_DRAFT;

  constructor(registry: Registry, sources: Iterable<FileSource>, options: ProjectOptions = {}) {
    this.registry = registry;
    this.imports = options.imports ?? new ImportedFiles();
    this.renamesOnDisk = options.renamesOnDisk ?? false;
    for (const source of sources) {
      const { file, text } = this.read(source);
      this.contents.set(source.path, file);
      this.saved.set(source.path, { version: 0, text });
      this.places.note(source.path, file);
    }
  }

  get files(): ReadonlyMap<string, ProjectFile> {
    return this.contents;
  }

  /** Fires once for each batch of commands, gesture update, undo, redo or reload. */
  get changes(): Subscribable<Change> {
    return this.changeEmitter;
  }

  /** Fires when what can be undone, or what is unsaved, may have changed. */
  get historyChanges(): Subscribable<void> {
    return this.historyEmitter;
  }

  /** Fires for each thing that a step, an undo or a redo has renamed, for those who keep names outside the files. */
  get renamings(): Subscribable<Renaming> {
    return this.renamingEmitter;
  }

  /** The project as it is, with some files replaced. It shares its scenes with this one, so it is only for reading at once. */
  viewWith(replaced: ReadonlyMap<string, ProjectFile>): Project {
    const view = new Project(this.registry, [], { imports: this.imports });
    for (const [path, file] of [...this.contents, ...replaced]) view.contents.set(path, file);
    return view;
  }

  /** Applies all of the commands as one undo step, or none of them. They are validated, so they may be any JSON. */
  execute(commands: readonly Command[], options: EditOptions): Outcome {
    const gesture = this.begin(options);
    const outcome = gesture.update(commands);
    gesture.commit();
    return outcome;
  }

  /** Another edit, an undo or a redo commits the gesture, after which it ignores every call. Saves and reloads leave it open. */
  begin({ document: owner, label = 'Edit' }: EditOptions): Gesture {
    this.openGesture?.commit();
    const apply = (commands: readonly Command[], startsOver: boolean): Outcome => {
      if (this.openGesture !== gesture) return refusal(owner, 'The edit has already ended.');
      const before = this.draft;
      const [dropped, kept] = startsOver ? [before, NO_DRAFT] : [NO_DRAFT, before];
      const takenBack = invertPatches(dropped.patches);
      applyPatches(this.contents, takenBack);
      const transaction = new Transaction(this.registry, this.contents);
      try {
        runCommands(transaction, commands, owner, this.renamesOnDisk);
      } catch (error) {
        transaction.rollBack();
        applyPatches(this.contents, dropped.patches);
        return { ok: false, problem: toProblem(error, owner) };
      }
      const [patches, renamings] = [
        kept.patches.concat(transaction.patches),
        kept.renamings.concat(transaction.renamings),
      ];
      const paths = new Set(patches.map(({ path }) => path));
      const wasSaved = [...before.paths].some((path) => !this.isDirty(path));
      this.draft = { label, owner, patches, renamings, paths, version: this.history.newVersion() };
      this.announce([...takenBack, ...transaction.patches]);
      if (wasSaved || paths.size !== before.paths.size) this.historyEmitter.emit();
      return { ok: true, created: transaction.created, warnings: transaction.warnings };
    };
    const gesture: Gesture = {
      update: (commands) => apply(commands, true),
      extend: (commands) => apply(commands, false),
      commit: () => {
        if (this.openGesture !== gesture) return;
        this.openGesture = undefined;
        this.keepDraft();
      },
      isOpen: () => this.openGesture === gesture,
      cancel: () => {
        if (this.openGesture === gesture) gesture.update([]);
        gesture.commit();
      },
    };
    this.openGesture = gesture;
    return gesture;
  }

  /** Puts a change that the host has made outside the files, such as to a guide, among a document's undo steps. */
  noteStep({ document, label = 'Edit' }: EditOptions, travel: (direction: Direction) => void): void {
    this.openGesture?.commit();
    this.hostSteps.set(this.history.push(label, document, []), travel);
    this.historyEmitter.emit();
  }

  undo(path: string): Outcome {
    return this.travel('undo', path);
  }

  redo(path: string): Outcome {
    return this.travel('redo', path);
  }

  isDirty(path: string): boolean {
    const [file, saved] = [this.contents.get(path), this.saved.get(path)];
    if (isOpaque(file)) return this.places.pathOf(file) !== path;
    return saved ? saved.version !== this.versionOf(path) : this.contents.has(path);
  }

  dirtyPaths(): string[] {
    const drafted = [...this.draft.paths].filter((path) => !this.touched.has(path));
    return [...this.touched, ...drafted].filter((path) => this.isDirty(path));
  }

  /** A document's text: as it is on disk while it is clean, else as it would be saved. */
  textOf(path: string): string | undefined {
    if (!this.isDirty(path)) return this.saved.get(path)?.text;
    const file = this.contents.get(path);
    const place = { project: this, path };
    const text = file && formatFile(file, place);
    // A file that has only been moved keeps its own layout and comments.
    const source = file && this.sources.get(file);
    const isOnlyMoved =
      source && source.path !== path && formatFile(parseFile(this.registry, source.path, source.text), place) === text;
    return isOnlyMoved ? source.text : text;
  }

  /** The bytes of an asset that memory holds, which may not be on disk yet. */
  heldBytes(path: string): Uint8Array<ArrayBuffer> | undefined {
    const file = this.contents.get(path);
    return isOpaque(file) ? file.bytes : undefined;
  }

  /** Where the disk has one of `files`: at its old path after a move that is not saved, and nowhere if it is new. */
  diskPathOf(file: ProjectFile | undefined): string | undefined {
    return this.places.pathOf(file);
  }

  /** Whether the file that the disk has at `path` is an asset that has never been read, wherever it is in memory. */
  isUnreadOnDisk(path: string): boolean {
    const file = this.places.fileAt(path);
    // A broken file can also wait in an undo list, behind a version that the user has gone back to.
    return isOnlyOnDisk(file) && (file?.kind === 'asset' || [...this.contents.values()].some((each) => each === file));
  }

  /** Reads the assets at or under these paths into memory, which deleting, replacing or copying them needs. */
  async hold(paths: readonly string[], read: (path: string) => Promise<Uint8Array<ArrayBuffer>>): Promise<void> {
    await mapLimited([...new Set(paths.flatMap((each) => filesAt(this, each)))], PARALLEL_READS, async (path) => {
      const file = this.contents.get(path);
      if (isOpaque(file)) file.bytes ??= await read(path);
    });
  }

  /**
   * Reads the sizes of the pictures that tile sets and atlases cut up, and of any `more`. Checks and edits use what is
   * known when they run, so a host calls this after loading and whenever files have changed.
   */
  measurePictures(read: (path: string) => Promise<Uint8Array>, more: readonly string[] = []): Promise<void> {
    return this.measureWith([...unmeasuredPictures(this), ...more], (paths) =>
      mapLimited(paths, PARALLEL_READS, (path) => read(path).then(imageSize, () => undefined)),
    );
  }

  /** Like `measurePictures`, for a host that can tell the sizes of these pictures without reading all of their bytes. */
  async measureWith(paths: readonly string[], sizesOf: SizeReader): Promise<void> {
    this.announce(await measure(this, paths, sizesOf));
  }

  /** What is unsaved right now, in the order to save it. */
  unsaved(): PendingSave[] {
    const saves = this.dirtyPaths().map((path): PendingSave => {
      const file = this.contents.get(path);
      const [content, from] = [this.heldBytes(path) ?? this.textOf(path), this.places.pathOf(file) ?? path];
      const isOnlyMoved = from !== path && (isOpaque(file) || content === this.saved.get(from)?.text);
      const isMarked = file?.kind === 'text' && !isOnlyMoved && this.registry.fileType(path)?.spreadsheet;
      const written = isMarked ? BYTE_ORDER_MARK + withoutByteOrderMark(String(content)) : content;
      return { path, content: written, ...(isOnlyMoved && { from }), version: this.versionOf(path), file };
    });
    // An undo can bring back a broken file whose bytes are gone, and nothing is written for that.
    return inSavingOrder(saves.filter(({ file, content, from }) => !file || (content ?? from) !== undefined));
  }

  /** Lists what to save. An open gesture is saved as it stands, and goes on. */
  pendingSaves(): PendingSave[] {
    // If the gesture is cancelled after all, these differ from the disk with no step to show for it.
    for (const path of this.draft.paths) this.touched.add(path);
    return this.unsaved();
  }

  markSaved(saves: PendingSave | readonly PendingSave[]): void {
    for (const { path, content, version, file } of [saves].flat()) {
      if (file?.kind === 'scene') file.scene.markSaved();
      if (file)
        this.saved.set(path, {
          version,
          text: typeof content === 'string' ? withoutByteOrderMark(content) : undefined,
        });
      else this.saved.delete(path);
      this.places.note(path, file);
      if (!this.isDirty(path) && !this.draft.paths.has(path)) this.touched.delete(path);
    }
    this.historyEmitter.emit();
  }

  /**
   * Takes in a file that changed on disk, or went from it when `source` is undefined. For a document that was already
   * in memory this is an undo step, so the version that it replaces is not lost.
   */
  reload(path: string, source: FileSource | undefined): void {
    this.reloadAll(new Map([[path, source]]));
  }

  /** Like `reload`, for many files by their paths on disk, with one announcement for all of them. */
  reloadAll(sources: ReadonlyMap<string, FileSource | undefined>): void {
    const patches: Patch[] = [];
    const successors = new Map<ProjectFile, ProjectFile | undefined>();
    const incoming = new Map(Array.from(sources, ([path, source]) => [path, source && this.read(source)]));
    // An asset that was never read has no version in memory to keep, so it is replaced wherever it has been moved to.
    for (const [path, read] of incoming) {
      const old = this.places.fileAt(path);
      if (!old || !this.isUnreadOnDisk(path)) continue;
      const version = this.contents.get(path) === old ? this.versionOf(path) : (this.saved.get(path)?.version ?? 0);
      successors.set(old, read?.file);
      incoming.delete(path);
      this.places.note(path, read?.file);
      if (read) this.saved.set(path, { version, text: read.text });
      else this.saved.delete(path);
    }
    for (const [path, before] of successors.size > 0 ? this.contents : [])
      if (successors.has(before)) patches.push({ kind: 'file', path, before, after: successors.get(before) });
    applyPatches(this.contents, patches);
    this.history.succeed(successors);

    for (const [path, read] of incoming) {
      const { file, text } = read ?? {};
      if (text !== undefined && text === this.saved.get(path)?.text && !this.isDirty(path)) continue;
      // The gesture goes on from the new contents. What it did to the old ones stays within reach of Undo.
      if (this.draft.paths.has(path)) this.keepDraft();
      const patch: Patch = { kind: 'file', path, before: this.contents.get(path), after: file };
      // An unsaved deletion is a version too, so undoing the reload must delete the file again.
      const isStep = patch.before !== undefined || (file && this.isDirty(path));
      applyPatches(this.contents, [patch]);
      if (isStep) this.history.push('Reload from disk', path, [patch]);
      if (file) this.saved.set(path, { version: this.versionOf(path), text });
      else this.saved.delete(path);
      this.places.note(path, file);
      patches.push(patch);
    }
    this.announce(patches);
    if (patches.length > 0) this.historyEmitter.emit();
  }

  private read(source: FileSource): ReturnType<typeof readFile> {
    const { file, text } = source.parsed ?? readFile(this.registry, source);
    if (text !== undefined && !isOpaque(file)) this.sources.set(file, { path: source.path, text });
    return { file, text };
  }

  private travel(direction: Direction, path: string): Outcome {
    this.openGesture?.commit();
    const entry = this.history.entries(direction, path).at(-1);
    if (!entry) return refusal(path, `There is nothing to ${direction}.`);
    const obstacle = this.history.obstacle(direction, entry);
    if (obstacle !== undefined) {
      return refusal(obstacle, `"${entry.label}" also involves ${obstacle}, which has changed since. Undo that first.`);
    }
    const patches = direction === 'undo' ? invertPatches(entry.patches) : entry.patches;
    const intruder = unreadFileInTheWay(this.contents, patches);
    if (intruder !== undefined)
      return refusal(
        intruder,
        `That would replace ${intruder}, which another program has added. Remove it there first.`,
      );
    applyPatches(this.contents, patches);
    for (const each of entry.versions.keys()) this.touched.add(each);
    const changedSince = this.history.changedSince(entry);
    this.history.travel(direction, entry);
    for (const patch of entry.patches) if (this.rewritten.has(patch)) this.drift(patch.path);

    // Other files may have come to use the names that this step takes away.
    const renamings = direction === 'undo' ? invertRenamings(entry.renamings) : entry.renamings;
    const transaction = new Transaction(this.registry, this.contents);
    const others = new Set([...changedSince].filter((each) => !entry.versions.has(each)));
    for (const renaming of others.size > 0 ? renamings : []) follow(transaction, renaming, (each) => others.has(each));
    for (const each of new Set(transaction.patches.map((patch) => patch.path))) this.drift(each);
    this.followInHistory(entry, renamings);

    this.hostSteps.get(entry)?.(direction);
    this.announce([...patches, ...transaction.patches]);
    this.historyEmitter.emit();
    return { ok: true, created: [], warnings: [] };
  }

  /** Makes an undo step of what the open gesture has changed so far. */
  private keepDraft(): void {
    const { label, owner, patches, renamings, version } = this.draft;
    this.draft = NO_DRAFT;
    if (patches.length > 0) this.remember(label, owner, patches, renamings, version);
  }

  private remember(label: string, owner: string, patches: Patch[], renamings: Renaming[] = [], version?: number): void {
    this.followInHistory(this.history.push(label, owner, patches, renamings, version), renamings);
    for (const { path } of patches) this.touched.add(path);
    this.historyEmitter.emit();
  }

  /** The steps of a file that `entry` has changed are left alone, since they cannot be reached without going back through it. */
  private followInHistory(entry: HistoryEntry, renamings: readonly Renaming[]): void {
    if (renamings.length === 0) return;
    const waiting = [...this.history.allEntries()].flatMap(({ patches }) =>
      patches.filter(({ path }) => !entry.versions.has(path)),
    );
    for (const renaming of renamings) {
      for (const patch of followInPatches(this, renaming, waiting)) this.rewritten.add(patch);
      this.renamingEmitter.emit(renaming);
    }
  }

  private drift(path: string): void {
    this.drifts.set(path, (this.drifts.get(path) ?? 0) + 1);
    this.history.noteChange(path);
    this.touched.add(path);
  }

  /** Equal to the saved one exactly when the file is as it was saved. */
  private versionOf(path: string): number {
    const step = this.draft.paths.has(path) ? this.draft.version : this.history.versionOf(path);
    return step + (this.drifts.get(path) ?? 0) * VERSIONS_PER_DRIFT;
  }

  private announce(patches: readonly Patch[]): void {
    if (patches.length > 0) this.changeEmitter.emit(summarize(patches));
  }
}

function refusal(file: string, message: string): Outcome {
  return { ok: false, problem: { severity: 'error', file, message } };
}
