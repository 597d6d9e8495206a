import '../core/messages.css';
import './replay.css';
import { describeProblem, messageOf, type Problem } from '@diorama/engine/base/problem';
import { updateBetween } from '@diorama/engine/bundle/update';
import { trialReplay } from '@diorama/engine/scripting/stdlib/input/trial';
import type { Bundle } from '@diorama/engine/world/bundle';
import type { Replay } from '@diorama/engine/world/run';
import type { ReactNode } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import { buildGame } from '../core/build-game';
import type { Editor } from '../core/editor';
import { revealProblem } from '../core/navigation';
import { Button } from '../ui/controls';
import { showDialog } from '../ui/dialog';
import { counted } from '../ui/format';
import { Icon } from '../ui/Icon';
import { TONE_ICONS } from '../ui/toast';
import { offerPlayWork } from './play-ending';
import { playModeOf } from './play-mode';
import { testInSandbox } from './replay-tests';

const SECONDS = 30;

/** `problems` is absent while the game is being played. */
interface Trial {
  problems?: Problem[];
}

function TrialReport({ trial, close }: { trial: StoreApi<Trial>; close(next?: Problem | 'watch'): void }): ReactNode {
  const { problems } = useStore(trial);
  const outcome = problems?.length
    ? `had ${counted(problems.length, 'problem')}:`
    : 'had no error. The input is blind, so watch it to see whether it got past the menus.';
  return (
    <>
      <p role="status">
        {problems
          ? `In ${SECONDS} seconds of keys and clicks, the game ${outcome}`
          : `Playing ${SECONDS} seconds of the game, with its keys pressed and clicks all over it…`}
      </p>
      {!problems && <progress aria-label="Trial" />}
      <ul className="trial-problems">
        {problems?.map((problem) => (
          <li key={describeProblem(problem)} className="message">
            <Icon name={TONE_ICONS[problem.severity]} className={`severity-${problem.severity}`} />
            <span className="message-text">{problem.message}</span>
            <button type="button" className="message-link clip" onClick={() => close(problem)}>
              {problem.line ? `${problem.file}:${problem.line}` : problem.file}
            </button>
          </li>
        ))}
      </ul>
      <div className="dialog-buttons">
        {problems && <Button onClick={() => close('watch')}>Watch it</Button>}
        <Button look="primary" autoFocus onClick={() => close()}>
          {problems ? 'Done' : 'Cancel'}
        </Button>
      </div>
    </>
  );
}

/** A recording opens paused, and can be told to play only once it has loaded. */
async function watch(editor: Editor, bundle: Bundle, replay: Replay): Promise<void> {
  await offerPlayWork(editor);
  const { play } = playModeOf(editor);
  play.start(bundle, replay);
  const started = play.store.getState().run;
  const unsubscribe = play.store.subscribe(({ mode, run }) => {
    if (mode === 'starting' && run === started) return;
    unsubscribe();
    if (mode === 'paused' && run === started) play.send({ type: 'watch' });
  });
}

/** Plays the main scene out of sight with made-up input, and lists its problems. Resolves to whether the user went on to one, or to watch. */
export async function tryWithKeys(editor: Editor): Promise<boolean> {
  const bundle = await buildGame(editor, 'play');
  if (!bundle) return true;
  const replay = trialReplay(editor.index, SECONDS * bundle.settings.stepsPerSecond);
  const [trial, running] = [createStore<Trial>(() => ({})), new AbortController()];
  const update = updateBetween(undefined, bundle);
  void testInSandbox(
    editor.session.playerOrigin,
    { type: 'test', update, replay, survivesErrors: true },
    running.signal,
  )
    .then(({ problems }) => [...new Map(problems.map((each) => [describeProblem(each), each])).values()])
    .catch((error): Problem[] => [{ severity: 'error', file: bundle.scene, message: messageOf(error) }])
    .then((problems) => trial.setState({ problems }));
  const next = await showDialog<Problem | 'watch'>(
    'Try with keys pressed',
    (close) => <TrialReport trial={trial} close={close} />,
    640,
  );
  running.abort();
  if (next === 'watch') await watch(editor, bundle, replay);
  else if (next) revealProblem(editor, next);
  return next !== undefined;
}
