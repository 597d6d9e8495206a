import { Emitter, type Subscribable } from '../base/emitter';
import { type Problem, toProblem } from '../base/problem';
import type { Command } from './commands/command';
import { runCommands } from './commands/run';
import { type FileSource, formatFile, parseFile, readFile } from './io/project-file';
import { type Direction, History } from './model/history';
import { applyPatches, type Change, invertPatches, type Patch, summarize } from './model/patch';
import { isOpaque, type ProjectFile } from './model/project-file';
import type { Registry } from './model/registry';
import { filesAt, type ProjectReader, Transaction } from './model/transaction';

export type Outcome = { ok: true; created: string[]; warnings: Problem[] } | { ok: false; problem: Problem };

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
  commit(): void;
  isOpen(): boolean;
  cancel(): void;
}

/** One file to write, or to delete when `content` is undefined. Pass it to `markSaved` once that has succeeded. */
export interface PendingSave {
  path: string;
  content: string | Uint8Array<ArrayBuffer> | undefined;
  version: number;
}

/** A project's files in memory. Commands are the only way to change them; hosts do the reading and writing. */
export class Project implements ProjectReader {
  readonly registry: Registry;
  readonly history = new History();
  private readonly contents = new Map<string, ProjectFile>();
  /** What is on disk, for files that have been saved or reloaded or are documents. */
  private readonly saved = new Map<string, { version: number; text: string | undefined }>();
  /** What each document was read from. */
  private readonly sources = new WeakMap<ProjectFile, { path: string; text: string }>();
  private readonly touched = new Set<string>();
  private readonly changeEmitter = new Emitter<Change>();
  private readonly historyEmitter = new Emitter();
  private openGesture: Gesture | undefined;
  /** The files that the open gesture has changed so far. */
  private inGesture = new Set<string>();

  constructor(registry: Registry, sources: Iterable<FileSource>) {
    this.registry = registry;
    for (const source of sources) {
      const { file, text } = this.read(source);
      this.contents.set(source.path, file);
      this.saved.set(source.path, { version: 0, text });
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

  /** Applies all of the commands as one undo step, or none of them. They are validated, so they may be any JSON. */
  execute(commands: readonly Command[], options: EditOptions): Outcome {
    const gesture = this.begin(options);
    const outcome = gesture.update(commands);
    gesture.commit();
    return outcome;
  }

  /** Anything else that changes the project commits the gesture first, after which it ignores every call. */
  begin({ document: owner, label = 'Edit' }: EditOptions): Gesture {
    this.openGesture?.commit();
    let applied: Patch[] = [];
    const gesture: Gesture = {
      update: (commands) => {
        if (this.openGesture !== gesture) return refusal(owner, 'The edit has already ended.');
        const takenBack = invertPatches(applied);
        applyPatches(this.contents, takenBack);
        const transaction = new Transaction(this.registry, this.contents);
        try {
          runCommands(transaction, commands, owner);
        } catch (error) {
          transaction.rollBack();
          applyPatches(this.contents, applied);
          return { ok: false, problem: toProblem(error, owner) };
        }
        applied = transaction.patches;
        const count = this.inGesture.size;
        this.inGesture = new Set(applied.map(({ path }) => path));
        this.announce([...takenBack, ...applied]);
        if (this.inGesture.size !== count) this.historyEmitter.emit();
        return { ok: true, created: transaction.created, warnings: transaction.warnings };
      },
      commit: () => {
        if (this.openGesture !== gesture) return;
        this.openGesture = undefined;
        this.inGesture.clear();
        if (applied.length > 0) this.remember(label, owner, applied);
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

  undo(path: string): Outcome {
    return this.travel('undo', path);
  }

  redo(path: string): Outcome {
    return this.travel('redo', path);
  }

  isDirty(path: string): boolean {
    if (this.inGesture.has(path)) return true;
    const saved = this.saved.get(path);
    return saved ? saved.version !== this.history.versionOf(path) : this.contents.has(path);
  }

  dirtyPaths(): string[] {
    return [...new Set([...this.touched, ...this.inGesture])].filter((path) => this.isDirty(path));
  }

  /** A document's text: as it is on disk while it is clean, else as it would be saved. */
  textOf(path: string): string | undefined {
    if (!this.isDirty(path)) return this.saved.get(path)?.text;
    const file = this.contents.get(path);
    const text = file && formatFile(file);
    // A file that has only been moved keeps its own layout and comments.
    const source = file && this.sources.get(file);
    const isOnlyMoved =
      source && source.path !== path && formatFile(parseFile(this.registry, source.path, source.text)) === text;
    return isOnlyMoved ? source.text : text;
  }

  /** The bytes of an asset that memory holds, which may not be on disk yet. */
  heldBytes(path: string): Uint8Array<ArrayBuffer> | undefined {
    const file = this.contents.get(path);
    return isOpaque(file) ? file.bytes : undefined;
  }

  /** Reads the assets at or under these paths into memory, which moving or deleting them needs in order to be undone. */
  async hold(paths: readonly string[], read: (path: string) => Promise<Uint8Array<ArrayBuffer>>): Promise<void> {
    for (const path of paths.flatMap((each) => filesAt(this, each))) {
      const file = this.contents.get(path);
      if (isOpaque(file)) file.bytes ??= await read(path);
    }
  }

  /**
   * What is unsaved right now, in the order to save it. Writes come before deletions, so that a save cut short never
   * leaves a reference with nothing behind it; but where only case differs, some systems see one file, so the old goes first.
   */
  unsaved(): PendingSave[] {
    const saves = this.dirtyPaths().map((path) => ({
      path,
      content: this.heldBytes(path) ?? this.textOf(path),
      version: this.history.versionOf(path),
    }));
    const writes = saves.filter(({ content }) => content !== undefined);
    const deletions = saves.filter(({ path }) => !this.contents.has(path));
    const written = new Set(writes.map(({ path }) => path.toLowerCase()));
    const isTwin = ({ path }: PendingSave): boolean => written.has(path.toLowerCase());
    return [...deletions.filter(isTwin), ...writes, ...deletions.filter((save) => !isTwin(save))];
  }

  /** Ends any gesture, and lists what to save. */
  pendingSaves(): PendingSave[] {
    this.openGesture?.commit();
    return this.unsaved();
  }

  markSaved({ path, content, version }: PendingSave): void {
    const file = this.contents.get(path);
    if (file?.kind === 'scene') file.scene.markSaved();
    if (content === undefined) this.saved.delete(path);
    else this.saved.set(path, { version, text: typeof content === 'string' ? content : undefined });
    this.historyEmitter.emit();
  }

  /**
   * Takes in a file that changed on disk, or went from it when `source` is undefined. For a document that was already
   * in memory this is an undo step, so the version that it replaces is not lost.
   */
  reload(path: string, source: FileSource | undefined): void {
    const { file, text } = source ? this.read(source) : { file: undefined, text: undefined };
    if (text !== undefined && text === this.saved.get(path)?.text && !this.isDirty(path)) return;
    this.openGesture?.commit();
    const patch: Patch = { kind: 'file', path, before: this.contents.get(path), after: file };
    applyPatches(this.contents, [patch]);
    if (patch.before && (patch.before.kind !== 'asset' || patch.before.bytes))
      this.remember('Reload from disk', path, [patch]);
    if (file) this.saved.set(path, { version: this.history.versionOf(path), text });
    else this.saved.delete(path);
    this.announce([patch]);
    this.historyEmitter.emit();
  }

  private read(source: FileSource): ReturnType<typeof readFile> {
    const { file, text } = readFile(this.registry, source);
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
    applyPatches(this.contents, patches);
    this.history.travel(direction, entry);
    this.announce(patches);
    this.historyEmitter.emit();
    return { ok: true, created: [], warnings: [] };
  }

  private remember(label: string, owner: string, patches: Patch[]): void {
    this.history.push(label, owner, patches);
    for (const { path } of patches) this.touched.add(path);
    this.historyEmitter.emit();
  }

  private announce(patches: readonly Patch[]): void {
    if (patches.length > 0) this.changeEmitter.emit(summarize(patches));
  }
}

function refusal(file: string, message: string): Outcome {
  return { ok: false, problem: { severity: 'error', file, message } };
}
