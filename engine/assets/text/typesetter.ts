// What labels and GUIs ask of the features that a game carries only when its text needs them.

import type { Color } from '../../document/schema/fields';
import type { ServiceKey } from '../../world/services';
import type { TextLayout, TextLine } from './layout';
import type { FontSource } from './metrics';
import type { TextData } from './style';

/** How a part of a text differs from the rest. Lengths are in the text's own units. */
export interface Look {
  fontSize?: number;
  bold?: boolean;
  color?: Color;
  /** `speed` is in radians a second. */
  wave?: { reach: number; speed: number };
  /** `rate` is in jumps a second. */
  shake?: { reach: number; rate: number };
}

/** Something that takes the place of one character. */
export interface Inset {
  width: number;
  height: number;
}

export interface Span {
  /** With an inset, one object replacement character. */
  text: string;
  look: Look;
  inset?: Inset;
}

/** One grapheme of a text, measured. */
export interface Cell extends Span {
  /** How many come before it in the whole text. */
  index: number;
  /** How far it moves the pen, without the letter spacing that follows it. */
  advance: number;
  spacing: number;
  /** Added between the cell before it and itself, when they are on one line. */
  kerning: number;
  /** None of the text's fonts has it. */
  isEstimated: boolean;
  /** In a joining script: whether it is joined to the cell before it, and to the one after. */
  joinsBefore: boolean;
  joinsAfter: boolean;
}

export interface TypesetLine extends TextLine {
  /** In the order of reading. */
  cells: Cell[];
  /** Down from the top of the text. */
  baseline: number;
}

export interface TypesetLayout extends TextLayout {
  lines: TypesetLine[];
  /** The cells of all lines, with the spaces and line ends between them. */
  cells: Cell[];
}

/** Lays text out by Unicode's rules. `spans` stand in for its words. */
export const TYPESETTER: ServiceKey<
  (source: FontSource, data: TextData, width: number, spans?: readonly Span[]) => TypesetLayout
> = { name: 'Unicode layout' };

export const MARKUP_TYPESETTER: ServiceKey<(data: TextData, width: number) => TypesetLayout> = { name: 'markup' };

/** How far above the baseline the middle of an inset lies: as high as that of the letters around it. */
export const middleOf = ({ style, ascent, descent }: TextLayout, { fontSize = style.fontSize }: Look): number =>
  (((ascent - descent) / 2) * fontSize) / style.fontSize;

export const isTypeset = (layout: TextLayout): layout is TypesetLayout => 'cells' in layout;
