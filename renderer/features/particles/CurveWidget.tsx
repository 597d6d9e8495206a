import type { ReactNode } from 'react';
import type { Binding } from '../../fields/binding';
import { NumberInput } from '../../fields/NumberInput';
import { roundTo } from '../../viewport/geometry';
import { RampEditor, type RampKind } from './RampEditor';

const AXES = ['w', 'h'];
/** Room above the largest size, to drag into. */
const HEADROOM = 1.3;

/** A stop sits at the longer side, and dragging it keeps the proportions. */
const CURVE: RampKind = {
  name: 'curve',
  width: 2,
  topOf: (stops) => HEADROOM * Math.max(10, ...stops.flatMap(({ value }) => value)),
  stopStyle: (value, top) => ({ bottom: `clamp(0%, ${(100 * Math.max(...value)) / top}%, 100%)` }),
  raised(value, amount) {
    if (amount === 0) return value;
    const longest = Math.max(...value);
    const target = Math.max(0, longest + amount);
    return value.map((side) => roundTo(longest > 0 ? (side * target) / longest : target, 0.1));
  },
  backdrop(stops, top) {
    const level = [{ ...stops[0], at: 0 }, ...stops, { ...stops[stops.length - 1], at: 1 }];
    const lines = AXES.map((_, axis) => level.map(({ at, value }) => `${at},${1 - value[axis] / top}`).join(' '));
    return (
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        {lines.map((line, axis) => (
          <g key={AXES[axis]} className={lines[0] === lines[1] ? '' : `curve-${AXES[axis]}`}>
            <polygon points={`0,1 ${line} 1,1`} />
            <polyline points={line} />
          </g>
        ))}
      </svg>
    );
  },
  inputs: (part, label) =>
    AXES.map((name, axis) => (
      <NumberInput
        key={name}
        label={`${label} ${name}`}
        prefix={name}
        rules={{ min: 0 }}
        editable={part(
          ({ value }) => value[axis],
          (stop, side) => ({ ...stop, value: stop.value.with(axis, side) }),
        )}
      />
    )),
};

export function CurveWidget({ binding }: { binding: Binding }): ReactNode {
  return <RampEditor binding={binding} kind={CURVE} />;
}
