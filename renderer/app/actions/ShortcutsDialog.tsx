import './shortcuts.css';
import { shortcutOf } from '@diorama/engine/base/shortcut';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { Action } from '../../core/action';
import { shortcutsOf } from '../../core/action-registry';
import type { Editor } from '../../core/editor';
import { displayShortcut } from '../../core/shortcuts';
import { setPreferences, usePreferences } from '../../host/preferences';
import { Button, IconButton, SearchInput } from '../../ui/controls';
import { showDialog } from '../../ui/dialog';
import { Icon } from '../../ui/Icon';

/** Modifiers, and the keys that the dialog itself uses. None is recorded as a shortcut. */
const PASSING_KEYS = ['Control', 'Shift', 'Alt', 'Meta', 'AltGraph', 'Dead', 'Tab', 'Escape'];

function ShortcutList({ editor, close }: { editor: Editor; close(): void }): ReactNode {
  const custom = usePreferences((preferences) => preferences.shortcuts);
  const [search, setSearch] = useState('');
  const [listening, setListening] = useState<Action>();
  const [note, setNote] = useState('Click a shortcut, then press the keys that you want.');
  const actions = [...editor.actions.values()];
  const written = (action: Action): string => shortcutsOf(action).map(displayShortcut).join(', ');

  /** A shortcut has one owner, so any other action that had one of these loses it. */
  const assign = (action: Action, shortcuts: string[] | undefined): void => {
    const wanted = shortcuts ?? action.shortcuts ?? [];
    const losers = actions.filter(
      (other) => other !== action && shortcutsOf(other).some((shortcut) => wanted.includes(shortcut)),
    );
    const kept = Object.entries(custom).filter(([id]) => id !== action.id);
    const taken = losers.map((other) => [
      other.id,
      shortcutsOf(other).filter((shortcut) => !wanted.includes(shortcut)),
    ]);
    setPreferences({
      shortcuts: Object.fromEntries([...kept, ...taken, ...(shortcuts ? [[action.id, shortcuts]] : [])]),
    });
    if (losers.length > 0)
      setNote(`${losers.map(({ label }) => label).join(' and ')} had that shortcut, and has lost it.`);
    setListening(undefined);
  };
  const capture = (event: KeyboardEvent): void => {
    if (!listening || PASSING_KEYS.includes(event.key)) return;
    event.preventDefault();
    assign(listening, [shortcutOf(event)]);
  };

  return (
    <>
      <div className="dialog-row">
        <SearchInput label="Search commands" value={search} onChange={setSearch} />
      </div>
      <ul className="shortcut-list">
        {actions
          .filter((action) => `${action.label} ${written(action)}`.toLowerCase().includes(search.toLowerCase()))
          .map((action) => (
            <li key={action.id}>
              <span className="menu-icon">{action.icon && <Icon name={action.icon} />}</span>
              <span className="clip grow">{action.label.replace('…', '')}</span>
              <button
                type="button"
                className="input"
                aria-label={`Shortcut of ${action.label}`}
                onClick={() => setListening(action)}
                onBlur={() => setListening(undefined)}
                onKeyDown={capture}
              >
                <span className={`clip ${written(action) && listening !== action ? '' : 'faint'}`}>
                  {listening === action ? 'Press keys…' : written(action) || 'None'}
                </span>
              </button>
              <IconButton
                small
                icon="x"
                label={`Remove the shortcut of ${action.label}`}
                disabled={written(action) === ''}
                onClick={() => assign(action, [])}
              />
              <IconButton
                small
                icon="rotate-ccw"
                label={`Reset the shortcut of ${action.label}`}
                disabled={!Object.hasOwn(custom, action.id)}
                onClick={() => assign(action, undefined)}
              />
            </li>
          ))}
      </ul>
      <div className="dialog-buttons">
        <p className="grow" role="status">
          {note}
        </p>
        <Button onClick={() => setPreferences({ shortcuts: {} })}>Reset all</Button>
        <Button look="primary" onClick={close}>
          Done
        </Button>
      </div>
    </>
  );
}

export function showShortcutsDialog(editor: Editor): void {
  void showDialog('Keyboard shortcuts', (close) => <ShortcutList editor={editor} close={() => close()} />, 580);
}
