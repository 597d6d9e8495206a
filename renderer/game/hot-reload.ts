import type { Unsubscribe } from '@diorama/engine/base/emitter';
import { hasSuffix, SETTINGS_PATH } from '@diorama/engine/base/paths';
import { buildBundle } from '@diorama/engine/bundle/build';
import { REPLAY_SUFFIX } from '@diorama/engine/document/schema/replay';
import type { Editor } from '../core/editor';
import { playModeOf } from './play-mode';

/** Long enough that scrubbing a value does not build the game at every pixel. */
const SETTLE_MILLISECONDS = 200;

/**
 * Sends edits into the running game. Code goes when it is saved, since half a line would run otherwise; effects,
 * materials and pictures go as they change. While a file has an error, the game keeps what it has. A game that is
 * rewound or halted is instead simulated again from its start, which takes in scenes and settings too.
 */
export function followEdits(editor: Editor): Unsubscribe {
  const { project, index, console: log } = editor;
  const { play, rewind } = playModeOf(editor);
  const edited = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const reload = async (): Promise<void> => {
    const { run, mode } = play.store.getState();
    const resimulates = mode === 'halted' || rewind.store.getState().isReviewing;
    const due = [...edited].filter((path) => {
      const kind = project.files.get(path)?.kind;
      if (kind === 'text') return !project.isDirty(path);
      return resimulates || (path !== SETTINGS_PATH && (kind === 'data' || kind === 'asset'));
    });
    if (due.length === 0 || mode === 'stopped') return;
    if (mode === 'starting') return schedule();
    for (const path of due) edited.delete(path);
    const { bundle, problems } = await buildBundle(index, { scene: play.scene, readAsset: editor.disk.readAsset });
    if (play.store.getState().run !== run) return;
    const error = problems.find(({ severity }) => severity === 'error');
    if (error)
      log.add('warning', [`Not reloaded: ${error.message}`], { ...error, severity: 'warning', quickFix: undefined });
    if (!bundle) return;
    log.add('note', [`Reloaded ${due.join(', ')}`]);
    if (resimulates) await rewind.resimulate(bundle, false);
    else play.send({ type: 'reload', bundle });
  };
  const schedule = (): void => {
    clearTimeout(timer);
    if (edited.size > 0) timer = setTimeout(reload, SETTLE_MILLISECONDS);
  };

  const subscriptions = [
    index.changes.subscribe(({ files, objects }) => {
      for (const path of play.mode === 'stopped' ? [] : [...files, ...objects.keys()])
        if (!hasSuffix(path, [REPLAY_SUFFIX])) edited.add(path);
      schedule();
    }),
    project.historyChanges.subscribe(schedule),
    rewind.replays.subscribe(() => edited.clear()),
    play.store.subscribe(({ run }, previous) => run !== previous.run && edited.clear()),
  ];
  return () => {
    clearTimeout(timer);
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}
