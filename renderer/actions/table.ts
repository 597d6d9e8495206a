import { PANELS } from '../app/panels';
import type { Editor } from '../editor/editor';
import { showPanel } from '../editor/navigation';
import { FEATURE_EDITORS } from '../features/feature-editors';
import { LIVE_ACTIONS } from '../live/live-actions';
import { REPLAY_ACTIONS } from '../replay/replay-actions';
import { openPicker } from '../ui/picker';
import type { Action } from './action';
import { ARRANGE_ACTIONS } from './arrange-actions';
import { EDIT_ACTIONS } from './edit-actions';
import { FILE_ACTIONS } from './file-actions';
import { PLAY_ACTIONS } from './play-actions';
import { PREFAB_ACTIONS } from './prefab-actions';
import { isEnabled, labelOf, runAction, shortcutLabelOf } from './registry';
import { showShortcutsDialog } from './ShortcutsDialog';
import { VIEW_ACTIONS } from './view-actions';

function openPalette(editor: Editor): void {
  const offered = [...editor.actions.values()].filter((action) => action.id !== 'palette' && isEnabled(editor, action));
  const items = offered.map((action) => ({
    label: labelOf(editor, action),
    icon: action.icon,
    detail: action.id.startsWith('panel.') ? 'Panel' : undefined,
    shortcut: shortcutLabelOf(action),
    run: () => runAction(editor, action.id),
  }));
  openPicker({ placeholder: 'Run a command', items });
}

/** The one table behind the menus, the shortcuts, the toolbars and the palette. */
export const ACTIONS: readonly Action[] = [
  ...PLAY_ACTIONS,
  ...FILE_ACTIONS,
  ...EDIT_ACTIONS,
  ...ARRANGE_ACTIONS,
  ...PREFAB_ACTIONS,
  ...VIEW_ACTIONS,
  ...REPLAY_ACTIONS,
  ...LIVE_ACTIONS,
  { id: 'edit.shortcuts', label: 'Keyboard Shortcuts…', icon: 'keyboard', run: showShortcutsDialog },
  ...FEATURE_EDITORS.flatMap(({ actions = [] }) => actions),
  ...PANELS.map(
    ({ id, title, icon }): Action => ({
      id: `panel.${id}`,
      label: title,
      icon,
      run: (editor) => showPanel(editor, id),
    }),
  ),
  {
    id: 'palette',
    label: 'Command Palette…',
    icon: 'command',
    shortcuts: ['Mod+K', 'Mod+Shift+P'],
    worksInFields: true,
    run: openPalette,
  },
];
