import './workbench.css';
import { type ReactNode, useEffect, useMemo } from 'react';
import { ACTIONS } from '../actions/table';
import { useShortcuts } from '../actions/use-shortcuts';
import { useDesktopDrops } from '../assets/add-files';
import type { Editor } from '../editor/editor';
import { offerRecovery } from '../editor/recovery';
import { FEATURE_EDITORS } from '../features/feature-editors';
import { offerTweaksOnStop } from '../live/KeepTweaks';
import { followEdits } from '../play/hot-reload';
import { Dock } from './Dock';
import { StatusBar } from './StatusBar';
import { TitleBar } from './TitleBar';
import { WindowLink } from './WindowLink';

export function Workbench({ editor }: { editor: Editor }): ReactNode {
  useMemo(() => {
    for (const action of ACTIONS) editor.actions.set(action.id, action);
    editor.documentSuffixes = FEATURE_EDITORS.flatMap(({ documents = {} }) => Object.keys(documents));
  }, [editor]);
  useEffect(() => {
    const stops = FEATURE_EDITORS.flatMap(({ watch }) => watch?.(editor) ?? []);
    return () => {
      for (const stop of stops) stop();
    };
  }, [editor]);
  useShortcuts(editor);
  useEffect(() => offerTweaksOnStop(editor), [editor]);
  useDesktopDrops(editor);
  useEffect(() => void offerRecovery(editor), [editor]);
  useEffect(() => followEdits(editor), [editor]);
  return (
    <div className="workbench">
      <WindowLink />
      <TitleBar />
      <Dock />
      <StatusBar />
    </div>
  );
}
