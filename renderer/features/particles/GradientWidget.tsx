import type { Color } from '@diorama/engine/document/schema/fields';
import type { ReactNode } from 'react';
import type { Binding } from '../../fields/binding';
import { ColorInput, cssColor } from '../../fields/ColorWidget';
import { NumberInput } from '../../fields/NumberInput';
import { RampEditor, type RampKind } from './RampEditor';

const GRADIENT: RampKind = {
  name: 'gradient',
  width: 4,
  topOf: () => 1,
  raised: (value) => value,
  stopStyle: ([r, g, b]) => ({ background: cssColor([r, g, b, 1]) }),
  backdrop(stops) {
    const colors = [stops[0], ...stops].map(({ at, value }) => `${cssColor(value as Color)} ${at * 100}%`);
    return (
      <div className="ramp-colors checker">
        <div style={{ background: `linear-gradient(to right, ${colors.join()})` }} />
      </div>
    );
  },
  inputs: (part, label) => (
    <>
      <ColorInput
        label={label}
        editable={part(
          ({ value }) => value as Color,
          (stop, value) => ({ ...stop, value }),
        )}
      />
      <NumberInput
        label={`${label} alpha`}
        prefix="a"
        rules={{ min: 0, max: 1, step: 0.01 }}
        editable={part(
          ({ value }) => value[3],
          (stop, alpha) => ({ ...stop, value: stop.value.with(3, alpha) }),
        )}
      />
    </>
  ),
};

export function GradientWidget({ binding }: { binding: Binding }): ReactNode {
  return <RampEditor binding={binding} kind={GRADIENT} />;
}

/** For a project's own `Field.gradient`. */
export function ColorStopsWidget({ binding }: { binding: Binding }): ReactNode {
  return <RampEditor binding={binding} kind={{ ...GRADIENT, listed: (value) => value }} />;
}
