import { clamp } from '@diorama/engine/base/math/scalar';
import type { Color } from '@diorama/engine/document/schema/fields';
import { Popover } from 'radix-ui';
import { type ReactNode, useEffect, useRef } from 'react';
import { RgbaColorPicker } from 'react-colorful';
import { type Binding, type Editable, type LiveEdit, partOf } from './binding';
import { NumberInput } from './NumberInput';
import { type TextForm, useDraft } from './use-draft';

const toByte = (channel: number): number => Math.round(clamp(channel || 0, 0, 1) * 255);
/** Three decimals tell all 256 levels apart. */
const fromByte = (byte: number): number => Number((byte / 255).toFixed(3));

const asColor = (value: unknown): Color =>
  Array.isArray(value) && value.length === 4 ? (value as Color) : [0, 0, 0, 1];

export const cssColor = ([r, g, b, a]: Color): string => `rgb(${toByte(r)} ${toByte(g)} ${toByte(b)} / ${a})`;

const HEX_FORM: TextForm<Color> = {
  format: (color) =>
    `#${asColor(color)
      .slice(0, 3)
      .map((channel) => toByte(channel).toString(16).padStart(2, '0'))
      .join('')}`,
  parse(text) {
    const digits = /^#?([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.exec(text.trim())?.[1];
    if (!digits) return undefined;
    const pairs = digits.length === 3 ? [...digits].map((digit) => digit + digit) : (digits.match(/../g) as string[]);
    const [r, g, b, a] = pairs.map((pair) => fromByte(Number.parseInt(pair, 16)));
    return (current) => [r, g, b, a ?? asColor(current)[3]];
  },
  expected: 'a colour like #ff8800',
};

/** Each drag in the picker, or run of arrow keys, is one undo step. */
function ColorPicker({ editable }: { editable: Editable<Color> }): ReactNode {
  const edit = useRef<LiveEdit<Color>>(undefined);
  useEffect(() => {
    const commit = (): void => {
      edit.current?.commit();
      edit.current = undefined;
    };
    window.addEventListener('pointerup', commit);
    return () => {
      window.removeEventListener('pointerup', commit);
      commit();
    };
  }, []);
  const [r, g, b, a] = asColor(editable.value);
  return (
    <RgbaColorPicker
      color={{ r: toByte(r), g: toByte(g), b: toByte(b), a }}
      onChange={(picked) => {
        edit.current ??= editable.begin();
        edit.current.update([fromByte(picked.r), fromByte(picked.g), fromByte(picked.b), picked.a]);
      }}
    />
  );
}

export function ColorInput({ editable, label }: { editable: Editable<Color>; label: string }): ReactNode {
  const draft = useDraft(editable, HEX_FORM);
  return (
    <div className="input color" data-invalid={draft.isInvalid}>
      <Popover.Root>
        <Popover.Trigger className="swatch checker" aria-label={`Pick ${label.toLowerCase()}`}>
          <span style={{ background: editable.value && cssColor(asColor(editable.value)) }} />
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            className="popup color-picker"
            aria-label={label}
            side="left"
            sideOffset={8}
            collisionPadding={8}
          >
            <ColorPicker editable={editable} />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      <input aria-label={label} {...draft.inputProps} onFocus={({ target }) => target.select()} />
    </div>
  );
}

export function ColorWidget({ binding }: { binding: Binding<Color> }): ReactNode {
  const alpha = partOf(
    binding,
    (color) => asColor(color)[3],
    (color, value) => asColor(color).with(3, value) as Color,
  );
  return (
    <>
      <ColorInput editable={binding} label={binding.label} />
      <NumberInput
        editable={alpha}
        label={`${binding.label} alpha`}
        prefix="a"
        rules={{ min: 0, max: 1, step: 0.01 }}
      />
    </>
  );
}
