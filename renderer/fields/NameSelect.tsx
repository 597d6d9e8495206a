import type { ReactNode } from 'react';
import { Icon } from '../ui/Icon';
import { anchorOf } from '../ui/menu';
import { openPicker } from '../ui/picker';
import type { Binding } from './binding';

export interface Named {
  name: string;
  detail?: string;
}

/** Chooses one of the names that a file offers, or none. `names` is absent while they are unknown. */
export function NameSelect({ binding, names }: { binding: Binding; names: readonly Named[] | undefined }): ReactNode {
  const { value, label } = binding;
  const isMissing = Boolean(value) && names !== undefined && !names.some(({ name }) => name === value);
  const items = [{ name: '' } as Named, ...(names ?? [])].map(({ name, detail }) => ({
    label: name || 'None',
    icon: name ? undefined : 'circle-slash',
    detail,
    run: () => binding.set(name),
  }));
  return (
    <button
      type="button"
      className="input select"
      aria-label={label}
      aria-haspopup="dialog"
      title={isMissing ? `The file has no "${value}". Choose another.` : undefined}
      onClick={(event) =>
        openPicker({ anchor: anchorOf(event.currentTarget), placeholder: `Choose ${label.toLowerCase()}`, items })
      }
    >
      {isMissing && <Icon name="triangle-alert" size={13} className="severity-error" />}
      <span className={`clip grow ${value ? '' : 'faint'}`}>
        {value === undefined ? 'Mixed' : String(value) || 'None'}
      </span>
      <Icon name="chevron-down" size={13} className="faint" />
    </button>
  );
}
