import type { ReactNode } from 'react';
import { SelectButton } from '../ui/controls';
import { Icon } from '../ui/Icon';
import { openPicker, type PickerOptions } from '../ui/picker';
import { TONE_ICONS } from '../ui/toast';
import type { Binding } from './binding';

export interface Named {
  name: string;
  detail?: string;
}

/** Chooses one of the names that a file offers, or none. `names` is absent while they are unknown. */
export function NameSelect({
  binding,
  names,
  blank = 'None',
  picker,
}: {
  binding: Binding;
  names: readonly Named[] | undefined;
  blank?: string;
  picker?: Pick<PickerOptions, 'hint' | 'itemsFor'>;
}): ReactNode {
  const { value, label } = binding;
  const isMissing = Boolean(value) && names !== undefined && !names.some(({ name }) => name === value);
  const items = [{ name: '' } as Named, ...(names ?? [])].map(({ name, detail }) => ({
    label: name || blank,
    icon: name ? undefined : 'circle-slash',
    detail,
    run: () => binding.set(name),
  }));
  return (
    <SelectButton
      label={label}
      blank={blank}
      text={value === undefined ? undefined : String(value)}
      icon={isMissing && <Icon name={TONE_ICONS.warning} size={13} className="severity-error" />}
      title={isMissing ? `The file has no "${value}". Choose another.` : undefined}
      open={(anchor) => openPicker({ anchor, placeholder: `Choose ${label.toLowerCase()}`, items, ...picker })}
    />
  );
}
