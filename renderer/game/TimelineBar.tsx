import { isDebuggable } from './debug/breakpoint-list';
import { usePlayMode } from './play-mode';
import './replay.css';
import { PATH_COLORS } from '@diorama/engine/player/inspection/protocol';
import { type ReactNode, useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import { ActionButton } from '../core/ActionButton';
import { Icon } from '../ui/Icon';
import { TimelineTrack } from './TimelineTrack';

/** Under the game. */
export function TimelineBar(): ReactNode {
  const { rewind, play } = usePlayMode();
  const { frame, wanted, end } = useStore(rewind.store);
  const bar = useRef<HTMLDivElement>(null);
  // Whoever resumes a rewound game is about to play it.
  useEffect(
    () =>
      play.store.subscribe(({ mode }, previous) => {
        const { isReviewing, isWatching } = rewind.store.getState();
        if (mode === 'running' && previous.mode === 'paused' && isReviewing && !isWatching)
          bar.current?.parentElement?.querySelector('iframe')?.focus();
      }),
    [play, rewind],
  );
  return (
    <div ref={bar} className="rewind-bar">
      <ActionButton id="rewind.back" />
      <ActionButton id="rewind.watch" />
      <TimelineTrack />
      <span className="faint rewind-count" style={{ width: `${Math.max(3, String(end).length) * 2 + 2}ch` }}>
        {wanted ?? frame} / {end}
      </span>
      <ActionButton id="replay.again" />
      <ActionButton id="replay.save" look="quiet" />
    </div>
  );
}

/** Over the game, while it shows its recording. */
export function TimelineNotes(): ReactNode {
  const { rewind, inspector } = usePlayMode();
  const { progress, isReviewing, isWatching, isComparing, hasDiverged, failure, frame, marks } = useStore(rewind.store);
  const hasSelection = useStore(inspector.store, ({ selected }) => selected !== undefined);
  const error = failure ?? marks.find((mark) => mark.kind === 'error' && mark.frame === frame)?.text;
  if (!isReviewing) return null;
  return (
    <div className="rewind-notes">
      {error !== undefined && (
        <p className="popup" role="alert">
          <Icon name="circle-x" className="severity-error" />
          {error}
        </p>
      )}
      {hasDiverged && (
        <p className="popup">
          <Icon name="triangle-exclamation-point" className="severity-warning" />
          This game keeps state that cannot be restored, so each seek replays from the start. See the console.
        </p>
      )}
      <p className="popup">
        {progress !== undefined ? (
          <>
            Simulating <progress aria-label="Simulating" value={progress} />
          </>
        ) : isComparing && hasSelection ? (
          <>
            <i style={{ borderTop: `2px dashed ${PATH_COLORS.old}` }} /> As played
            <i style={{ borderTop: `2px solid ${PATH_COLORS.new}` }} /> As it plays now
          </>
        ) : isComparing ? (
          'Select an object to see its old and new paths.'
        ) : isWatching ? (
          'Playing the recorded input'
        ) : (
          'Edit a value or a script to replay with it, or resume from here.'
        )}
      </p>
    </div>
  );
}

/** Under a script that covers the game. */
export function CodeTimeline({ path }: { path: string }): ReactNode {
  const isWanted = useStore(usePlayMode().play.store, ({ mode, isCovered }) => mode !== 'stopped' && isCovered);
  return isWanted && isDebuggable(path) && <TimelineBar />;
}
