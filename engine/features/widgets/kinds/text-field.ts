import { graphemesOf } from '../../../assets/text/graphemes';
import type { Bounds } from '../../../base/math/affine';
import type { Color } from '../../../document/schema/fields';
import type { Part } from '../../gui/api';
import { band, fieldBox, inset, measureRow, plainWords, row, shape, words } from '../parts';
import { openPopup } from '../popup';
import type { Caret, Popup } from '../state';
import {
  caretOf,
  editByKey,
  fitText,
  offsetOf,
  selectionOf,
  setCaret,
  shownCharacters,
  shownPlace,
  type TextField,
  textRoom,
  typeText,
} from '../text-editing';
import { faded, type Theme } from '../theme';
import { type Behaviour, type PopupContent, postWidgetMessage, themeOf } from '../widget';

/** In seconds: how long the caret is on, and then off. */
const BLINK = 0.5;

const [SHIFT, SPACE, ERASE, DONE] = ['Aa', '_', '<', 'OK'];
const LETTER_KEYS = [..."1234567890qwertyuiopasdfghjkl-zxcvbnm,.'@!?&+#", SHIFT, SPACE, ERASE, DONE];
const NUMBER_KEYS = [...'1234567890-.', ERASE, DONE];

export const isCaretOn = ({ world: { game } }: TextField, { since }: Caret): boolean =>
  Math.floor(((game.state.frame - since) * game.dt) / BLINK) % 2 === 0;

/** The selection, the line under an input method's offer, and the caret. */
function marksOf(field: TextField, theme: Theme, caret: Caret, characters: string[], room: Bounds): Part[] {
  const { accentColor, textColor, line, fontSize, snap } = theme;
  const height = band(room, fontSize * 1.2, theme);
  const xOf = (place: number): number => room.left + snap(offsetOf(field, theme, characters, place));
  const between = (a: number, b: number): Bounds => ({
    ...height,
    left: Math.min(xOf(a), xOf(b)),
    right: Math.max(xOf(a), xOf(b)),
  });
  const mark = (bounds: Bounds, color: Color): Part => ({ kind: 'box', bounds, color });
  const [[from, to], at] = [selectionOf(caret), shownPlace(caret)];
  return [
    caret.composing
      ? mark({ ...between(from, at), top: height.bottom + line }, textColor)
      : mark(between(from, to), faded(accentColor, 0.45)),
    ...(isCaretOn(field, caret) ? [mark({ ...height, left: xOf(at), right: xOf(at) + line }, accentColor)] : []),
  ];
}

const submit = (field: TextField): void => postWidgetMessage(field, 'text_submitted', { value: field.data.value });

/** The keys that a gamepad types with. */
function popup(field: TextField, state: Popup): PopupContent {
  const isNumber = field.data.content === 'number';
  const keys = (isNumber ? NUMBER_KEYS : LETTER_KEYS).map((key) =>
    state.isShifted && key.length === 1 ? key.toUpperCase() : key,
  );
  return {
    anchor: fieldBox(field, themeOf(field)),
    columns: isNumber ? 7 : 10,
    cells: keys.map((text) => ({ text })),
    pick(cell) {
      const key = keys[cell];
      if (key === SHIFT) state.isShifted = !state.isShifted;
      else if (key === ERASE) editByKey(field, 'Backspace', new Set());
      else if (key === DONE) submit(field);
      else typeText(field, key === SPACE ? ' ' : key);
      return key !== DONE;
    },
  };
}

export const textField: Behaviour<TextField['data']> = {
  skin(field, theme, state) {
    const [box, style] = [fieldBox(field, theme), theme.styleOf('field', state)];
    const caret = caretOf(field);
    const characters = shownCharacters(field, theme, caret);
    const visible = textRoom(field, theme);
    const room = { ...visible, left: visible.left - (caret?.shift ?? 0) };
    const inside = [
      ...(caret ? marksOf(field, theme, caret, characters, room) : []),
      characters.length > 0
        ? plainWords(theme, { text: characters.join('') }, room, style.textColor, 'left')
        : words(field, theme, field.data.placeholder, visible, faded(style.textColor, 0.45)),
    ];
    const within = inset(visible, -theme.line, 0);
    return row(field, theme, state, box.left, [...shape(box, style), ...inside.map((part) => ({ ...part, within }))]);
  },
  measure: (field, theme) => measureRow(field, theme, 8 * theme.fontSize),
  fit: fitText,
  popup,

  drag(field, [x], isFirst) {
    const theme = themeOf(field);
    const caret = caretOf(field);
    if (!caret || (x < fieldBox(field, theme).left && isFirst)) return false;
    const characters = shownCharacters(field, theme, undefined);
    const wanted = x - textRoom(field, theme).left + caret.shift;
    const distances = [...characters, ''].map((_, place) =>
      Math.abs(offsetOf(field, theme, characters, place) - wanted),
    );
    const at = distances.indexOf(Math.min(...distances));
    setCaret(field, { at, anchor: isFirst ? at : caret.anchor });
    return true;
  },

  activate(field, how) {
    if (how === 'gamepad') openPopup(field, (state) => popup(field, state));
    if (how === 'key') submit(field);
  },
};

/** Puts the caret at the end of a field that is taking the focus. */
export function startEditing(field: TextField): void {
  const at = graphemesOf(field.data.value).length;
  setCaret(field, { at, anchor: at });
}
