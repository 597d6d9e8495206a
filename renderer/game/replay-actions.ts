import { rooted } from '@diorama/engine/base/paths';
import { flatId } from '@diorama/engine/document/model/ids';
import { versionFindings } from '@diorama/engine/document/schema/replay';
import { replayAt, replayPaths, type TestResult } from '@diorama/engine/replay/replay-files';
import type { Action } from '../core/action';
import { buildGame } from '../core/build-game';
import type { Editor } from '../core/editor';
import { revealProblem, showPanel } from '../core/navigation';
import { toast } from '../ui/toast';
import { offerTweaks } from './KeepTweaks';
import { tryWithKeys } from './KeyTrial';
import { offerPlayWork } from './play-ending';
import { playModeOf } from './play-mode';
import { saveTest } from './save-test';

const hasRecording = (editor: Editor): boolean =>
  playModeOf(editor).play.mode !== 'stopped' && playModeOf(editor).play.mode !== 'starting';

/** Tweaks are offered for the scene first, since a play from the start knows only the project. */
async function replayWithEdits(editor: Editor): Promise<void> {
  playModeOf(editor).play.send({ type: 'pause' });
  await offerTweaks(editor);
  playModeOf(editor).rewind.replays.emit();
  const { play, tweaks } = playModeOf(editor);
  const bundle = await buildGame(editor, 'play', { scene: tweaks.locate({ scene: play.scene, object: '' }).scene });
  if (bundle && hasRecording(editor)) await playModeOf(editor).rewind.resimulate(bundle, true);
}

export function runReplays(editor: Editor, paths = replayPaths(editor.project)): void {
  showPanel(editor, 'replays');
  void playModeOf(editor).replayTests.run(editor, paths);
}

async function saveAsTest(editor: Editor): Promise<void> {
  const { play, rewind } = playModeOf(editor);
  play.send({ type: 'pause' });
  if (rewind.store.getState().marks.some(({ kind }) => kind === 'tweak')) await replayWithEdits(editor);
  const draft = await rewind.currentDraft();
  if (draft) await saveTest(editor, rewind.located(draft));
  else toast('error', 'The game gave no recording to save.');
}

/** Opens a replay on the timeline: at its start, or at the step where it failed with that object selected. */
export async function openReplay(editor: Editor, path: string, result?: TestResult): Promise<void> {
  const { index } = editor;
  const { play, inspector, rewind } = playModeOf(editor);
  const replay = replayAt(index, path);
  if (!replay) return revealProblem(editor, index.problemsOfFile(path)[0] ?? { file: path });
  await offerPlayWork(editor);
  const bundle = await buildGame(editor, 'play', { scene: replay.scene || undefined });
  if (!bundle) return;
  for (const { message } of versionFindings(replay)) toast('warning', message);
  const failure = result?.failure;
  const expectations = (replay.expect ?? []).map((each) => ({ ...each, frame: each.frame ?? 0 }));
  play.start(bundle, replay, failure ? result.frame : 0);
  rewind.store.setState({ expectations, file: path, failure: failure?.message });
  const { object, scene, component } = expectations[failure?.index ?? -1] ?? {};
  if (!object) return;
  const { run } = play.store.getState();
  const unsubscribe = inspector.store.subscribe(({ tree }) => {
    if (!tree) return;
    unsubscribe();
    const id = flatId(object);
    const worlds = tree.worlds.filter((world) => !scene || world.path === rooted(scene));
    const world = worlds.find(({ objects }) => objects.some((each) => each.id === id)) ?? worlds[0];
    if (world && play.store.getState().run === run)
      inspector.select({ world: world.id, id, component: component || undefined });
  });
}

export const REPLAY_ACTIONS: Action[] = [
  {
    id: 'rewind.back',
    label: 'Step Back',
    icon: 'step-back',
    shortcuts: ['Shift+F7'],
    worksInFields: true,
    isEnabled: hasRecording,
    run: (editor) => playModeOf(editor).rewind.seek(playModeOf(editor).rewind.position - 1),
  },
  {
    id: 'rewind.watch',
    label: 'Watch the Recording',
    icon: 'monitor-play',
    shortcuts: ['Shift+F6'],
    worksInFields: true,
    isEnabled: hasRecording,
    isChecked: (editor) => playModeOf(editor).rewind.store.getState().isWatching,
    run: (editor) =>
      playModeOf(editor).play.send({ type: playModeOf(editor).rewind.store.getState().isWatching ? 'pause' : 'watch' }),
  },
  { id: 'replay.again', label: 'Replay with Edits', icon: 'repeat', isEnabled: hasRecording, run: replayWithEdits },
  { id: 'replay.save', label: 'Save as Test…', icon: 'flask-conical', isEnabled: hasRecording, run: saveAsTest },
  { id: 'replay.runAll', label: 'Run All Replays', icon: 'list-checks', run: (editor) => runReplays(editor) },
  { id: 'replay.trial', label: 'Try with Keys Pressed', icon: 'keyboard', run: tryWithKeys },
];
