import { ATLAS_SUFFIX } from '../../assets/atlas/format';
import { isPicturePath } from '../../assets/text/markup';
import type { Look } from '../../assets/text/typesetter';
import { own } from '../../base/json';
import { hasSuffix } from '../../base/paths';
import { didYouMean } from '../../base/suggest';
import { TRIGGERS } from '../../scripting/stdlib/input/triggers';
import { NAMED_COLORS, readColor } from './colors';

/** A side of 0 follows from the other. `frame` is empty for an image, and for the first frame of an atlas. */
export type PictureTag = { kind: 'picture'; path: string; frame: string; width: number; height: number };
type Insertion = PictureTag | { kind: 'action' | 'input'; name: string };

/** Words, or a tag that stands for a picture or an icon. Such a tag is shown as `text` if there is no such thing. */
export interface Piece {
  text: string;
  look: Look;
  insertion?: Insertion;
}

export interface Markup {
  pieces: Piece[];
  /** Tags that could not be read, and that are shown as text. `at` is an offset into the source. */
  faults: { at: number; tag: string; advice: string }[];
}

/** Its message says how to mend the tag. */
class TagFault extends Error {}

/** By name. The value that follows the tag's own name is under the empty name. */
type Options = Record<string, string>;

const MAX_LENGTH = 2048;
const MAX_DEPTH = 64;
const TAG = /\[(\/?)([^[\]\s=]*)([\s=][^[\]]*|)\]/g;
const PICTURE_END = /([^[\]]*)\[\/img\]/y;
const CHARACTERS: Readonly<Record<string, string>> = { lb: '[', rb: ']', br: '\n' };

function optionsOf(rest: string, names: readonly string[], example: string): Options {
  const options: Options = {};
  const left = rest.replace(/(?:^|\s(\w+))=(?:"([^"]*)"|(\S+))/g, (whole, name = '', quoted, bare) => {
    options[name] = quoted ?? bare;
    return names.includes(name) ? '' : whole;
  });
  const lacksOnlyValue = names.length === 1 && options[names[0]] === undefined;
  if (left.trim() !== '' || lacksOnlyValue) throw new TagFault(`Write it like ${example}.`);
  return options;
}

function numberOf(text: string | undefined, otherwise: number, least = 0): number {
  const value = text === undefined ? otherwise : /^(\d+\.?|\d*\.\d+)$/.test(text) ? Number(text) : Number.NaN;
  if (text === undefined || (value >= least && value <= MAX_LENGTH)) return value;
  throw new TagFault(`"${text}" must be a number from ${least} to ${MAX_LENGTH}.`);
}

const readSize = (rest: string): Look => ({ fontSize: numberOf(optionsOf(rest, [''], '[font_size=48]')[''], 0, 1) });

/** The tags that change the look of what they enclose. As in Godot, `amp` and `level` are in tenths of a unit. */
const LOOKS: Readonly<Record<string, (rest: string, fontSize: number) => Look>> = {
  b: (rest) => optionsOf(rest, [], '[b]') && { bold: true },
  font_size: readSize,
  size: readSize,
  color(rest) {
    const value = optionsOf(rest, [''], '[color=gold] or [color=#ff8800]')[''];
    const color = readColor(value);
    if (color) return { color };
    const advice =
      didYouMean(value, Object.keys(NAMED_COLORS)) || ' Write a name such as gold, or digits as in #ff8800.';
    throw new TagFault(`"${value}" is not a colour.${advice}`);
  },
  wave(rest, fontSize) {
    const { amp, freq } = optionsOf(rest, ['amp', 'freq'], '[wave amp=50 freq=5]');
    return { wave: { reach: numberOf(amp, Math.max(10, fontSize * 1.2)) / 10, speed: numberOf(freq, 5) } };
  },
  shake(rest, fontSize) {
    const { level, rate } = optionsOf(rest, ['level', 'rate'], '[shake rate=20 level=10]');
    return { shake: { reach: numberOf(level, Math.max(8, fontSize * 0.5)) / 10, rate: numberOf(rate, 20) } };
  },
};

function readPicture(rest: string, target: string | undefined): PictureTag {
  const options = optionsOf(rest, ['', 'width', 'height'], '[img], [img=32x16] or [img height=16]');
  const [, path = '', frame = ''] = /^(\/[^#]*)#?(.*)$/.exec(target ?? '') ?? [];
  if (!(frame === '' ? isPicturePath(path) : hasSuffix(path, [ATLAS_SUFFIX])))
    throw new TagFault('Write a picture like [img]/art/coin.png[/img] or [img]/art/ui.atlas.json#coin[/img].');
  const [width = options.width, height = options.height] = options['']?.split(/x(.*)/s) ?? [];
  return { kind: 'picture', path, frame, width: numberOf(width, 0), height: numberOf(height, 0) };
}

function readIcon(kind: 'action' | 'input', rest: string): Insertion {
  const name = optionsOf(rest, [''], kind === 'action' ? '[action=jump]' : '[input=KeyE]')[''];
  if (kind === 'action' || TRIGGERS.includes(name)) return { kind, name };
  const advice = didYouMean(name, TRIGGERS) || ' Write one such as KeyE, MouseLeft or GamepadStart.';
  throw new TagFault(`"${name}" is not an input.${advice}`);
}

function unknownTag(name: string): TagFault {
  const guess = didYouMean(name, [...Object.keys(LOOKS), 'img', 'action', 'input']);
  return new TagFault(`There is no tag "${name}".${guess} To show a bracket, write [lb] or [rb].`);
}

/** It never throws. A tag that is left open lasts to the end. `fontSize` is the text's own. */
export function parseMarkup(source: string, fontSize: number): Markup {
  const markup: Markup = { pieces: [], faults: [] };
  const open = [{ name: '', look: {} as Look }];
  /** How much of the source is in `pieces`. */
  let done = 0;
  const add = (text: string, insertion?: Insertion): void => {
    if (text !== '') markup.pieces.push({ text, look: open[open.length - 1].look, insertion });
  };

  /** Gives the offset at which the tag ends. */
  function read({ 0: tag, 1: slash, 2: name, 3: rest, index }: RegExpExecArray): number {
    const [end, inner] = [index + tag.length, open[open.length - 1]];
    const readLook = own(LOOKS, name);
    if (slash) {
      if (open.length > 1 && name === inner.name && rest === '') open.pop();
      else if (open.length > 1) throw new TagFault(`Close [${inner.name}] here, with [/${inner.name}].`);
      else throw new TagFault(`No [${name}] is open here. Open one before it, or remove it.`);
    } else if (readLook) {
      if (open.length > MAX_DEPTH) throw new TagFault(`Tags nest at most ${MAX_DEPTH} deep. Close those before it.`);
      open.push({ name, look: { ...inner.look, ...readLook(rest, inner.look.fontSize ?? fontSize) } });
    } else if (name === 'img') {
      PICTURE_END.lastIndex = end;
      const [closing = '', target] = PICTURE_END.exec(source) ?? [];
      add(tag + closing, readPicture(rest, target));
      return end + closing.length;
    } else if (name === 'action' || name === 'input') add(tag, readIcon(name, rest));
    else if (own(CHARACTERS, name) && rest === '') add(CHARACTERS[name]);
    else throw unknownTag(name);
    return end;
  }

  for (const match of source.matchAll(TAG)) {
    if (match.index < done) continue;
    add(source.slice(done, match.index));
    done = match.index;
    try {
      done = read(match);
    } catch (error) {
      if (!(error instanceof TagFault)) throw error;
      markup.faults.push({ at: match.index, tag: match[0], advice: error.message });
    }
  }
  add(source.slice(done));
  return markup;
}
