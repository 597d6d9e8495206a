import { Command } from 'cmdk';
import { Popover } from 'radix-ui';
import { type ReactNode, useMemo, useState } from 'react';
import { create } from 'zustand';
import { closingTo } from './chosen-command';
import { Icon } from './Icon';
import type { Anchor } from './menu';
import { useAnchorToggle } from './popup-press';

export interface PickerItem {
  label: string;
  /** An icon's name, or a thumbnail. */
  icon?: ReactNode;
  /** A few words beside the label. */
  detail?: string;
  /** A sentence, shown beneath the list while the item is highlighted. */
  description?: string;
  group?: string;
  shortcut?: string;
  run(): void;
}

export interface PickerOptions {
  /** Without one it opens wide, at the top of the window. */
  anchor?: Anchor;
  placeholder: string;
  /** Shown when there are no items at all. */
  empty?: string;
  /** Shown beneath the list while the highlighted item has no description. */
  hint?: string;
  items: PickerItem[];
  /** Items made from what has been typed, such as one that creates it. They come after the matches. */
  itemsFor?(search: string): PickerItem[];
}

/** More than this are reached by typing. */
const MAX_SHOWN = 150;

const usePicker = create<{ picker?: PickerOptions & { opener: Element | null } }>(() => ({}));

/** Opens a list to search and choose from. */
export function openPicker(options: PickerOptions): void {
  usePicker.setState({ picker: { ...options, opener: document.activeElement } });
}

const closePicker = (): void => usePicker.setState({ picker: undefined });

/** Items that hold every word; those whose label is the search, starts with it, then holds it, come first. */
function matching(items: PickerItem[], search: string): PickerItem[] {
  const query = search.trim().toLowerCase();
  if (query === '') return items;
  const words = query.split(/\s+/);
  const rank = ({ label }: PickerItem): number =>
    Number(label.toLowerCase() !== query) +
    Number(!label.toLowerCase().startsWith(query)) +
    Number(!label.toLowerCase().includes(query));
  const holdsAll = ({ label, detail = '' }: PickerItem): boolean =>
    words.every((word) => `${label} ${detail}`.toLowerCase().includes(word));
  return items.filter(holdsAll).sort((a, b) => rank(a) - rank(b));
}

const identityOf = ({ label, detail }: PickerItem): string => JSON.stringify([label, detail]);

function PickerList({ options, onChoose }: { options: PickerOptions; onChoose(item: PickerItem): void }): ReactNode {
  const [search, setSearch] = useState('');
  const shown = useMemo(
    () => [...matching(options.items, search).slice(0, MAX_SHOWN), ...(options.itemsFor?.(search.trim()) ?? [])],
    [options, search],
  );
  const [highlighted, setHighlighted] = useState('');
  const description = shown.find((item) => identityOf(item) === highlighted)?.description ?? options.hint;
  const groupOf = (item: PickerItem): string => (search === '' ? (item.group ?? '') : '');
  return (
    <Command shouldFilter={false} loop label={options.placeholder} value={highlighted} onValueChange={setHighlighted}>
      <Command.Input placeholder={options.placeholder} value={search} onValueChange={setSearch} />
      <Command.List>
        <Command.Empty>{search === '' ? options.empty : `Nothing matches "${search}".`}</Command.Empty>
        {[...new Set(shown.map(groupOf))].map((group) => (
          <Command.Group key={group} heading={group || undefined}>
            {shown
              .filter((item) => groupOf(item) === group)
              .map((item) => (
                <Command.Item
                  key={identityOf(item)}
                  value={identityOf(item)}
                  className="menu-item"
                  onSelect={() => onChoose(item)}
                >
                  <span className="menu-icon">
                    {typeof item.icon === 'string' ? <Icon name={item.icon} /> : item.icon}
                  </span>
                  <span className="clip picker-label">{item.label}</span>
                  <span className="clip faint grow">{item.detail}</span>
                  {item.shortcut && <kbd>{item.shortcut}</kbd>}
                </Command.Item>
              ))}
          </Command.Group>
        ))}
      </Command.List>
      {description && <p className="picker-description">{description}</p>}
    </Command>
  );
}

export function PickerLayer(): ReactNode {
  const { picker } = usePicker();
  useAnchorToggle(picker?.anchor, closePicker);
  if (!picker) return null;
  const { choose, finish } = closingTo(picker.opener);
  const chooseAndClose = (item: PickerItem): void => {
    choose(item);
    closePicker();
  };
  return (
    <Popover.Root key={picker.placeholder} open onOpenChange={closePicker}>
      <Popover.Anchor className="anchor" style={picker.anchor ?? { left: '50%', top: 52 }} />
      <Popover.Portal>
        <Popover.Content
          className={`popup picker ${picker.anchor ? '' : 'wide'}`}
          aria-label={picker.placeholder}
          align={picker.anchor ? 'start' : 'center'}
          sideOffset={3}
          collisionPadding={8}
          // An open dialog cancels each wheel event from outside it that reaches the document.
          onWheel={(event) => event.stopPropagation()}
          onCloseAutoFocus={finish}
        >
          <PickerList options={picker} onChoose={chooseAndClose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
