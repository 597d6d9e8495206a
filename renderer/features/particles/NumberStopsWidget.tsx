import { clamp } from '@diorama/engine/base/math/scalar';
import type { NumberRules } from '@diorama/engine/document/schema/fields';
import { type ReactNode, useRef } from 'react';
import type { Binding } from '../../fields/binding';
import { NumberInput } from '../../fields/NumberInput';
import { roundTo } from '../../viewport/geometry';
import { RampEditor, type RampKind } from './RampEditor';

/** The editor's `top` is the track's height in values. Its middle is 0 where some value is negative, and else its bottom. */
function kindFor(rules: NumberRules, isSigned: boolean): RampKind {
  const shareOf = (value: number, top: number): number => value / top + (isSigned ? 0.5 : 0);
  return {
    name: 'curve',
    width: 1,
    listed: ([value]) => value,
    topOf: (stops) => (isSigned ? 2.6 : 1.3) * (Math.max(...stops.map(({ value }) => Math.abs(value[0]))) || 1),
    stopStyle: ([value], top) => ({ bottom: `clamp(0%, ${100 * shareOf(value, top)}%, 100%)` }),
    raised: ([value], amount) => [
      amount === 0
        ? value
        : clamp(roundTo(value + amount, 0.001), rules.min ?? (isSigned ? -Infinity : 0), rules.max ?? Infinity),
    ],
    backdrop(stops, top) {
      const level = [{ ...stops[0], at: 0 }, ...stops, { ...stops[stops.length - 1], at: 1 }];
      const line = level.map(({ at, value }) => `${at},${1 - shareOf(value[0], top)}`).join(' ');
      const zero = 1 - shareOf(0, top);
      return (
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,${zero} ${line} 1,${zero}`} />
          <polyline points={line} />
        </svg>
      );
    },
    inputs: (part, label) => (
      <NumberInput
        label={`${label} value`}
        rules={{ step: 0.01, ...rules }}
        editable={part(
          ({ value }) => value[0],
          (stop, value) => ({ ...stop, value: [value] }),
        )}
      />
    ),
  };
}

/** For a project's own `Field.curve`. A drag cannot make it negative, but typing can. */
export function NumberStopsWidget({ binding }: { binding: Binding }): ReactNode {
  const { field, value } = binding;
  const rules = (field.kind === 'list' && field.item.kind === 'record' ? field.item.fields.value : {}) as NumberRules;
  // It stays so, or the track would jump under a stop that is dragged up through 0.
  const isSigned = useRef(false);
  isSigned.current ||= (rules.min ?? 0) < 0 || (Array.isArray(value) && value.some((stop) => stop?.value < 0));
  return <RampEditor binding={binding} kind={kindFor(rules, isSigned.current)} />;
}
