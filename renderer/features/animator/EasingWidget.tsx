import { EASINGS, type Easing } from '@diorama/engine/base/math/easing';
import { type Field, wordsOf } from '@diorama/engine/document/schema/fields';
import type { ReactNode } from 'react';
import type { Binding } from '../../fields/binding';
import { SelectButton } from '../../ui/controls';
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
    <SelectButton
      label={binding.label}
      text={wordsOf(value)}
      icon={<Curve name={value} />}
      open={(anchor) => openPicker({ anchor, placeholder: 'Choose an easing', items })}
    />
  );
}
