import { wordsOf } from '@diorama/engine/document/schema/fields';
import { TRIGGERS } from '@diorama/engine/scripting/stdlib/input/triggers';
import { type ReactNode, useEffect, useState } from 'react';
import type { Binding } from '../../fields/binding';
import { IconButton, SelectButton } from '../../ui/controls';
import { Icon } from '../../ui/Icon';
import { openPicker, type PickerItem } from '../../ui/picker';

const DEVICES = [
  { pattern: /^(Mouse|Wheel)/, group: 'Mouse', icon: 'mouse' },
  { pattern: /^Gamepad/, group: 'Gamepad', icon: 'gamepad-2' },
  { pattern: /^Touch/, group: 'Touch and text', icon: 'pointer' },
  { pattern: /^Text/, group: 'Touch and text', icon: 'type' },
];
const KEYBOARD = { group: 'Keyboard', icon: 'keyboard' };

const deviceOf = (trigger: string): typeof KEYBOARD => DEVICES.find(({ pattern }) => pattern.test(trigger)) ?? KEYBOARD;
const nameOf = (trigger: string): string =>
  wordsOf(trigger.replace(/^(Key|Digit)/, ''))
    .replace(' lpad', ' D-pad')
    .replace(' rpad', ' face button')
    .replace(/ l(?=stick|shoulder|trigger)/, ' left ')
    .replace(/ r(?=stick|shoulder|trigger)/, ' right ');

/** Choose an input from a list, or press the key itself. */
export function TriggerWidget({ binding }: { binding: Binding }): ReactNode {
  const [isListening, setListening] = useState(false);
  const { value, label } = binding;

  useEffect(() => {
    if (!isListening) return undefined;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    // Captured, so that the key is not also taken for one of the editor's shortcuts.
    const take = (event: KeyboardEvent): void => {
      event.preventDefault();
      event.stopPropagation();
      if (event.repeat) return;
      if (event.code !== 'Escape' && TRIGGERS.includes(event.code)) binding.set(event.code);
      setListening(false);
    };
    window.addEventListener('keydown', take, options);
    window.addEventListener('pointerdown', () => setListening(false), options);
    return () => listening.abort();
  }, [isListening, binding]);

  const items = (): PickerItem[] =>
    TRIGGERS.map((trigger) => ({ label: nameOf(trigger), ...deviceOf(trigger), run: () => binding.set(trigger) }))
      // Keys come last, since they are the many and can simply be pressed.
      .sort((a, b) => Number(a.group === KEYBOARD.group) - Number(b.group === KEYBOARD.group));
  const shown = value === undefined ? undefined : nameOf(String(value));
  return (
    <>
      <SelectButton
        label={label}
        aria-live="polite"
        text={isListening ? '' : shown}
        blank="Press a key, or Esc"
        icon={<Icon name={deviceOf(String(value)).icon} className="faint" />}
        open={(anchor) => openPicker({ anchor, placeholder: 'Choose an input', items: items() })}
      />
      <IconButton small icon="circle-dot" label="Set by pressing a key" onClick={() => setListening(true)} />
    </>
  );
}
