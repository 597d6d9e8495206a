import { PANEL_DEFINITIONS } from '../core/contribution-points';
import { playModeOf, usePlayMode } from './play-mode';
import './play.css';
import { type CSSProperties, type ReactNode, useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../core/context';
import { showPanel } from '../core/navigation';
import { usePreferences } from '../host/preferences';
import { Button } from '../ui/controls';
import { counted } from '../ui/format';
import { AspectButton, screenOf } from '../viewport/aspect';
import { LiveTools, PickLayer } from './LiveControls';
import { TimelineBar, TimelineNotes } from './TimelineBar';
import { useHeldScreen } from './use-held-screen';

const MODE_LABELS = {
  stopped: 'Stopped',
  starting: 'Starting',
  running: 'Playing',
  paused: 'Paused',
  halted: 'Stopped by an error',
};

function PlayStatus(): ReactNode {
  const editor = useEditor();
  const { mode, frame, fps } = useStore(playModeOf(editor).play.store);
  const isWatching = useStore(playModeOf(editor).rewind.store, (state) => state.isWatching);
  const playPanels = editor.contributions.all(PANEL_DEFINITIONS).filter(({ isForPlay }) => isForPlay);
  return (
    <div className="toolbar play-status" data-mode={mode}>
      <span className="play-light" />
      <strong role="status">{isWatching ? 'Watching' : MODE_LABELS[mode]}</strong>
      <span className="faint" data-testid="play-step">
        {counted(frame, 'step')}
      </span>
      <span className="grow" />
      {mode === 'running' && <span className="faint">{Math.round(fps)} fps</span>}
      <LiveTools />
      <AspectButton preference="playAspect" />
      {playPanels.map(({ id, icon, title }) => (
        <Button key={id} look="quiet" icon={icon} onClick={() => showPanel(editor, id)}>
          {title}
        </Button>
      ))}
    </div>
  );
}

/** React does not own the frame, which may have been loading elsewhere in the page. */
function GameScreen({ frame, style }: { frame: HTMLIFrameElement; style: CSSProperties | undefined }): ReactNode {
  const screen = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const focus = (): void => {
      // The frame may have had the focus while it was still blank, and its new page would then not get it.
      frame.blur();
      frame.focus();
      frame.contentWindow?.focus();
    };
    frame.addEventListener('load', focus);
    if (frame.isConnected) {
      screen.current?.moveBefore(frame, null);
      // By then its tab is in front.
      requestAnimationFrame(focus);
    } else screen.current?.append(frame);
  }, [frame]);
  return <div ref={screen} className="game-screen" style={style} />;
}

/** The game runs on another site in a sandbox, so it gets a process of its own and none of the editor's rights. */
export function GamePanel(): ReactNode {
  const { index } = useEditor();
  const { play, rewind } = usePlayMode();
  const aspect = usePreferences((preferences) => preferences.playAspect);
  const [width, height] = screenOf(aspect, index.settings.designSize);
  const letterbox = {
    width: `min(100cqw, 100cqh * ${width / height})`,
    height: `min(100cqh, 100cqw * ${height / width})`,
  };
  const run = useStore(play.store, (state) => (state.mode === 'stopped' ? undefined : state.run));
  const stage = useRef<HTMLDivElement>(null);
  const isStill = useStore(play.store, ({ mode }) => mode === 'paused' || mode === 'halted');
  const isWatching = useStore(rewind.store, (state) => state.isWatching);
  const held = useHeldScreen(stage, isStill || isWatching);
  return (
    <div className="panel">
      <PlayStatus />
      <div ref={stage} className="game-stage">
        {run !== undefined && play.frame && (
          <GameScreen
            key={run}
            frame={play.frame.element}
            style={held ?? (aspect === 'fill' ? undefined : letterbox)}
          />
        )}
        <PickLayer />
        <TimelineNotes />
      </div>
      <TimelineBar />
    </div>
  );
}
