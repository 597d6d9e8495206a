import { Fragment, type ReactNode, useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../core/context';
import { showPanel } from '../core/navigation';
import { playModeOf } from './play-mode';

interface PlayPanelProps {
  label: string;
  /** Shown while no game plays. */
  idle: ReactNode;
  /** Mounted afresh for each play. */
  children: ReactNode;
}

/** A panel beside Properties that is about the playing game. */
export function PlayPanel({ label, idle, children }: PlayPanelProps): ReactNode {
  const editor = useEditor();
  const mode = useStore(playModeOf(editor).play.store, (state) => state.mode);
  const run = useStore(playModeOf(editor).play.store, (state) => state.run);
  const lastMode = useRef(mode);
  // With the game gone it has nothing to show, and would only cover the panel that it opens beside.
  useEffect(() => {
    if (mode === 'stopped' && lastMode.current !== 'stopped') showPanel(editor, 'properties');
    lastMode.current = mode;
  }, [editor, mode]);
  return (
    <section className="panel" aria-label={label}>
      {mode === 'stopped' || mode === 'starting' ? idle : <Fragment key={run}>{children}</Fragment>}
    </section>
  );
}
