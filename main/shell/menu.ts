import type { EditFlags, MenuItemConstructorOptions as Item } from 'electron';
import * as z from 'zod/mini';
import type { Menu, MenuItem } from '../../preload/bridge';

const text = z.optional(z.string());
const flag = z.optional(z.boolean());

export const MENUS_SCHEMA: z.ZodMiniType<Menu[]> = z.array(
  z.object({
    label: z.string(),
    items: z.array(z.object({ action: text, label: text, shortcut: text, enabled: flag, checked: flag })),
  }),
);

/** On macOS, text fields get these keys only through the menu. They fire when the page leaves the key alone. */
const TEXT_ROLES = ['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const;

/** A single ampersand would mark a mnemonic. */
const literal = (label: string): string => label.replaceAll('&', '&&');

/** `mayBeShortcut` says that it has one, and was not chosen by the mouse. The keyboard in an open menu counts too. */
export type Choose = (action: string, mayBeShortcut: boolean) => void;

function itemOf({ action, label, shortcut, enabled = true, checked }: MenuItem, choose: Choose): Item {
  if (action === undefined) return { type: 'separator' };
  const accelerator = shortcut && /^[ -~]+$/.test(shortcut) ? shortcut : undefined;
  return {
    label: literal(label ?? action),
    type: checked === undefined ? 'normal' : 'checkbox',
    checked: checked ?? false,
    enabled,
    // The page owns every shortcut.
    ...(accelerator && { accelerator, registerAccelerator: false }),
    click(item, _window, event) {
      // Electron has already turned the tick over. Only the page knows whether it should change.
      item.checked = checked ?? false;
      choose(action, accelerator !== undefined && event.triggeredByAccelerator === true);
    },
  };
}

/** For a right click in a text field. */
export function textMenuTemplate({ canUndo, canRedo, canCut, canCopy, canPaste, canSelectAll }: EditFlags): Item[] {
  const enabled = [canUndo, canRedo, canCut, canCopy, canPaste, canSelectAll];
  return TEXT_ROLES.map((role, i): Item => ({ role, enabled: enabled[i] })).toSpliced(2, 0, { type: 'separator' });
}

/** The page's menus, inside what the system expects of every program. With none, only that is left. */
export function menuTemplate(menus: readonly Menu[], choose: Choose, isMac: boolean): Item[] {
  const template = menus.map(({ label, items }) => ({
    label: literal(label),
    submenu: items.map((item) => itemOf(item, choose)),
  }));
  const menuNamed = (label: string, place: number): Item[] => {
    if (!template.some((menu) => menu.label === label)) template.splice(place, 0, { label, submenu: [] });
    return template.find((menu) => menu.label === label)?.submenu ?? [];
  };
  const file = menuNamed('File', 0);
  if (file.length > 0) file.push({ type: 'separator' });
  // The page may use the usual Ctrl+W for its tabs.
  file.push({ role: 'close', label: 'Close Window', accelerator: 'CmdOrCtrl+Shift+W' });
  if (!isMac) {
    file.push({ role: 'quit' });
    return template;
  }
  const edit = menuNamed('Edit', 1);
  const visible = edit.length === 0;
  edit.unshift(...TEXT_ROLES.map((role) => ({ role, visible, acceleratorWorksWhenHidden: true })));
  const windows = menuNamed('Window', template.length);
  windows.unshift({ role: 'minimize' }, { role: 'zoom' }, { type: 'separator' });
  windows.push({ type: 'separator' }, { role: 'front' });
  // With this role, macOS lists the open windows in it.
  return [
    { role: 'appMenu' },
    ...template.map((menu): Item => (menu.submenu === windows ? { ...menu, role: 'window' } : menu)),
  ];
}
