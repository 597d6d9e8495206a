import type { Stop, Subject } from '@diorama/engine/player/inspection/debug-protocol';
import { showValue } from '@diorama/engine/replay/expectations';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { Button } from '../../ui/controls';
import { usePlayMode } from '../play-mode';
import { describeSubject, useDebugger } from './debug-controller';

function describeChange({ change, place }: Stop, subject: Subject | undefined): ReactNode {
  if (!change || !subject) return null;
  const { before, after } = change;
  const cause = place ? 'by this line' : `by the engine: ${'system' in change && change.system}`;
  return (
    <>
      <code>{describeSubject(subject)}</code>{' '}
      {before === null ? (
        'was set'
      ) : (
        <>
          went from <code>{showValue(before)}</code>
        </>
      )}{' '}
      to <code>{showValue(after)}</code> {cause}.
    </>
  );
}

function describeStop(stop: Stop, subject: Subject | undefined, owner: string | undefined): ReactNode {
  if (stop.reason === 'change') return describeChange(stop, subject);
  if (stop.reason === 'error') return stop.message;
  return `${stop.reason === 'breakpoint' ? 'At a breakpoint' : 'Before this line'}${owner ? `, in ${owner}` : ''}.`;
}

/** One line that says where the debugger is, and why. */
export function StopBanner(): ReactNode {
  const debug = useDebugger();
  const mode = useStore(usePlayMode().play.store, (state) => state.mode);
  const { stop, subject, inspection, note, isBusy, reached, searched } = useStore(debug.store);
  const idle = {
    stopped: 'Press Play. A breakpoint or an error stops the game here.',
    running: 'The game is running.',
  }[mode as string];
  return (
    <div className="stop-banner" data-reason={stop?.reason} aria-busy={isBusy}>
      <p role="note" aria-label="Stop" aria-live="polite">
        {stop && <strong>Step {stop.frame} </strong>}
        {stop
          ? describeStop(stop, subject, inspection?.owner)
          : !note &&
            !isBusy &&
            (idle ?? 'Between two steps. Step either way, or ask why of a value in Properties.')}{' '}
        <span className="stop-note">{note}</span>
      </p>
      {reached < 1 ? (
        <>
          <progress aria-label="Replaying" value={reached} />
          <Button onClick={() => debug.cancel()}>Cancel</Button>
        </>
      ) : (
        <>
          {searched < 1 && <progress aria-label="Searching for hits" value={searched} />}
          {stop?.change && (
            <Button icon="chevrons-left" disabled={isBusy || note !== undefined} onClick={() => debug.whyBefore()}>
              Change Before
            </Button>
          )}
        </>
      )}
    </div>
  );
}
