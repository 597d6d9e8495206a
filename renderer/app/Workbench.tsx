import { useBigEditOrder } from '../core/editing/big-edit';
import { playModeOf } from '../game/play-mode';
import { assemble } from './assemble';
import { useFocusTracking } from './PanelFrame';
import './workbench.css';
import { type ReactNode, useEffect } from 'react';
import { offerRecovery } from '../core/disk/recovery';
import type { Editor } from '../core/editor';
import { projectTypingsOf } from '../core/project-typings';
import { hotReloadOf } from '../game/hot-reload';
import { offerPlayWorkOnStop } from '../game/play-ending';
import { useDesktopDrops } from '../panels/assets/add-files';
import { offerToLocate } from '../panels/start/locate-project';
import { useShortcuts } from './actions/use-shortcuts';
import { Dock } from './Dock';
import { FEATURE_EDITORS } from './feature-editors';
import { StatusBar } from './StatusBar';
import { TitleBar } from './TitleBar';
import { WindowLink } from './WindowLink';

export function Workbench({ editor }: { editor: Editor }): ReactNode {
  assemble(editor);
  useEffect(() => {
    const stops = FEATURE_EDITORS.flatMap(({ watch }) => watch?.(editor) ?? []);
    return () => {
      for (const stop of stops) stop();
    };
  }, [editor]);
  useBigEditOrder();
  useFocusTracking(editor);
  useShortcuts(editor);
  useEffect(() => offerPlayWorkOnStop(editor), [editor]);
  useDesktopDrops(editor);
  useEffect(() => void offerRecovery(editor), [editor]);
  useEffect(() => offerToLocate(editor), [editor]);
  useEffect(() => playModeOf(editor).play.standby.follow(), [editor]);
  useEffect(() => hotReloadOf(editor).follow(), [editor]);
  useEffect(() => projectTypingsOf(editor).follow(), [editor]);
  return (
    <div className="workbench">
      <WindowLink />
      <TitleBar />
      <Dock />
      <StatusBar />
    </div>
  );
}
