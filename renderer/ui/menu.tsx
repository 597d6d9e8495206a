import { DropdownMenu, type Menubar } from 'radix-ui';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { closingTo } from './chosen-command';
import { Icon } from './Icon';
import { useAnchorToggle } from './popup-press';

export interface MenuCommand {
  /** In Title Case. Undo steps, tooltips and messages are in sentence case. */
  label: string;
  icon?: string;
  shortcut?: string;
  disabled?: boolean;
  checked?: boolean;
  run(): void;
}

export type MenuEntry = MenuCommand | 'separator';

/** A rectangle on the screen that a popup opens beneath. */
export interface Anchor {
  left: number;
  top: number;
  width?: number;
  height?: number;
}

export function anchorOf(source: Element | { clientX: number; clientY: number }): Anchor {
  if ('clientX' in source) return { left: source.clientX, top: source.clientY };
  const { left, top, width, height } = source.getBoundingClientRect();
  return { left, top, width, height };
}

interface MenuItemsProps {
  entries: MenuEntry[];
  parts: typeof DropdownMenu | typeof Menubar;
  onChoose(command: MenuCommand): void;
}

export function MenuItems({ entries, parts: { Item, Separator }, onChoose }: MenuItemsProps): ReactNode {
  return entries.map((entry, i) => {
    if (entry === 'separator')
      return <Separator key={`after ${(entries[i - 1] as MenuCommand)?.label}`} className="menu-separator" />;
    const icon = entry.checked === undefined ? entry.icon : entry.checked && 'check';
    return (
      <Item key={entry.label} className="menu-item" disabled={entry.disabled} onSelect={() => onChoose(entry)}>
        <span className="menu-icon">{icon && <Icon name={icon} />}</span>
        <span className="grow">{entry.label}</span>
        {entry.shortcut && <kbd>{entry.shortcut}</kbd>}
      </Item>
    );
  });
}

interface OpenMenu {
  anchor: Anchor;
  entries: MenuEntry[];
  opener: Element | null;
}

const useMenu = create<{ menu?: OpenMenu }>(() => ({}));

export function openMenu(anchor: Anchor, entries: MenuEntry[]): void {
  useMenu.setState({ menu: { anchor, entries, opener: document.activeElement } });
}

const closeMenu = (): void => useMenu.setState({ menu: undefined });

/** Shows the one context or drop-down menu that is open. */
export function MenuLayer(): ReactNode {
  const { menu } = useMenu();
  useAnchorToggle(menu?.anchor, closeMenu);
  if (!menu) return null;
  const { choose, finish } = closingTo(menu.opener);
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={closeMenu}>
      <DropdownMenu.Trigger asChild>
        <span className="anchor" style={menu.anchor} aria-hidden />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="popup menu"
          // Beside a point it can slide up to use the window's whole height; beneath one it could only flip.
          side={menu.anchor.height ? 'bottom' : 'right'}
          align="start"
          sideOffset={2}
          collisionPadding={8}
          loop
          // An open dialog cancels each wheel event from outside it that reaches the document.
          onWheel={(event) => event.stopPropagation()}
          onCloseAutoFocus={finish}
        >
          <MenuItems entries={menu.entries} parts={DropdownMenu} onChoose={choose} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
