import type { JsonObject } from '@diorama/engine/base/json';
import { rooted } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import { updateBetween } from '@diorama/engine/bundle/update';
import { formatDocument } from '@diorama/engine/document/io/project-file';
import { type Expectation, REPLAY_SUFFIX } from '@diorama/engine/document/schema/replay';
import type { TestReport } from '@diorama/engine/replay/replay-test';
import { buildGame } from '../core/build-game';
import type { Editor } from '../core/editor';
import { showPanel } from '../core/navigation';
import { pathForName } from '../core/typed-name';
import { ask, askForText, interrupt } from '../ui/dialog';
import { bulleted, counted } from '../ui/format';
import { toast } from '../ui/toast';
import { playModeOf } from './play-mode';
import { testInSandbox } from './replay-tests';
import type { Draft } from './rewind-session';

const FOLDER = '/replays/';

/**
 * A test plays the project as it is from step 0, and the play may have had tweaks or other code. So it is tried first.
 * Gives the expectations to save, or undefined to save nothing.
 */
async function tryOut(editor: Editor, { scene, replay, expectations }: Draft): Promise<Expectation[] | undefined> {
  const bundle = await buildGame(editor, 'play', { scene });
  if (!bundle) return undefined;
  const update = updateBetween(undefined, bundle);
  const message = { type: 'test', update, replay: { ...replay, expect: expectations }, listsMisses: true } as const;
  const { misses = [], failure }: Pick<TestReport, 'misses' | 'failure'> = await testInSandbox(
    editor.session.playerOrigin,
    message,
  ).catch((error) => ({ failure: { message: messageOf(error) } }));
  if (misses.length === 0 && !failure) return expectations;
  const reasons = bulleted([...misses, ...(failure ? [failure] : [])].map((each) => each.message));
  const cause = playModeOf(editor).tweaks.hasStart
    ? 'This play began at the pointer, but a test begins where the scene has the player. To test from here, move the player in a copy of the scene, and play that.\n\n'
    : '';
  const choice = await ask(
    'This test would fail',
    `${cause}Played from the start, in the project as it is now:\n${reasons}`,
    ['Cancel', 'Save anyway', ...(misses.length > 0 ? (['Expect what happens now'] as const) : [])],
  );
  if (choice !== 'Expect what happens now') return choice === 'Save anyway' ? expectations : undefined;
  // What has no value to take, such as an object that is no longer there, is no longer expected.
  return expectations.flatMap((each, i) => {
    const miss = misses.find(({ index }) => index === i);
    return !miss ? each : miss.actual === undefined ? [] : { ...each, value: miss.actual };
  });
}

/** Resolves to whether it was saved. It needs no running game. */
export async function saveTest(editor: Editor, draft: Draft): Promise<boolean> {
  const { project, index } = editor;
  const { rewind, replayTests, play } = playModeOf(editor);
  const { replay, file: known } = draft;
  const expect = await tryOut(editor, draft);
  if (!expect) return false;
  const scene = draft.scene !== rooted(index.settings.mainScene) && { scene: draft.scene };
  const text = formatDocument({ ...scene, ...replay, ...(expect.length > 0 && { expect }) } as JsonObject);
  const checks =
    expect.length > 0 ? counted(expect.length, 'expectation') : 'no expectations, so only an error fails it';
  let isSaved = false;
  await askForText('Save as a test', {
    label: `Name, in ${FOLDER}. It has ${counted(replay.frames ?? 0, 'step')} and ${checks}. The project is saved with it.`,
    initial: known?.slice(known.startsWith(FOLDER) ? FOLDER.length : 0, -REPLAY_SUFFIX.length) ?? '',
    confirm: 'Save',
    submit(name) {
      const file = pathForName(name, FOLDER, REPLAY_SUFFIX);
      const command = { op: 'createFile', file, text, replace: file === known } as const;
      const outcome = project.execute([command], { document: file, label: 'Save as a test' });
      if (!outcome.ok) return outcome.problem.message;
      isSaved = true;
      rewind.draft = undefined;
      if (play.mode !== 'stopped') rewind.store.setState({ file, expectations: expect, failure: undefined });
      void editor.disk.save();
      showPanel(editor, 'replays');
      void replayTests.run(editor, [file]);
      return undefined;
    },
  });
  return isSaved;
}

async function offerDraft(editor: Editor, draft: Draft): Promise<void> {
  const what = counted(draft.expectations.length, 'expectation');
  const message = `This play has ${what} that no test holds yet.`;
  const choice = await interrupt('Save the play as a test?', message, ['Discard', 'Save as Test…']);
  if (choice !== 'Discard' && !(choice && (await saveTest(editor, draft))))
    toast('warning', `${what} not saved.`, { label: 'Choose again', run: () => offerDraft(editor, draft) });
}

/** For a play that has ended or is about to. */
export async function offerExpectations(editor: Editor): Promise<void> {
  const { rewind } = playModeOf(editor);
  const { draft } = rewind;
  rewind.draft = undefined;
  if (draft && draft.expectations.length > 0) await offerDraft(editor, rewind.located(draft));
}
