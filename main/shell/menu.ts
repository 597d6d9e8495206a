import type { MenuItemConstructorOptions as Item } from 'electron';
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

function itemOf({ action, label, shortcut, enabled = true, checked }: MenuItem, run: (action: string) => void): Item {
  if (action === undefined) return { type: 'separator' };
  return {
    label: literal(label ?? action),
    type: checked === undefined ? 'normal' : 'checkbox',
    checked: checked ?? false,
    enabled,
    // The page owns every shortcut. macOS registers one regardless, so there its firing is ignored.
    ...(shortcut && /^[ -~]+$/.test(shortcut) && { accelerator: shortcut, registerAccelerator: false }),
    click(_item, _window, event) {
      if (!event.triggeredByAccelerator) run(action);
    },
  };
}

/** The page's menus, inside what the system expects of every program. With none, only that is left. */
export function menuTemplate(menus: readonly Menu[], run: (action: string) => void, isMac: boolean): Item[] {
  const template = menus.map(({ label, items }) => ({
    label: literal(label),
    submenu: items.map((item) => itemOf(item, run)),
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
  return [{ role: 'appMenu' }, ...template, { role: 'windowMenu' }];
}
