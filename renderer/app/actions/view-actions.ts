import type { Action } from '../../core/action';
import type { Editor } from '../../core/editor';
import type { Tool } from '../../core/store';
import { playModeOf } from '../../game/play-mode';
import { type Preferences, setPreferences, usePreferences } from '../../host/preferences';

const ZOOM_STEP = 1.4;

const tool = (name: Tool, label: string, icon: string, key: string): Action => ({
  id: `tool.${name}`,
  label,
  icon,
  shortcuts: [key],
  isChecked: ({ store }) => store.getState().tool === name,
  run: ({ store }) => store.setState({ tool: name }),
});

type Switch = { [Name in keyof Preferences]: Preferences[Name] extends boolean ? Name : never }[keyof Preferences];

const toggle = (id: string, name: Switch, label: string, icon: string, shortcuts?: string[]): Action => ({
  id,
  label,
  icon,
  shortcuts,
  isChecked: () => usePreferences.getState()[name],
  run: () => setPreferences({ [name]: !usePreferences.getState()[name] }),
});

const zoomBy =
  (factor: number | 'actual') =>
  (editor: Editor): void =>
    editor.requests.emit({ type: 'zoom', factor });
const isLight = (): boolean => usePreferences.getState().theme === 'light';

export const VIEW_ACTIONS: Action[] = [
  tool('select', 'Select Tool', 'mouse-pointer-2', 'Q'),
  tool('move', 'Move Tool', 'move', 'W'),
  tool('rotate', 'Rotate Tool', 'rotate-cw', 'E'),
  tool('scale', 'Scale Tool', 'scaling', 'R'),
  tool('size', 'Size and Pivot Tool', 'vector-square', 'T'),
  tool('scatter', 'Prefab Brush', 'trees', 'C'),
  tool('measure', 'Measure Tool', 'ruler-dimension-line', 'V'),
  toggle('view.rulers', 'showRulers', 'Show Rulers and Guides', 'ruler', ['Shift+R']),
  toggle('view.grid', 'showGrid', 'Show Grid', 'grid-3x3', ['G']),
  toggle('view.snap', 'snap', 'Snap to Grid', 'magnet', ['S']),
  toggle('view.guides', 'snapToObjects', 'Snap to Objects', 'align-horizontal-space-around', ['Shift+S']),
  toggle('view.localAxes', 'localAxes', 'Local Axes', 'axis-3d', ['X']),
  toggle('view.gizmos', 'showGizmos', 'Show Gizmos', 'shapes', ['Shift+G']),
  toggle('view.animate', 'animatePreview', 'Animate Effects', 'sparkles'),
  {
    id: 'view.frameSelection',
    label: 'Frame Selection',
    icon: 'focus',
    shortcuts: ['F'],
    run: ({ requests }) => requests.emit({ type: 'frame', what: 'selection' }),
  },
  {
    id: 'view.frameAll',
    label: 'Frame All',
    icon: 'maximize',
    shortcuts: ['Shift+F'],
    run: ({ requests }) => requests.emit({ type: 'frame', what: 'all' }),
  },
  { id: 'view.zoomIn', label: 'Zoom In', icon: 'zoom-in', shortcuts: ['+', '='], run: zoomBy(ZOOM_STEP) },
  { id: 'view.zoomOut', label: 'Zoom Out', icon: 'zoom-out', shortcuts: ['-'], run: zoomBy(1 / ZOOM_STEP) },
  { id: 'view.actualSize', label: 'Actual Size', shortcuts: ['1'], run: zoomBy('actual') },
  {
    id: 'view.theme',
    label: 'Light Theme',
    icon: 'sun',
    isChecked: isLight,
    run: () => setPreferences({ theme: isLight() ? 'dark' : 'light' }),
  },
  {
    id: 'view.resetLayout',
    label: 'Reset Layout',
    icon: 'layout-dashboard',
    // Clearing the dock would take the game's frame out of the page.
    isEnabled: (editor) => playModeOf(editor).play.mode === 'stopped',
    run: ({ requests }) => requests.emit({ type: 'resetLayout' }),
  },
];
