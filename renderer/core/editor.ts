import { Emitter } from '@diorama/engine/base/emitter';
import type { Problem } from '@diorama/engine/base/problem';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { importPreviewFeatures } from '@diorama/engine/catalog/simulations';
import type { Command } from '@diorama/engine/document/commands/command';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { followAddresses } from '@diorama/engine/document/model/patch';
import type { Gesture, Outcome, Project } from '@diorama/engine/document/project';
import { ProjectIndex } from '@diorama/engine/document/project-index';
import type { Session } from '@diorama/engine/host/api';
import type { RuntimeFeature } from '@diorama/engine/world/feature';
import { type Progress, type TrackOptions, track } from '../ui/progress';
import { toast } from '../ui/toast';
import type { Action } from './action';
import { ConsoleLog } from './console-log';
import { Contributions } from './contributions';
import { Backups } from './disk/backups';
import { Disk } from './disk/disk';
import { EDIT_CONTRIBUTIONS } from './editing/edit-redirect';
import { Focus } from './focus';
import { GameAssets } from './game-assets';
import { followImports } from './imports';
import { SavedLayout } from './saved-layout';
import { createEditorStore } from './store';
import { Thumbnails } from './thumbnails';

export type OpenSession = Session & { project: NonNullable<Session['project']> };

/** Something that one part of the editor asks of whichever part can do it. */
export type Request =
  /** `asText` shows a scene or a data file as its JSON. With `leavesFocus` it opens beside a game, if there is room. */
  | { type: 'openDocument'; path: string; asText?: boolean; leavesFocus?: boolean }
  | { type: 'closeTab'; id: string }
  | { type: 'showPanel'; id: string; leavesFocus?: boolean }
  | { type: 'resetLayout' }
  | { type: 'frame'; what: 'selection' | 'all' }
  | { type: 'zoom'; factor: number | 'actual' };

/** One open project with all that panels share. It holds them together and has no logic of its own but making edits. */
export class Editor {
  readonly session: OpenSession;
  readonly disk: Disk;
  readonly assets: GameAssets;
  readonly savedLayout: SavedLayout;
  readonly backups: Backups;
  readonly project: Project;
  readonly index: ProjectIndex;
  /** What viewports run; only the simulations that preview are loaded. */
  readonly features: readonly RuntimeFeature[];
  /** By id. `app` fills it, since actions reach into every part of the editor. */
  readonly actions = new Map<string, Action>();
  /** Fires when an action may have become enabled, checked or differently named, for a reason outside `store`. */
  readonly actionChanges = new Emitter();
  readonly contributions = new Contributions();
  /** Fires once, as the project closes. */
  readonly closed = new Emitter();
  readonly store = createEditorStore();
  readonly focus = new Focus(this.store);
  readonly requests = new Emitter<Request>();
  readonly console = new ConsoleLog();
  readonly thumbnails: Thumbnails;
  /** By scene, where its viewport looks. It is outside the store because nothing renders from it. */
  readonly viewpoints: SavedLayout['viewpoints'];
  /** A place that the panel which shows it should scroll to, focus and then clear. */
  revealing: (Pick<Problem, 'file' | 'line' | 'field'> & { columns?: [first: number, end: number] }) | undefined;
  private readonly lifetime = new AbortController();

  private constructor(session: OpenSession, disk: Disk, savedLayout: SavedLayout, features: RuntimeFeature[]) {
    this.session = session;
    this.disk = disk;
    this.assets = new GameAssets(disk, session.project.id);
    this.savedLayout = savedLayout;
    this.viewpoints = savedLayout.viewpoints;
    this.project = disk.project;
    this.backups = new Backups(session.project.id, disk);
    this.index = new ProjectIndex(disk.project);
    this.features = features;
    this.thumbnails = new Thumbnails(disk.readAsset);
    this.project.changes.subscribe(
      (change) =>
        change.readdressed.length > 0 &&
        this.store.setState(({ selections }) => ({ selections: followAddresses(selections, change) })),
    );
    this.project.changes.subscribe((change) => savedLayout.follow(change));
    this.project.changes.subscribe(({ files }) => files.size > 0 && void disk.measurePictures(files));
  }

  static open(session: OpenSession): Promise<Editor> {
    return track(`Opening ${session.project.name}`, async (progress) => {
      // Reading the files is the first half of the bar, and checking them the second.
      const reading: Progress = { ...progress, report: (done, total) => progress.report(done, 2 * total) };
      const [savedLayout, disk, features] = await Promise.all([
        SavedLayout.load(session.project.dir),
        Disk.load(session.project.id, createRegistry(), reading),
        importPreviewFeatures(),
      ]);
      await disk.measurePictures();
      const editor = new Editor(session, disk, savedLayout, features);
      await followImports(editor.index, disk, session.project.id, editor.closed);
      // The first render asks for all problems, and could not pause.
      const documents = [...disk.project.files].filter(([, { kind }]) => kind !== 'asset');
      for (const [i, [path]] of documents.entries()) {
        editor.index.problemsOfFile(path);
        progress.report(documents.length + i, 2 * documents.length);
        await progress.pause();
      }
      editor.watchDisk();
      return editor;
    });
  }

  /** The scene that the outline shows. */
  get scene(): ExpandedScene | undefined {
    return this.index.scene(this.store.getState().activeScene ?? '');
  }

  /** Applies commands as one undo step of `path`, and tells the user of a refusal or a warning. */
  edit(label: string, commands: readonly Command[], path = this.store.getState().activeScene ?? ''): Outcome {
    const gesture = this.begin(label, path);
    const outcome = gesture.update(commands);
    gesture.commit();
    if (!outcome.ok) toast('error', outcome.problem.message.replace(/^Command \d+: /, ''));
    return outcome;
  }

  begin(label: string, path = this.store.getState().activeScene ?? ''): Gesture {
    this.focus.noteEdit(path);
    const gesture = this.project.begin({ document: path, label });
    const redirects = this.contributions
      .all(EDIT_CONTRIBUTIONS)
      .flatMap((each) => each.redirectEdit?.(this, path) ?? []);
    let warnings: readonly Problem[] = [];
    const redirected = (commands: readonly Command[]): readonly Command[] =>
      redirects.reduce((given, redirect) => redirect(given), commands);
    return {
      ...gesture,
      update(commands) {
        const outcome = gesture.update(redirected(commands));
        if (outcome.ok) warnings = outcome.warnings;
        return outcome;
      },
      extend(commands) {
        const outcome = gesture.extend(redirected(commands));
        if (outcome.ok) warnings = [...warnings, ...outcome.warnings];
        return outcome;
      },
      commit: () => {
        if (gesture.isOpen()) this.warn(warnings);
        gesture.commit();
      },
    };
  }

  /** Runs long work with a progress bar, as `track` does. Closing the project cancels it. */
  track<T>(label: string, work: (progress: Progress) => Promise<T>, options: TrackOptions = {}): Promise<T> {
    const signals = [this.lifetime.signal, options.signal ?? []].flat();
    return track(label, work, { ...options, signal: AbortSignal.any(signals) });
  }

  /** Tells of what an edit could not do. The console keeps each warning, with a link to its place. */
  warn(warnings: readonly Problem[]): void {
    if (warnings.length === 0) return;
    for (const warning of warnings) this.console.add('warning', [warning.message], warning);
    const message = warnings.length === 1 ? warnings[0].message : `${warnings.length} places need a look.`;
    toast('warning', message, {
      label: 'Show in Console',
      run: () => this.requests.emit({ type: 'showPanel', id: 'console' }),
    });
  }

  watchDisk(): void {
    void this.disk.watch((connection) => {
      // What was edited while the server was away has no backup yet.
      if (connection === 'connected' && this.store.getState().connection !== connection) void this.backups.write();
      this.store.setState({ connection });
    });
  }

  dispose(): void {
    this.lifetime.abort();
    this.closed.emit();
    this.backups.dispose();
    this.disk.stopWatching();
    this.index.dispose();
    this.thumbnails.dispose();
  }
}
