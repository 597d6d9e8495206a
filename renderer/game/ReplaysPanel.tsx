import { ProblemLink } from '../core/ProblemLink';
import { playModeOf } from './play-mode';
import './replay.css';
import '../core/messages.css';
import { hasErrors } from '@diorama/engine/base/problem';
import { replayAt, replayPaths, type TestResult } from '@diorama/engine/replay/replay-files';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../core/context';
import { openFile } from '../core/navigation';
import { Button, EmptyState, IconButton } from '../ui/controls';
import { counted } from '../ui/format';
import { useEvents } from '../ui/hooks';
import { Icon } from '../ui/Icon';
import { openReplay, runReplays } from './replay-actions';

const ICONS = { idle: 'circle-dashed', waiting: 'hourglass', passed: 'circle-check', failed: 'circle-x' };

function ReplayRow({ path, result, isWaiting }: { path: string; result?: TestResult; isWaiting: boolean }): ReactNode {
  const editor = useEditor();
  const error = result?.problems.find(({ severity }) => severity === 'error');
  const state = isWaiting ? 'waiting' : error ? 'failed' : result ? 'passed' : 'idle';
  const count = counted(replayAt(editor.index, path)?.expect?.length ?? 0, 'expectation');
  const summary = result ? `Passed: ${count} in ${counted(result.frame, 'step')}` : count;
  const versionNote = result?.problems.find(({ field }) => field === 'engineVersion');
  return (
    <li className="message replay-row" data-replay={path} data-state={state}>
      <Icon name={ICONS[state]} />
      <button type="button" className="replay-name clip" title={path} onClick={() => openFile(editor, path)}>
        {path.replace(/^\/(replays\/)?|\.replay\.json$/g, '')}
      </button>
      <span className={`message-text ${error ? '' : 'faint'}`}>
        {isWaiting ? 'Running…' : (error?.message ?? summary)}
        {!isWaiting && versionNote && <span className="severity-warning"> {versionNote.message}</span>}
      </span>
      {error && !result?.wasPlayed && <ProblemLink problem={error} />}
      <Button onClick={() => openReplay(editor, path, result)}>
        {result?.failure ? `Open at step ${result.frame}` : 'Open'}
      </Button>
      <IconButton small icon="play" label="Run this replay" onClick={() => runReplays(editor, [path])} />
    </li>
  );
}

export function ReplaysPanel(): ReactNode {
  const editor = useEditor();
  useEvents(editor.index.changes);
  const { results, current, queue } = useStore(playModeOf(editor).replayTests.store);
  const paths = replayPaths(editor.project);
  if (paths.length === 0)
    return (
      <EmptyState
        icon="flask-conical"
        title="No replays yet"
        hint="Play the game, choose Expect in Properties for what must hold, then Save as Test under the game."
      />
    );
  const done = paths.flatMap((path) => results.get(path) ?? []);
  const failed = done.filter(({ problems }) => hasErrors(problems)).length;
  return (
    <div className="panel">
      <div className="toolbar">
        {queue.length > 0 ? (
          <Button icon="square" onClick={() => playModeOf(editor).replayTests.stop()}>
            Cancel
          </Button>
        ) : (
          <Button icon="list-checks" onClick={() => runReplays(editor)}>
            Run all
          </Button>
        )}
        <span className="faint replay-totals" role="status">
          {done.length > 0 ? `${done.length - failed} passed, ${failed} failed` : counted(paths.length, 'replay')}
          {paths.some((path) => results.has(path) && !current.has(path)) && '. The project has been edited since.'}
        </span>
      </div>
      <ul className="panel-body" aria-label="Replays">
        {paths.map((path) => (
          <ReplayRow key={path} path={path} result={results.get(path)} isWaiting={queue.includes(path)} />
        ))}
      </ul>
    </div>
  );
}
