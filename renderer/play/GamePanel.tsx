import './play.css';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../editor/context';
import { counted } from '../ui/format';

const MODE_LABELS = {
  stopped: 'Stopped',
  starting: 'Starting',
  running: 'Playing',
  paused: 'Paused',
  halted: 'Stopped by an error',
};

function PlayStatus(): ReactNode {
  const { mode, frame, fps } = useStore(useEditor().play.store);
  return (
    <div className="toolbar play-status" data-mode={mode}>
      <span className="play-light" />
      <strong role="status">{MODE_LABELS[mode]}</strong>
      <span className="faint" data-testid="play-step">
        {counted(frame, 'step')}
      </span>
      <span className="grow" />
      {mode === 'running' && <span className="faint">{Math.round(fps)} fps</span>}
    </div>
  );
}

/** The game runs on another site in a sandbox, so it gets a process of its own and none of the editor's rights. */
export function GamePanel(): ReactNode {
  const { play, session } = useEditor();
  const run = useStore(play.store, (state) => (state.mode === 'stopped' ? undefined : state.run));
  return (
    <div className="panel">
      <PlayStatus />
      <div className="game-stage">
        {run !== undefined && (
          <iframe
            key={run}
            title="Game"
            sandbox="allow-scripts"
            allow="autoplay; gamepad"
            src={`${session.playerOrigin}/play.html`}
            onLoad={({ currentTarget: frame }) => {
              if (frame.contentWindow) play.connect(frame.contentWindow);
              frame.focus();
            }}
          />
        )}
      </div>
    </div>
  );
}
