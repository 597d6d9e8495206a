import type { Bounds } from '../../../base/math/affine';
import { clamp } from '../../../base/math/scalar';
import type { Color } from '../../../document/schema/fields';
import type { Part } from '../../gui/api';
import { fieldBox, inset, measureRow, row, shape, sizeOfWords, words } from '../parts';
import { openPopup } from '../popup';
import type { Theme } from '../theme';
import type { DataOfType, dropDownType } from '../types';
import { changeValue } from '../values';
import { type Behaviour, type PopupContent, themeOf, type Widget } from '../widget';

type DropDown = Widget<DataOfType<typeof dropDownType>>;

const fit = ({ data }: DropDown, value: number): number =>
  clamp(Math.round(value), 1, Math.max(1, data.options.length));

/** It points down, at the right of `room`: two strokes, or in the pixel look three ever shorter lines. */
function arrow(room: Bounds, { isPixel, line, fontSize, snap }: Theme, color: Color): Part[] {
  const middle = room.bottom + snap((room.top - room.bottom) / 2);
  if (isPixel) {
    return [0, 1, 2].map((i) => {
      const top = middle + (1 - i) * line;
      return {
        kind: 'box',
        color,
        bounds: { left: room.right - (5 - i) * line, right: room.right - i * line, top, bottom: top - line },
      };
    });
  }
  const [length, half] = [fontSize * 0.42, fontSize / 20];
  return [-1, 1].map((side) => {
    const x = room.right - length * 0.7 + side * (length / 2 - half) * Math.SQRT1_2;
    const bounds = { left: x - length / 2, right: x + length / 2, bottom: middle - half, top: middle + half };
    return { kind: 'box', color, bounds, cornerRadius: half, euler: [0, 0, 45 * side] };
  });
}

function popup(widget: DropDown): PopupContent {
  const { options, value } = widget.data;
  return {
    anchor: fieldBox(widget, themeOf(widget)),
    columns: 1,
    cells: options,
    chosen: fit(widget, value) - 1,
    pick(cell) {
      changeValue(widget, cell + 1);
      return false;
    },
  };
}

export const dropDown: Behaviour<DropDown['data']> = {
  skin(widget, theme, state) {
    const { options, value } = widget.data;
    const [box, style] = [fieldBox(widget, theme), theme.styleOf('field', state)];
    const room = inset(box, theme.padding, 0);
    const chosen = options[fit(widget, value) - 1] ?? {};
    return row(widget, theme, state, box.left, [
      ...shape(box, style),
      words(widget, theme, chosen, { ...room, right: room.right - theme.fontSize }, style.textColor),
      ...arrow(room, theme, style.textColor),
    ]);
  },
  measure(widget, theme) {
    const widest = widget.data.options.reduce(
      (most, option) => Math.max(most, sizeOfWords(widget, theme, option)[0]),
      0,
    );
    return measureRow(widget, theme, widest + 2 * theme.padding + theme.fontSize);
  },
  fit,
  popup,
  activate: (widget) => openPopup(widget, () => popup(widget)),
};
