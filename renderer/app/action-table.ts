import type { Action } from '../core/action';
import { isEnabled, labelOf, runAction, shortcutLabelOf } from '../core/action-registry';
import type { Editor } from '../core/editor';
import { showPanel } from '../core/navigation';
import { DEBUG_ACTIONS } from '../game/debug/debug-actions';
import { LIVE_ACTIONS } from '../game/live-actions';
import { PLAY_ACTIONS } from '../game/play-actions';
import { REPLAY_ACTIONS } from '../game/replay-actions';
import { FIND_IN_PROJECT_ACTION } from '../panels/search/search-action';
import { openPicker } from '../ui/picker';
import { ARRANGE_ACTIONS } from '../viewport/arrange-actions';
import { EDIT_ACTIONS, SCENE_ACTIONS } from './actions/edit-actions';
import { FILE_ACTIONS } from './actions/file-actions';
import { HELP_ACTIONS } from './actions/help-actions';
import { PREFAB_ACTIONS } from './actions/prefab-actions';
import { showShortcutsDialog } from './actions/ShortcutsDialog';
import { VIEW_ACTIONS } from './actions/view-actions';
import { FEATURE_EDITORS } from './feature-editors';
import { PANELS } from './panels';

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
  FIND_IN_PROJECT_ACTION,
  ...[...SCENE_ACTIONS, ...ARRANGE_ACTIONS, ...PREFAB_ACTIONS].map((action) => ({ ...action, editsScene: true })),
  ...VIEW_ACTIONS,
  ...REPLAY_ACTIONS,
  ...LIVE_ACTIONS,
  ...DEBUG_ACTIONS,
  { id: 'edit.shortcuts', label: 'Keyboard Shortcuts…', icon: 'keyboard', run: showShortcutsDialog },
  ...FEATURE_EDITORS.flatMap(({ actions = [] }) => actions),
  ...HELP_ACTIONS,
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
