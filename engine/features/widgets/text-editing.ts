// What keys and typing do to the text field that has the focus.

import { isRightToLeft } from '../../assets/text/direction';
import { graphemesOf } from '../../assets/text/graphemes';
import type { Bounds } from '../../base/math/affine';
import { clamp } from '../../base/math/scalar';
import { fieldBox, inset, sizeOfWords, widthOf } from './parts';
import type { Caret } from './state';
import type { Theme } from './theme';
import type { DataOfType, textFieldType } from './types';
import { changeValue } from './values';
import { interactionOf, themeOf, type Widget } from './widget';

export type TextField = Widget<DataOfType<typeof textFieldType>>;

/** Line breaks and other controls, which a paste may hold. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it is for.
const CONTROLS = /[\u0000-\u001f\u007f-\u009f\u2028\u2029]+/g;

/** Undefined unless the field has the focus. A script may have shortened the value since the caret last moved. */
export function caretOf(field: TextField): Caret | undefined {
  const { focus, caret } = interactionOf(field) ?? {};
  if (focus !== field.node.handle || !caret) return undefined;
  const { length } = graphemesOf(field.data.value);
  return { ...caret, at: Math.min(caret.at, length), anchor: Math.min(caret.anchor, length) };
}

export const selectionOf = ({ at, anchor }: Caret): [number, number] => [Math.min(at, anchor), Math.max(at, anchor)];

export const textRoom = (field: TextField, theme: Theme): Bounds => inset(fieldBox(field, theme), theme.padding, 0);

/** What is drawn, a character each, with an input method's offer in place of the selection. */
export function shownCharacters({ data }: TextField, theme: Theme, caret: Caret | undefined): string[] {
  const characters = graphemesOf(data.value);
  if (caret?.composing) {
    const [from, to] = selectionOf(caret);
    characters.splice(from, to - from, ...graphemesOf(caret.composing));
  }
  return data.content === 'password' ? characters.map(() => (theme.isPixel ? '*' : '•')) : characters;
}

/** From the left of the text to the place before a character. */
export function offsetOf(field: TextField, theme: Theme, characters: readonly string[], place: number): number {
  const widthTo = (end: number): number => sizeOfWords(field, theme, { text: characters.slice(0, end).join('') })[0];
  return isRightToLeft(characters.join('')) ? widthTo(characters.length) - widthTo(place) : widthTo(place);
}

/** Where the caret is drawn, among `shownCharacters`. */
export const shownPlace = (caret: Caret): number =>
  caret.composing ? selectionOf(caret)[0] + graphemesOf(caret.composing).length : caret.at;

export function setCaret(field: TextField, changes: Partial<Caret>): void {
  const interaction = interactionOf(field);
  if (!interaction) return;
  const theme = themeOf(field);
  const blank = { at: 0, anchor: 0, composing: '', shift: 0 };
  const caret = { ...blank, ...caretOf(field), ...changes, since: field.world.game.state.frame };
  const characters = shownCharacters(field, theme, caret);
  const room = widthOf(textRoom(field, theme)) - theme.line;
  const offset = offsetOf(field, theme, characters, shownPlace(caret));
  const overhang = Math.max(0, sizeOfWords(field, theme, { text: characters.join('') })[0] - room);
  interaction.caret = { ...caret, shift: Math.ceil(clamp(clamp(caret.shift, offset - room, offset), 0, overhang)) };
}

/** The nearest value that the field can hold. */
export function fitText({ data }: TextField, text: string): string {
  return graphemesOf(text.replace(CONTROLS, ' ')).slice(0, data.maxLength).join('');
}

/** Puts text in place of the characters from `from` up to `to`, as much of it as there is room for. */
function replace(field: TextField, [from, to]: readonly number[], text: string): void {
  const { value, maxLength, content } = field.data;
  const characters = graphemesOf(value);
  const [before, after] = [characters.slice(0, from).join(''), characters.slice(to).join('')];
  // The wide digits of a Japanese keyboard are digits too.
  const allowed = content === 'number' ? text.normalize('NFKC').replace(/[^\d.,-]/g, '') : text;
  const room = Math.max(from, maxLength - (characters.length - to));
  // An accent that is typed by itself joins the character before it, and takes no room.
  const head = graphemesOf(
    before +
      allowed
        .replace(/[\r\n]+$/, '')
        .replace(CONTROLS, ' ')
        .slice(0, 32 * maxLength),
  ).slice(0, room);
  changeValue(field, head.join('') + after);
  setCaret(field, { at: head.length, anchor: head.length, composing: '' });
}

export function typeText(field: TextField, text: string): void {
  const caret = caretOf(field);
  if (caret) replace(field, selectionOf(caret), text);
}

function wordEdge(characters: readonly string[], from: number, step: 1 | -1): number {
  const passes = (at: number, isSpace: boolean): boolean => {
    const character = characters[step > 0 ? at : at - 1];
    return character !== undefined && (character === ' ') === isSpace;
  };
  let at = from;
  for (const isSpace of [true, false]) while (passes(at, isSpace)) at += step;
  return at;
}

/** Does what a key does in a line of text, and says whether it is such a key. `held` has the modifier keys. */
export function editByKey(field: TextField, code: string, held: ReadonlySet<string>): boolean {
  const caret = caretOf(field);
  if (!caret) return false;
  const isHeld = (name: string): boolean => held.has(`${name}Left`) || held.has(`${name}Right`);
  const characters = graphemesOf(field.data.value);
  const [from, to] = selectionOf(caret);
  const next = (step: 1 | -1): number =>
    isHeld('Control') || isHeld('Alt')
      ? wordEdge(characters, caret.at, step)
      : clamp(caret.at + step, 0, characters.length);
  const moveTo = (at: number): void => setCaret(field, { at, anchor: isHeld('Shift') ? caret.anchor : at });
  // Control with Alt is how some keyboards type their third characters.
  const isShortcut = (isHeld('Control') && !isHeld('Alt')) || isHeld('Meta');
  if (code === 'ArrowLeft' || code === 'ArrowRight') {
    const step = (code === 'ArrowRight') === isRightToLeft(field.data.value) ? -1 : 1;
    moveTo(from < to && !isHeld('Shift') ? (step > 0 ? to : from) : next(step));
  } else if (code === 'Home' || code === 'End') moveTo(code === 'Home' ? 0 : characters.length);
  else if (code === 'Backspace') replace(field, [from < to ? from : next(-1), to], '');
  else if (code === 'Delete') replace(field, [from, from < to ? to : next(1)], '');
  else if (code === 'KeyA' && isShortcut) setCaret(field, { anchor: 0, at: characters.length });
  else if (code === 'KeyX' && isShortcut) replace(field, [from, to], '');
  else return false;
  return true;
}
