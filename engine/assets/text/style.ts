import { type JsonObject, own } from '../../base/json';
import { FONT_SUFFIXES, hasSuffix, IMAGE_SUFFIXES } from '../../base/paths';
import { liveData } from '../../document/schema/field-values';
import { type DataOf, type FieldOf, field } from '../../document/schema/fields';
import type { Bundle } from '../../world/bundle';
import { KEY_FIELDS } from './keys';
import { mapPicturePaths } from './markup';

export const TEXT_STYLE_SUFFIX = '.font.json';

const shownWhen = ({ font }: JsonObject): boolean => !hasSuffix(String(font), [TEXT_STYLE_SUFFIX]);

/** All that decides the shapes of letters. A `*.font.json` file holds these, to be shared. */
export const STYLE_FIELDS = {
  font: field.asset(FONT_SUFFIXES, {
    doc: 'A font file. Without one, the text is in Inter, or as pixel art in Tiny5.',
  }),
  fontSize: field.number(32, {
    doc: 'The height of the letters, in world units.',
    above: 0,
    max: 2048,
    pixelStep: 8,
    shownWhen,
  }),
  bold: field.boolean(false, { doc: 'Heavier strokes.', shownWhen }),
  lineHeight: field.number(1.25, { doc: 'The height of a line, in font sizes.', above: 0, step: 0.01, shownWhen }),
  cutsWords: field.boolean(true, { doc: 'Wrapping cuts a word that is wider than a whole line.', shownWhen }),
  outlineWidth: field.number(0, { doc: 'How far the outline reaches.', min: 0, max: 256, step: 0.1, shownWhen }),
  shadowOffset: field.vec2([0, 0], { doc: 'Where the shadow falls.', min: -256, max: 256, step: 0.1, shownWhen }),
  shadowBlur: field.number(0, { doc: 'How soft the shadow is.', min: 0, max: 256, step: 0.1, shownWhen }),
};

const GLYPH_FIELDS = {
  character: field.string('', { doc: 'The letter.' }),
  rect: field.vec4([0, 0, 0, 0], { doc: 'Its left, top, width and height in the sheet.', min: 0 }),
  offset: field.vec2([0, 0], {
    doc: 'Where the letter is drawn: to the right of the current position, and down from the top of the line.',
  }),
  advance: field.number(0, { doc: 'How far to the right the next letter starts.' }),
};

const hasSheet = ({ sheet }: JsonObject): boolean => sheet !== '';

const fontList = (doc: string): FieldOf<string[]> =>
  field.list(field.asset(FONT_SUFFIXES, { doc: 'A font file.' }), { doc, itemLabel: 'Font', format: 2 });

export const TEXT_SETTINGS = {
  fallbackFonts: {
    ...fontList('For the characters that the font of any text lacks. The first that has one is used.'),
    section: 'Text',
  },
};

/** Only a file can be a bitmap font. Its lengths are pixels of the sheet, and its `fontSize` is the height of a line. */
export const STYLE_FILE_FIELDS = {
  ...STYLE_FIELDS,
  fallbacks: fontList("For the characters that the font lacks. They are tried in order, before the project's."),
  sheet: field.asset(IMAGE_SUFFIXES, { doc: 'A picture of the letters, in place of a font.', section: 'Bitmap font' }),
  baseline: field.number(0, { doc: 'The distance from the top of a line down to the baseline.', shownWhen: hasSheet }),
  glyphs: field.list(field.record(GLYPH_FIELDS, { doc: 'One letter.' }), {
    doc: 'Where each letter is in the sheet.',
    itemLabel: 'Glyph',
    shownWhen: hasSheet,
  }),
};

const { font: _font, ...SHAPE_FIELDS } = STYLE_FIELDS;

/** What labels and GUI text have in common. */
export const TEXT_FIELDS = {
  text: field.string('Label', {
    doc: 'The text to show. It may have several lines.',
    multiline: true,
    mapPaths: mapPicturePaths,
  }),
  ...KEY_FIELDS,
  markup: field.boolean(false, {
    doc: 'Reads tags in the text, such as [b], [color=gold], [wave], [img] and [action=jump].',
    format: 2,
  }),
  font: field.asset([...FONT_SUFFIXES, TEXT_STYLE_SUFFIX], {
    doc: 'A font file, or a text style that also gives the size, outline and shadow. Without one, the text is in Inter, or as pixel art in Tiny5.',
  }),
  ...SHAPE_FIELDS,
  outline: field.color([0, 0, 0, 1], { doc: 'The colour of the outline.' }),
  shadow: field.color([0, 0, 0, 0.6], { doc: 'The colour of the shadow.' }),
  leading: field.number(1, { doc: 'Multiplies the distance between lines.', step: 0.01 }),
  tracking: field.number(0, { doc: 'Extra space between letters, in line heights.', step: 0.005 }),
  lineBreak: field.boolean(false, { doc: 'Wraps lines that are wider than the size.', label: 'Wrap' }),
  unicodeLayout: field.boolean(false, {
    doc: "Breaks lines by Unicode's rules, and measures with kerning and joined letters. Text with markup always does.",
    label: 'Unicode layout',
    shownWhen: ({ markup }) => markup !== true,
  }),
  visibleCharacters: field.number(-1, {
    doc: 'How many characters are shown, from the start. Hidden ones still take their room. -1 shows all.',
    format: 2,
    section: 'Reveal',
    min: -1,
    step: 1,
  }),
  revealSpeed: field.number(0, {
    doc: 'Characters a second. Above 0, the text is typed out as the game starts and whenever it changes.',
    format: 2,
    min: 0,
    step: 1,
    unit: '/s',
  }),
};

export type TextStyle = DataOf<typeof STYLE_FIELDS> & Partial<DataOf<typeof STYLE_FILE_FIELDS>>;
export type Glyph = DataOf<typeof GLYPH_FIELDS>;
export type TextData = DataOf<typeof TEXT_FIELDS>;

const parsed = new WeakMap<JsonObject, TextStyle>();

const glyphMaps = new WeakMap<TextStyle, Map<string, Glyph>>();

/** Of a bitmap font, by character. */
export function glyphsOf(style: TextStyle): Map<string, Glyph> {
  if (!glyphMaps.has(style)) glyphMaps.set(style, new Map(style.glyphs?.map((each) => [each.character, each])));
  return glyphMaps.get(style) as Map<string, Glyph>;
}

/** The text style that `font` names, or else the text's own values. */
export function styleOf({ data }: Pick<Bundle, 'data'>, text: TextStyle): TextStyle {
  if (text.font === '' || !hasSuffix(text.font, [TEXT_STYLE_SUFFIX])) return text;
  const values = own(data, text.font);
  if (!values) return { ...text, font: '' };
  if (!parsed.has(values)) parsed.set(values, liveData(STYLE_FILE_FIELDS, values));
  return parsed.get(values) as TextStyle;
}

/** The engine's own fonts. They have no leading slash, so no project file can have these names. */
export const [DEFAULT_FONT, PIXEL_FONT] = ['Inter', 'Tiny5'];
