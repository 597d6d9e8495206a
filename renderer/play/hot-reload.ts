import { buildBundle } from '@diorama/engine/bundle/build';
import type { Unsubscribe } from '@diorama/engine/document/emitter';
import { SETTINGS_PATH } from '@diorama/engine/document/paths';
import type { Editor } from '../editor/editor';

/** Long enough that scrubbing a value does not build the game at every pixel. */
const SETTLE_MILLISECONDS = 200;

/**
 * Sends edits into the running game. Code goes when it is saved, since half a line would run otherwise; effects,
 * materials and pictures go as they change. While a file has an error, the game keeps what it has.
 */
export function followEdits(editor: Editor): Unsubscribe {
  const { project, index, play, console: log } = editor;
  const edited = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const reload = async (): Promise<void> => {
    const due = [...edited].filter((path) => project.files.get(path)?.kind !== 'text' || !project.isDirty(path));
    const { run, mode } = play.store.getState();
    if (due.length === 0 || mode === 'stopped') return;
    if (mode === 'starting') return schedule();
    for (const path of due) edited.delete(path);
    const { bundle, problems } = await buildBundle(index, { scene: play.scene, readAsset: editor.disk.readAsset });
    if (play.store.getState().run !== run) return;
    const error = problems.find(({ severity }) => severity === 'error');
    if (error)
      log.add('warning', [`Not reloaded: ${error.message}`], { ...error, severity: 'warning', cure: undefined });
    if (!bundle) return;
    log.add('note', [`Reloaded ${due.join(', ')}`]);
    play.send({ type: 'reload', bundle });
  };
  const schedule = (): void => {
    clearTimeout(timer);
    if (edited.size > 0) timer = setTimeout(reload, SETTLE_MILLISECONDS);
  };

  const subscriptions = [
    index.changes.subscribe(({ files }) => {
      for (const path of play.mode === 'stopped' ? [] : files) {
        const kind = project.files.get(path)?.kind;
        if (path !== SETTINGS_PATH && (kind === 'text' || kind === 'data' || kind === 'asset')) edited.add(path);
      }
      schedule();
    }),
    project.historyChanges.subscribe(schedule),
    play.store.subscribe(({ run }, previous) => run !== previous.run && edited.clear()),
  ];
  return () => {
    clearTimeout(timer);
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}
