import type { ReactNode } from 'react';
import { IconButton } from '../ui/controls';
import { anchorOf } from '../ui/menu';
import { openPicker, type PickerItem } from '../ui/picker';
import type { Binding } from './binding';
import { StringWidget } from './simple-widgets';

interface SuggestingProps {
  binding: Binding;
  /** Asked when the list opens. */
  names(): Iterable<string>;
  /** Listed after the names. */
  more?: PickerItem[];
}

/** A name that is typed freely, or chosen from a list. */
export function SuggestingWidget({ binding, names, more = [] }: SuggestingProps): ReactNode {
  const label = binding.label.toLowerCase();
  const choose = (button: HTMLElement): void => {
    const items = Array.from(names(), (name) => ({ label: name, run: () => binding.set(name) }));
    openPicker({ anchor: anchorOf(button), placeholder: `Choose a ${label}`, items: [...items, ...more] });
  };
  return (
    <>
      <StringWidget binding={binding as Binding<unknown> as Binding<string>} />
      <IconButton
        small
        icon="chevron-down"
        label={`Choose ${label}`}
        onClick={(event) => choose(event.currentTarget)}
      />
    </>
  );
}
