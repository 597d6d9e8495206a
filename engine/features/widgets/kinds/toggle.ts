import { boxOf } from '../../gui/api';
import { band, heightOf, inset, row, shape, sizeOfWords } from '../parts';
import type { Theme } from '../theme';
import type { DataOfType, toggleType } from '../types';
import { changeValue } from '../values';
import type { Behaviour } from '../widget';

const switchWidth = ({ snap, fontSize }: Theme): number => snap(fontSize * 2.2);

export const toggle: Behaviour<DataOfType<typeof toggleType>> = {
  skin(widget, theme, state) {
    const { value } = widget.data;
    const box = boxOf(widget.node);
    const right = box.right - Math.min(theme.padding, theme.snap((box.right - box.left - switchWidth(theme)) / 2));
    const track = band({ ...box, left: right - switchWidth(theme), right }, theme.fontSize * 1.2, theme);
    const room = inset(track, 2 * theme.line);
    const left = value ? room.right - heightOf(room) : room.left;
    const knob = { ...room, left, right: left + heightOf(room) };
    return row(widget, theme, state, track.left, [
      ...shape(track, theme.styleOf(value ? 'fill' : 'track', state)),
      ...shape(knob, theme.styleOf('knob', state)),
    ]);
  },
  measure: (widget, theme) => [
    sizeOfWords(widget, theme, widget.node)[0] + switchWidth(theme) + 3 * theme.padding,
    theme.rowHeight,
  ],
  fit: (_, value: boolean) => value,
  activate: (widget) => changeValue(widget, !widget.data.value),
};
