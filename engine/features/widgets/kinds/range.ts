// The slider and the progress bar.

import type { Bounds } from '../../../base/math/affine';
import { clamp, lerp, tidy } from '../../../base/math/scalar';
import type { Part } from '../../gui/api';
import { band, controlBox, heightOf, inset, measureRow, row, shape, sizeOfWords, widthOf, words } from '../parts';
import type { Theme } from '../theme';
import type { WidgetState } from '../theme-format';
import type { DataOfType, RangeData, sliderType } from '../types';
import { changeValue } from '../values';
import { type Behaviour, themeOf, type Widget } from '../widget';

type Slider = Widget<DataOfType<typeof sliderType>>;

/** How many presses of a key take a slider with no step from end to end. */
const KEY_STEPS = 20;

const shareOf = ({ value, min, max }: RangeData): number => clamp((value - min) / (max - min), 0, 1) || 0;

const readoutOf = (data: RangeData): string =>
  data.readout === 'percent' ? `${Math.round(shareOf(data) * 100)}%` : String(Math.round(data.value * 100) / 100);

/** The bar's room, and the readout's to its right. The bar keeps its length whatever the value. */
function roomsOf(widget: Widget<RangeData>, theme: Theme): { bar: Bounds; readout: Bounds } {
  const { data } = widget;
  const box = controlBox(widget, theme);
  const ends = [data.min, data.max].map((value) => readoutOf({ ...data, value }));
  const isFractional = data.readout === 'number' && !Number.isInteger(Reflect.get(data, 'step') || 0.5);
  const widest = Math.max(
    ...ends.map((text) => sizeOfWords(widget, theme, { text: isFractional ? `${text}.00` : text })[0]),
  );
  const split = box.right - (data.readout === 'none' ? 0 : theme.snap(widest + theme.padding));
  return { bar: { ...box, right: split }, readout: { ...box, left: split } };
}

/** The track, filled as far as `end`, and the readout. */
function barParts(widget: Widget<RangeData>, theme: Theme, state: WidgetState, track: Bounds, end: number): Part[] {
  const { data } = widget;
  const { textColor } = theme.styleOf('row', state);
  // The fill is cut and not squeezed, so its ends keep their shape.
  const fill = shape(track, theme.styleOf('fill', state)).map((part) => ({
    ...part,
    within: { ...track, right: end },
  }));
  const { readout } = roomsOf(widget, theme);
  return [
    ...shape(track, theme.styleOf('track', state)),
    ...(end > track.left ? fill : []),
    ...(data.readout === 'none' ? [] : [words(widget, theme, { text: readoutOf(data) }, readout, textColor, 'right')]),
  ];
}

const measure = (widget: Widget<RangeData>, theme: Theme): [number, number] =>
  measureRow(widget, theme, 8 * theme.fontSize);

/** Where the middle of the knob can be, and how large it is. */
function travelOf(widget: Slider, theme: Theme): { travel: Bounds; radius: number } {
  const room = band(roomsOf(widget, theme).bar, theme.fontSize * 1.05, theme);
  const radius = theme.snap(heightOf(room) / (theme.isPixel ? 4 : 2));
  return { travel: inset(room, radius, 0), radius };
}

function fit({ data: { min, max, step } }: Slider, value: number): number {
  return tidy(clamp(step > 0 ? min + Math.round((value - min) / step) * step : value, min, max));
}

export const slider: Behaviour<Slider['data']> = {
  skin(widget, theme, state) {
    const { bar } = roomsOf(widget, theme);
    const { travel, radius } = travelOf(widget, theme);
    const at = travel.left + theme.snap(widthOf(travel) * shareOf(widget.data));
    return row(widget, theme, state, bar.left, [
      ...barParts(widget, theme, state, band(bar, theme.fontSize * (theme.isPixel ? 0.5 : 0.34), theme), at),
      ...shape({ ...travel, left: at - radius, right: at + radius }, theme.styleOf('knob', state)),
    ]);
  },
  measure,
  fit,

  drag(widget, [x], isFirst) {
    const theme = themeOf(widget);
    const { bar } = roomsOf(widget, theme);
    // A click on its words is not meant to throw it to an end.
    if (isFirst && (x < bar.left - theme.padding || x > bar.right + theme.padding)) return false;
    const { travel } = travelOf(widget, theme);
    const share = Math.round(((x - travel.left) / (widthOf(travel) || 1)) * 1000) / 1000;
    changeValue(widget, fit(widget, lerp(widget.data.min, widget.data.max, share)));
    return true;
  },

  steer(widget, direction) {
    if (direction === 'up' || direction === 'down') return false;
    const { value, min, max, step } = widget.data;
    changeValue(widget, fit(widget, value + (direction === 'left' ? -1 : 1) * (step || (max - min) / KEY_STEPS)));
    return true;
  },
};

export const progress: Behaviour<RangeData> = {
  isPassive: true,
  isInert: true,
  skin(widget, theme) {
    const { bar } = roomsOf(widget, theme);
    const track = band(bar, theme.fontSize * 0.75, theme);
    const end = track.left + theme.snap(widthOf(track) * shareOf(widget.data));
    return row(widget, theme, 'normal', bar.left, barParts(widget, theme, 'normal', track, end));
  },
  measure,
  fit: ({ data }, value: number) => clamp(value, data.min, data.max),
};
