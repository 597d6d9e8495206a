import type { JsonObject } from '@diorama/engine/base/json';
import { rooted } from '@diorama/engine/base/paths';
import { formatDocument } from '@diorama/engine/document/io/project-file';
import { flatId } from '@diorama/engine/document/model/ids';
import { REPLAY_SUFFIX, versionFindings } from '@diorama/engine/document/schema/replay';
import { replayAt, replayPaths, type TestResult } from '@diorama/engine/replay/replay-files';
import type { Action } from '../core/action';
import { buildGame } from '../core/build-game';
import type { Editor } from '../core/editor';
import { revealProblem, showPanel } from '../core/navigation';
import { pathForName } from '../core/typed-name';
import { askForText } from '../ui/dialog';
import { counted } from '../ui/format';
import { toast } from '../ui/toast';
import { offerTweaks } from './KeepTweaks';
import { playModeOf } from './play-mode';

const FOLDER = '/replays/';

const hasRecording = (editor: Editor): boolean =>
  playModeOf(editor).play.mode !== 'stopped' && playModeOf(editor).play.mode !== 'starting';

/** Tweaks are offered for the scene first, since a play from the start knows only the project. */
async function replayWithEdits(editor: Editor): Promise<void> {
  playModeOf(editor).play.send({ type: 'pause' });
  await offerTweaks(editor);
  playModeOf(editor).rewind.replays.emit();
  const bundle = await buildGame(editor, 'play', playModeOf(editor).play.scene);
  if (bundle && hasRecording(editor)) await playModeOf(editor).rewind.resimulate(bundle, true);
}

export function runReplays(editor: Editor, paths = replayPaths(editor.project)): void {
  showPanel(editor, 'replays');
  void playModeOf(editor).replayTests.run(editor, paths);
}

async function saveAsTest(editor: Editor): Promise<void> {
  const { project, index } = editor;
  const { play, rewind } = playModeOf(editor);
  play.send({ type: 'pause' });
  if (rewind.store.getState().marks.some(({ kind }) => kind === 'tweak')) await replayWithEdits(editor);
  const replay = await rewind.replay();
  if (!replay) return toast('error', 'The game gave no recording to save.');
  const { expectations: expect, file: known } = rewind.store.getState();
  const scene = play.scene !== rooted(index.settings.mainScene) && { scene: play.scene };
  const text = formatDocument({ ...scene, ...replay, ...(expect.length > 0 && { expect }) } as JsonObject);
  const checks =
    expect.length > 0 ? counted(expect.length, 'expectation') : 'no expectations, so only an error fails it';
  askForText('Save as a test', {
    label: `Name, in ${FOLDER}. It has ${counted(replay.frames ?? 0, 'step')} and ${checks}. The project is saved with it.`,
    initial: known?.slice(known.startsWith(FOLDER) ? FOLDER.length : 0, -REPLAY_SUFFIX.length) ?? '',
    confirm: 'Save',
    submit(name) {
      const file = pathForName(name, FOLDER, REPLAY_SUFFIX);
      const command = { op: 'createFile', file, text, replace: file === known } as const;
      const outcome = project.execute([command], { document: file, label: 'Save as a test' });
      if (!outcome.ok) return outcome.problem.message;
      rewind.store.setState({ file, failure: undefined });
      void editor.disk.save();
      runReplays(editor, [file]);
      return undefined;
    },
  });
}

/** Opens a replay on the timeline: at its start, or at the step where it failed with that object selected. */
export async function openReplay(editor: Editor, path: string, result?: TestResult): Promise<void> {
  const { index } = editor;
  const { play, inspector, rewind } = playModeOf(editor);
  const replay = replayAt(index, path);
  if (!replay) return revealProblem(editor, index.problemsOfFile(path)[0] ?? { file: path });
  const bundle = await buildGame(editor, 'play', replay.scene || undefined);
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
];
