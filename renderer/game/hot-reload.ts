import type { Unsubscribe } from '@diorama/engine/base/emitter';
import { GUI_SUFFIX, hasSuffix, SETTINGS_PATH } from '@diorama/engine/base/paths';
import type { Build } from '@diorama/engine/bundle/build';
import type { ProjectFile } from '@diorama/engine/document/model/project-file';
import type { ProjectReader } from '@diorama/engine/document/model/transaction';
import { ProjectIndex } from '@diorama/engine/document/project-index';
import { REPLAY_SUFFIX } from '@diorama/engine/document/schema/replay';
import { isModulePath } from '@diorama/engine/scripting/typescript/schema';
import { buildTracked } from '../core/build-game';
import type { Editor } from '../core/editor';
import { perEditor } from '../core/per-editor';
import { playModeOf } from './play-mode';

/** Long enough that scrubbing a value does not build the game at every pixel. */
const SETTLE_MILLISECONDS = 200;

/** Scripts, and the JavaScript and JSON that they can import. */
const isCode = ({ registry }: ProjectReader, path: string, { kind }: ProjectFile): boolean =>
  kind === 'text' ? !registry.fileType(path)?.spreadsheet : kind === 'asset' && isModulePath(path);

function reloadsFromScene(index: ProjectIndex, path: string, key: string): boolean {
  const objects = index.scene(path)?.expansionOf(key)?.objects ?? [];
  return objects.some(({ components }) => components.some(({ type }) => type?.reloadsFromScenes));
}

/**
 * Sends edits into the running game. Code goes when it is saved, since half a line would run otherwise; effects,
 * GUIs, materials and pictures go as they change. While a file has an error, the game keeps what it has, and the edits wait.
 * A game that is rewound or halted is instead simulated again from its start, which takes in scenes and settings too.
 */
class HotReload {
  private readonly editor: Editor;
  private readonly edited = new Set<string>();
  /** Of those, the scenes in which a component that `reloadsFromScenes` may have changed. */
  private readonly liveScenes = new Set<string>();
  /** The project's files as the game last got them. */
  private running: ReadonlyMap<string, ProjectFile> = new Map();
  /** Why the last build failed, so that each later edit does not say it again. */
  private obstacle: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
  }

  follow(): Unsubscribe {
    const { project, index } = this.editor;
    const { play, rewind } = playModeOf(this.editor);
    const startAfresh = (): void => {
      this.edited.clear();
      this.liveScenes.clear();
      this.running = new Map(project.files);
      this.obstacle = undefined;
    };
    const subscriptions = [
      index.changes.subscribe(({ files, objects, isPoseOnly }) => {
        for (const path of play.mode === 'stopped' ? [] : [...files, ...objects.keys()])
          if (!hasSuffix(path, [REPLAY_SUFFIX])) this.edited.add(path);
        for (const [path, keys] of play.mode === 'stopped' || isPoseOnly ? [] : objects)
          if ([...keys].some((key) => reloadsFromScene(index, path, key))) this.liveScenes.add(path);
        this.schedule();
      }),
      project.historyChanges.subscribe(() => this.schedule()),
      rewind.replays.subscribe(startAfresh),
      play.store.subscribe(({ run }, previous) => run !== previous.run && startAfresh()),
    ];
    return () => {
      clearTimeout(this.timer);
      for (const unsubscribe of subscriptions) unsubscribe();
    };
  }

  /** A text file as the game has it, which lacks any edit that is not saved. */
  runningTextOf(path: string): string | undefined {
    const file = playModeOf(this.editor).play.mode === 'stopped' ? undefined : this.running.get(path);
    return file?.kind === 'text' ? file.text : this.editor.project.textOf(path);
  }

  /** Gives the game files that nothing in the project makes it carry, before a tweak names them. */
  async carry(paths: readonly string[]): Promise<void> {
    const { play } = playModeOf(this.editor);
    const lacking = paths.filter((path) => this.editor.project.files.has(path) && !play.carries(path));
    if (lacking.length === 0) return;
    for (const path of lacking) play.tweakedFiles.add(path);
    const { bundle } = await this.build();
    if (bundle) play.reload(bundle);
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.edited.size > 0) this.timer = setTimeout(() => this.reload(), SETTLE_MILLISECONDS);
  }

  /** With the code that the game has in place of any that is unsaved. */
  private async build(): Promise<Build> {
    const { project, index, console: log } = this.editor;
    const { play, tweaks } = playModeOf(this.editor);
    const heldBack = project.dirtyPaths().flatMap((path): [string, ProjectFile][] => {
      const file = this.running.get(path);
      return file && isCode(project, path, file) && project.files.has(path) && project.files.get(path) !== file
        ? [[path, file]]
        : [];
    });
    const source = heldBack.length > 0 ? new ProjectIndex(project.viewWith(new Map(heldBack))) : index;
    const files = new Map(source.project.files);
    const { scene } = tweaks.locate({ scene: play.scene, object: '' });
    const build = await buildTracked(this.editor, 'Reloading', {
      index: source,
      scene,
      alsoCarry: [...play.tweakedFiles],
    });
    const error = build.problems.find(({ severity }) => severity === 'error');
    if (error && error.message !== this.obstacle)
      log.add('warning', [`Not reloaded: ${error.message}`], { ...error, severity: 'warning', quickFix: undefined });
    this.obstacle = error?.message;
    if (build.bundle) this.running = files;
    return build;
  }

  private async reload(): Promise<void> {
    const { project, console: log } = this.editor;
    const { play, rewind } = playModeOf(this.editor);
    const { run, mode } = play.store.getState();
    const resimulates = mode === 'halted' || rewind.store.getState().isReviewing;
    const due = [...this.edited].filter((path) => {
      const file = project.files.get(path);
      if (file && isCode(project, path, file)) return !project.isDirty(path);
      const kind = file?.kind;
      return (
        kind === 'text' ||
        resimulates ||
        this.liveScenes.has(path) ||
        hasSuffix(path, [GUI_SUFFIX]) ||
        (path !== SETTINGS_PATH && (kind === 'data' || kind === 'asset'))
      );
    });
    if (due.length === 0 || mode === 'stopped') return;
    if (mode === 'starting') return this.schedule();
    for (const path of due) this.edited.delete(path);
    const { bundle } = await this.build();
    if (play.store.getState().run !== run) return;
    if (!bundle) {
      for (const path of due) this.edited.add(path);
      return;
    }
    for (const path of due) if (!this.edited.has(path)) this.liveScenes.delete(path);
    log.add('note', [`Reloaded ${due.join(', ')}`]);
    if (resimulates) await rewind.resimulate(bundle, false);
    else play.reload(bundle);
  }
}

export const hotReloadOf = perEditor((editor) => new HotReload(editor));
