import type { Bundle } from '../world/bundle';

// An export stores contents in packs. A pack is its pieces end to end, and is named by a hash of what they are.

/** The folder beside `game.js`, in an export that is too large to have its packs inside that. */
export const PACK_FOLDER = 'packs';
export const packFileOf = (name: string): string => `${PACK_FOLDER}/${name}.js`;

/** `game.js` sets this global to a `GameData`. */
export const GAME_DATA_GLOBAL = 'dioramaGameData';

export interface GameData {
  /** The name of the pack that is the deflated JSON of an `ExportIndex`, and its length. */
  index: [name: string, bytes: number];
  /** The name of the plain script that has the engine, unless that follows in `game.js`. */
  engine?: string;
  /** By name, the packs that are inside `game.js`, in base64. */
  inline: Record<string, string>;
  /** Where a pack's own file leaves its text, as `encodePack` wrote it. */
  loaded: Record<string, string>;
}

/** The bytes of one content from `start` on. */
export type Piece = [hash: string, start: number, bytes: number];

export const DOCUMENT_KINDS = ['scenes', 'data', 'texts'] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

export interface ExportIndex {
  bundle: Omit<Bundle, DocumentKind | 'assets'>;
  /** By path, the hash and length of each one's content, which is its JSON, deflated. */
  documents: Record<DocumentKind, Record<string, [hash: string, bytes: number]>>;
  /** The paths of `Bundle.assets`. */
  held: string[];
  /** By name. */
  packs: Record<string, Piece[]>;
}

// A page on `file://` can load scripts and nothing else. So a pack's file is a script in UTF-16, with two of its bytes
// in each character of one string. The byte order mark overrules whatever charset a server claims. The few characters
// that a string cannot hold are written as two, which adds 3% where base64 would add 33%.
const ESCAPE = 0xf8ff;
const FLIP = 0x4000;

const needsEscape = (unit: number): boolean =>
  unit < 0xd800 ? unit === 0x0a || unit === 0x0d || unit === 0x22 || unit === 0x5c : unit < 0xe000 || unit === ESCAPE;

/** What every pack's file ends with. */
export const PACK_ENDING = '";';

export function encodePack(name: string, bytes: Uint8Array): Uint8Array {
  const opening = `\ufeff${GAME_DATA_GLOBAL}.loaded["${name}"]="`;
  const units = new Uint16Array(opening.length + bytes.length + 1 + PACK_ENDING.length);
  let at = 0;
  for (const sign of opening) units[at++] = sign.charCodeAt(0);
  for (let i = 0; i < bytes.length; i += 2) {
    const unit = i + 1 < bytes.length ? bytes[i] | (bytes[i + 1] << 8) : bytes[i];
    const isEscaped = needsEscape(unit);
    if (isEscaped) units[at++] = ESCAPE;
    units[at++] = isEscaped ? unit ^ FLIP : unit;
  }
  for (const sign of PACK_ENDING) units[at++] = sign.charCodeAt(0);
  return new Uint8Array(units.buffer, 0, 2 * at);
}

export function decodePack(text: string, length: number): Uint8Array {
  const units = new Uint16Array(Math.ceil(length / 2));
  let at = 0;
  for (let i = 0; i < units.length; i++) {
    const unit = text.charCodeAt(at++);
    units[i] = unit === ESCAPE ? text.charCodeAt(at++) ^ FLIP : unit;
  }
  if (at !== text.length) throw new Error('It has been changed since it was exported.');
  return new Uint8Array(units.buffer, 0, length);
}
