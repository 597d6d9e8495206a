import { own } from '../../base/json';
import type { Color } from '../../document/schema/fields';

/** As in CSS, but for green, which is Godot's. */
export const NAMED_COLORS: Readonly<Record<string, string>> = {
  aqua: '0ff',
  black: '000',
  blue: '00f',
  brown: 'a52a2a',
  coral: 'ff7f50',
  crimson: 'dc143c',
  cyan: '0ff',
  fuchsia: 'f0f',
  gold: 'ffd700',
  gray: '808080',
  green: '0f0',
  grey: '808080',
  lime: '0f0',
  magenta: 'f0f',
  maroon: '800000',
  navy: '000080',
  olive: '808000',
  orange: 'ffa500',
  pink: 'ffc0cb',
  purple: '800080',
  red: 'f00',
  salmon: 'fa8072',
  silver: 'c0c0c0',
  skyblue: '87ceeb',
  teal: '008080',
  tomato: 'ff6347',
  transparent: '0000',
  violet: 'ee82ee',
  white: 'fff',
  yellow: 'ff0',
};

/** From a name, or from 3, 4, 6 or 8 hex digits with or without `#`. */
export function readColor(text: string): Color | undefined {
  const digits = own(NAMED_COLORS, text.toLowerCase()) ?? /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(text)?.[1];
  if (digits === undefined) return undefined;
  const full = (digits.length < 6 ? digits.replace(/./g, '$&$&') : digits).padEnd(8, 'f');
  return [0, 2, 4, 6].map((at) => Number.parseInt(full.slice(at, at + 2), 16) / 255) as Color;
}
