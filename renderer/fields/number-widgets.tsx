import type { Rotation } from '@diorama/engine/base/math/quaternion';
import { type Field, field, type NumberRules } from '@diorama/engine/document/schema/fields';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/controls';
import { type Binding, partOf } from './binding';
import { NumberInput } from './NumberInput';
import { useSelectionFlag } from './selection-key';

const PLAIN_NUMBER = field.number(0, { doc: '' });
const DEGREES: NumberRules = { unit: '°' };

export function NumberWidget({ binding }: { binding: Binding<number> }): ReactNode {
  return <NumberInput editable={binding} label={binding.label} rules={binding.field as NumberRules} />;
}

/** Each part is edited by its own path, so that editing one leaves the others of a mixed selection alone. */
function NumberParts({ binding, names }: { binding: Binding; names: readonly string[] }): ReactNode {
  const rules = binding.field as NumberRules;
  return names.map((name, i) => (
    <NumberInput
      key={name}
      editable={binding.child<number>(i, PLAIN_NUMBER, binding.label)}
      label={`${binding.label} ${name}`}
      prefix={name}
      rules={{ ...rules, unit: undefined }}
    />
  ));
}

export function VectorWidget({ binding }: { binding: Binding }): ReactNode {
  return <NumberParts binding={binding} names={(binding.field as Extract<Field, { kind: 'vector' }>).axes} />;
}

export function RangeWidget({ binding }: { binding: Binding }): ReactNode {
  return <NumberParts binding={binding} names={['min', 'max']} />;
}

/** A record of a few numbers, on one row. */
export function InlineRecordWidget({ binding }: { binding: Binding }): ReactNode {
  const { fields } = binding.field as Extract<Field, { kind: 'record' }>;
  return Object.entries(fields).map(([name, part]) => (
    <NumberInput
      key={name}
      editable={binding.child<number>(name, part, binding.label)}
      label={`${binding.label} ${name}`}
      prefix={name[0]}
      rules={part as NumberRules}
    />
  ));
}

const anglesOf = (rotation: Rotation): number[] => (Array.isArray(rotation) ? rotation : [0, 0, rotation]);

/** One angle, until the user asks for the other two or the value uses them. */
export function RotationWidget({ binding }: { binding: Binding<Rotation> }): ReactNode {
  const [wantsAll, setWantsAll] = useSelectionFlag();
  const usesAll = binding.values.some(Array.isArray);
  const input = (name: string, axis: number): ReactNode => {
    const put = (rotation: Rotation, angle: number): Rotation => {
      const [x, y, z] = anglesOf(rotation).with(axis, angle);
      return x === 0 && y === 0 ? z : [x, y, z];
    };
    const editable = partOf(binding, (rotation) => anglesOf(rotation)[axis], put);
    return <NumberInput editable={editable} label={`${binding.label} ${name}`} prefix={name} rules={DEGREES} />;
  };
  return (
    <>
      {(wantsAll || usesAll) && input('x', 0)}
      {(wantsAll || usesAll) && input('y', 1)}
      {input('z', 2)}
      {!usesAll && (
        <IconButton
          small
          icon="rotate-3d"
          label="Turn about x and y too"
          pressed={wantsAll}
          onClick={() => setWantsAll(!wantsAll)}
        />
      )}
    </>
  );
}
