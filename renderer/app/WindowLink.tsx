import { useEffect } from 'react';
import type { Menu } from '../../preload/bridge';
import { isEnabled, labelOf, runAction, shortcutsOf } from '../core/action-registry';
import { useEditor } from '../core/context';
import { saveAll, unsavedPaths } from '../core/disk/saving';
import type { Editor } from '../core/editor';
import { expandIds } from '../core/menus';
import { useActionState } from '../core/use-action-state';
import { hasPlayWork } from '../game/play-ending';
import { shell } from '../host/shell';
import { isDialogOpen } from '../ui/dialog';
import { MENU_BAR } from './menu-bar';

function nativeMenus(editor: Editor): Menu[] {
  return MENU_BAR.map(({ label, ids }) => ({
    label,
    items: expandIds(editor, ids).map((id) => {
      const action = editor.actions.get(id);
      if (!action) return {};
      const shortcut = shortcutsOf(action)[0]?.replace('Mod', 'CmdOrCtrl').replace('Arrow', '');
      return {
        action: id,
        label: labelOf(editor, action),
        shortcut,
        enabled: isEnabled(editor, action),
        checked: action.isChecked?.(editor),
      };
    }),
  }));
}

/** Tells the window about the project: its title, its native menus, and whether closing it would lose work. */
export function WindowLink(): null {
  const editor = useEditor();
  const { unsaved, menus, name } = useActionState(() => ({
    unsaved: JSON.stringify(unsavedPaths(editor)),
    menus: shell && JSON.stringify(nativeMenus(editor)),
    name: editor.index.settings.name,
  }));

  useEffect(() => {
    shell?.setMenus(JSON.parse(menus ?? '[]'));
  }, [menus]);
  useEffect(() => {
    document.title = `${unsaved === '[]' ? '' : '● '}${name} - Diorama`;
    shell?.setUnsaved(JSON.parse(unsaved));
  }, [name, unsaved]);
  useEffect(() => {
    const guard = (event: BeforeUnloadEvent): void => {
      editor.savedLayout.flushBeforeUnload();
      if (unsavedPaths(editor).length > 0 || hasPlayWork(editor)) event.preventDefault();
    };
    window.addEventListener('beforeunload', guard);
    const subscriptions = [
      shell?.onAction((id) => isDialogOpen() || runAction(editor, id)),
      shell?.onSaveRequest(() => saveAll(editor)),
      shell?.onDiscardRequest(() => editor.backups.discard()),
    ];
    return () => {
      window.removeEventListener('beforeunload', guard);
      for (const unsubscribe of subscriptions) unsubscribe?.();
      document.title = 'Diorama';
      shell?.setUnsaved([]);
      shell?.setMenus([]);
    };
  }, [editor]);
  return null;
}
