import { type Field, wordsOf } from '@diorama/engine/document/fields';
import { EASINGS, type Easing } from '@diorama/engine/features/tween/easing';
import type { ReactNode } from 'react';
import type { Binding } from '../../fields/binding';
import { Icon } from '../../ui/Icon';
import { anchorOf } from '../../ui/menu';
import { openPicker } from '../../ui/picker';

function Curve({ name }: { name: string }): ReactNode {
  const ease = EASINGS[name as Easing] ?? Math.floor;
  const points = Array.from({ length: 33 }, (_, i) => `${i / 32},${1 - ease(i / 32)}`);
  return (
    <svg
      viewBox="-0.1 -0.25 1.2 1.5"
      width={16}
      height={18}
      fill="none"
      stroke="currentColor"
      strokeWidth={0.09}
      aria-hidden="true"
    >
      <polyline points={points.join(' ')} />
    </svg>
  );
}

/** A searchable list of curves, each with its picture. */
export function EasingWidget({ binding }: { binding: Binding }): ReactNode {
  const { options } = binding.field as Extract<Field, { kind: 'choice' }>;
  const value = String(binding.value ?? 'mixed');
  const items = options.map((name) => ({
    label: wordsOf(name),
    icon: <Curve name={name} />,
    run: () => binding.set(name),
  }));
  return (
    <button
      type="button"
      className="input select"
      aria-label={binding.label}
      aria-haspopup="dialog"
      onClick={(event) => openPicker({ anchor: anchorOf(event.currentTarget), placeholder: 'Choose an easing', items })}
    >
      <Curve name={value} />
      <span className="clip grow">{wordsOf(value)}</span>
      <Icon name="chevron-down" size={13} className="faint" />
    </button>
  );
}
