import { playModeOf, usePlayMode } from './play-mode';
import './live.css';
import type { PointerEvent, ReactNode } from 'react';
import { useStore } from 'zustand';
import { ActionButton } from '../core/ActionButton';
import { useEditor, useEditorState } from '../core/context';
import { entriesFor } from '../core/menus';
import { Button } from '../ui/controls';
import { anchorOf, openMenu } from '../ui/menu';

/** Above the outline while a game runs. */
export function LiveSwitch(): ReactNode {
  const editor = useEditor();
  const { play } = usePlayMode();
  const isPlaying = useStore(play.store, ({ mode }) => mode !== 'stopped' && mode !== 'starting');
  const isShown = useEditorState((state) => state.showsGame);
  if (!isPlaying) return null;
  return (
    <div className="live-switch">
      {[true, false].map((shows) => (
        <button
          key={String(shows)}
          type="button"
          aria-pressed={isShown === shows}
          onClick={() => editor.store.setState({ showsGame: shows })}
        >
          {shows ? 'Running game' : 'Scene'}
        </button>
      ))}
    </div>
  );
}

/** In the toolbar of the game. */
export function LiveTools(): ReactNode {
  const editor = useEditor();
  const speed = useStore(playModeOf(editor).inspector.store, (state) => state.speed);
  return (
    <span className="live-tools">
      <ActionButton id="live.pick" />
      <ActionButton id="live.physics" />
      <ActionButton id="panel.profiler" />
      <Button
        look="quiet"
        icon="turtle"
        aria-label="Speed"
        onClick={(event) => openMenu(anchorOf(event.currentTarget), entriesFor(editor, ['speed.']))}
      >
        {speed}×
      </Button>
    </span>
  );
}

/** Lies over the game's frame, and takes its clicks while picking. */
export function PickLayer(): ReactNode {
  const { inspector } = usePlayMode();
  const pick = ({ currentTarget, clientX, clientY }: PointerEvent): void => {
    const box = currentTarget.parentElement?.querySelector('iframe')?.getBoundingClientRect();
    if (box) void inspector.pickAt((clientX - box.left) / box.width, (clientY - box.top) / box.height);
  };
  return useStore(inspector.store, (state) => state.isPicking) && <div className="pick-layer" onPointerDown={pick} />;
}
