import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { useActiveScene, useEditor, useEditorState } from '../core/context';
import { downloadUnsaved } from '../core/disk/recovery';
import { unsavedPaths } from '../core/disk/saving';
import { showPanel } from '../core/navigation';
import { selectedItems, selectionIn } from '../core/selection';
import type { Connection, Tool } from '../core/store';
import { useProblemCounts } from '../core/use-problems';
import { usePainting } from '../features/tilemap/painting';
import { playModeOf } from '../game/play-mode';
import { IS_MAC } from '../host/shell';
import { ChangedSources } from '../panels/import/SourceViews';
import { locateProject } from '../panels/start/locate-project';
import { counted } from '../ui/format';
import { useReading } from '../ui/hooks';
import { Icon } from '../ui/Icon';
import { useIsViewportShown } from '../viewport/shown-viewports';

const MOD = IS_MAC ? '⌘' : 'Ctrl';

const HINTS: Record<Tool, string> = {
  paint: 'Drag to paint · Alt picks from the map · Space or right-drag pans · W goes back to moving',
  select: 'Drag to select a group · Shift adds · Click again to reach what is beneath',
  move: `Drag to move · Shift keeps to an axis · Alt copies · ${MOD} snaps · Arrows nudge · Space or right-drag pans`,
  rotate: 'Drag the ring to rotate · Shift turns in steps of 15° · Esc cancels',
  scale: 'Drag an arm to scale · The middle, or Shift, keeps proportions · Esc cancels',
  size: "Drag a sprite's corner or side to resize it · The blue dot is its pivot · Esc cancels",
  scatter: `Click or drag to place prefabs · Alt erases them · ${MOD} snaps · W goes back to moving`,
  measure: `Drag to measure · Shift keeps to an axis · ${MOD} snaps · W goes back to moving`,
};

/** In place of the hint for painting, by the tile tool. */
const TILE_HINTS: Record<string, string | undefined> = {
  region: 'Drag to select tiles · Drag the region, or use the arrows, to move it · Alt copies · W goes back to moving',
  eraser: 'Drag to erase tiles · Space or right-drag pans · W goes back to moving',
  fill: 'Click to fill · Alt picks from the map · Space or right-drag pans · W goes back to moving',
  picker: 'Click to pick a tile, or drag for a stamp · Space or right-drag pans · W goes back to moving',
};

const OUTAGES: Record<Exclude<Connection, 'connected'>, string> = {
  serverLost: 'The server is not answering, so nothing can be saved. Your changes are still in this window.',
  replaced: 'The server has restarted or opened another project. Paste its address here to recover your changes.',
  folderGone: "The project's folder is gone, so nothing can be saved. Your changes are still in this window.",
};

export function StatusBar(): ReactNode {
  const editor = useEditor();
  const scene = useActiveScene();
  const tool = useEditorState((state) => state.tool);
  const tileTool = usePainting((state) => state.tool);
  const hint = (tool === 'paint' && TILE_HINTS[tileTool]) || HINTS[tool];
  const connection = useEditorState((state) => state.connection);
  const isConnected = connection === 'connected';
  const isSceneInFront = useEditorState((state) => state.activeDocument === state.activeScene);
  const isViewportShown = useIsViewportShown();
  const isStopped = useStore(playModeOf(editor).play.store, ({ mode }) => mode === 'stopped');
  useEditorState(selectionIn);
  useEditorState((state) => state.heldTexts);
  const { errors, warnings } = useProblemCounts();
  const selected = useReading(editor.index.changes, () => selectedItems(editor).length);
  const objects = useReading(editor.index.changes, () => editor.scene?.size);
  const unsaved = useReading(editor.project.historyChanges, () => unsavedPaths(editor).length);
  return (
    <footer className="status-bar">
      <button
        type="button"
        aria-label={`${counted(errors, 'error')}, ${counted(warnings, 'warning')}`}
        onClick={() => showPanel(editor, 'problems')}
      >
        <Icon name="circle-exclamation-point" size={12} className={errors > 0 ? 'severity-error' : ''} /> {errors}
        <Icon name="triangle-exclamation-point" size={12} className={warnings > 0 ? 'severity-warning' : ''} />{' '}
        {warnings}
      </button>
      {isConnected ? (
        <span className="clip grow">{scene && isSceneInFront && isViewportShown && isStopped && hint}</span>
      ) : (
        <span className="clip grow severity-error" role="alert">
          {OUTAGES[connection]}
        </span>
      )}
      {connection === 'folderGone' && (
        <button type="button" className="severity-error" onClick={() => locateProject(editor)}>
          <Icon name="folder-search" size={12} /> Locate the folder…
        </button>
      )}
      {!isConnected && unsaved > 0 && (
        <button type="button" className="severity-error" onClick={() => downloadUnsaved(editor)}>
          <Icon name="download" size={12} /> Download unsaved files
        </button>
      )}
      <ChangedSources />
      {selected > 0 && <span>{selected.toLocaleString('en')} selected</span>}
      {objects !== undefined && <span>{counted(objects, 'object')}</span>}
      <span data-testid="save-state">{unsaved > 0 ? `${counted(unsaved, 'file')} unsaved` : 'Saved'}</span>
    </footer>
  );
}
