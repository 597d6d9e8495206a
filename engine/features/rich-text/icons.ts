// What the icon of each input is made of. Lengths are in eighths of the font size, which are the pixel font's pixels.

import { advanceOf, metricsOf } from '../../assets/text/metrics';
import { own } from '../../base/json';

export type Way = 'Up' | 'Down' | 'Left' | 'Right';

export interface Icon {
  shape: 'key' | 'button' | 'shoulder' | 'stick' | 'cross' | 'mouse' | 'touch';
  /** Words on it. */
  label: string;
  /** An arrow on a key or beside a stick; the arm of a cross; the mouse's button, or the way of its wheel. */
  way?: Way;
  /** In CSS. */
  color?: string;
  width: number;
}

export const ICON_HEIGHT = 9;
/** The font size of a label: as pixel art, and otherwise. */
export const labelSize = (isPixelArt: boolean): number => (isPixelArt ? 8 : 5);

const KEY_LABELS: Readonly<Record<string, string>> = {
  Escape: 'Esc',
  Control: 'Ctrl',
  Delete: 'Del',
  Insert: 'Ins',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
  ContextMenu: 'Menu',
  CapsLock: 'Caps',
  PrintScreen: 'PrtSc',
  Backquote: '`',
  Backslash: '\\',
  Comma: ',',
  Equal: '=',
  Minus: '-',
  Period: '.',
  Quote: "'",
  Semicolon: ';',
  Slash: '/',
  BracketLeft: '[',
  BracketRight: ']',
  Add: '+',
  Subtract: '-',
  Multiply: '*',
  Divide: '/',
  Decimal: '.',
  IntlBackslash: '\\',
  IntlRo: 'Ro',
  IntlYen: '¥',
  Text: 'Abc',
};

/** Buttons are named as on the most common gamepad. */
const GAMEPAD_ICONS: Readonly<Record<string, Omit<Icon, 'width'>>> = {
  RpadDown: { shape: 'button', label: 'A', color: '#2e9e44' },
  RpadRight: { shape: 'button', label: 'B', color: '#d63b3b' },
  RpadLeft: { shape: 'button', label: 'X', color: '#2f74d9' },
  RpadUp: { shape: 'button', label: 'Y', color: '#c98d08' },
  Lshoulder: { shape: 'shoulder', label: 'LB' },
  Rshoulder: { shape: 'shoulder', label: 'RB' },
  Ltrigger: { shape: 'shoulder', label: 'LT' },
  Rtrigger: { shape: 'shoulder', label: 'RT' },
  LstickClick: { shape: 'button', label: 'L3' },
  RstickClick: { shape: 'button', label: 'R3' },
};

function keyLabel(code: string): string {
  const [, pad, name] = /^(?:(Numpad)|Key|Digit)?(.*)$/.exec(code) as string[];
  const plain = own(KEY_LABELS, name) ? name : name.replace(/(Left|Right)$/, '');
  return (pad ? 'Num ' : '') + (own(KEY_LABELS, plain) ?? plain);
}

function partsOf(input: string): Omit<Icon, 'width'> {
  const way = /(Up|Down|Left|Right)$/.exec(input)?.[1] as Way | undefined;
  if (input === 'Touch') return { shape: 'touch', label: '' };
  if (/^(Mouse|Wheel)/.test(input)) return { shape: 'mouse', label: '', way };
  if (input.startsWith('Arrow')) return { shape: 'key', label: '', way };
  if (!input.startsWith('Gamepad')) return { shape: 'key', label: keyLabel(input) };
  const name = input.slice('Gamepad'.length);
  if (name.startsWith('Lpad')) return { shape: 'cross', label: '', way };
  return own(GAMEPAD_ICONS, name) ?? (way ? { shape: 'stick', label: name[0], way } : { shape: 'button', label: name });
}

/** `input` is one of `TRIGGERS`. */
export function iconOf(input: string, isPixelArt: boolean): Icon {
  const parts = partsOf(input);
  const { shape, label, way } = parts;
  if (shape === 'mouse') return { ...parts, width: way === 'Up' || way === 'Down' ? 13 : 7 };
  if (shape === 'stick') return { ...parts, width: 15 };
  const fonts = [metricsOf({ data: {}, settings: { pixelArt: isPixelArt } }, '', true)];
  let ems = 0;
  for (let i = 0; i < label.length; i++) ems += advanceOf(fonts, label.charCodeAt(i));
  // A pixel letter's advance ends with an empty column.
  const words = Math.round(ems * labelSize(isPixelArt)) - Number(isPixelArt);
  const least = isPixelArt && label !== '' && words % 2 === 0 ? ICON_HEIGHT + 1 : ICON_HEIGHT;
  return { ...parts, width: label.length > 1 ? words + (shape === 'button' ? 6 : 4) : least };
}
