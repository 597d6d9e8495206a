import { own } from '../../base/json';
import { resourcePath } from '../../compat/defold/path-endings';
import { liveData } from '../../document/schema/field-values';
import type { ScriptTable } from '../../scripting/api/values';
import type { Game } from '../../world/game';
import { shownLayout } from './shown-text';
import { TEXT_FIELDS, type TextData } from './style';

export function scriptMetrics(game: Game, data: TextData, wrapWidth: number): ScriptTable {
  const { width, height, ascent, descent, lines } = shownLayout(game, data, wrapWidth);
  return { width, height, max_ascent: ascent, max_descent: descent, line_count: lines.length };
}

export interface MeasureOptions {
  width?: number;
  line_break?: boolean;
  leading?: number;
  tracking?: number;
  font_size?: number;
  markup?: boolean;
  unicode_layout?: boolean;
}

export const MEASURE_OPTIONS = {
  width: 'number?',
  line_break: 'boolean?',
  leading: 'number?',
  tracking: 'number?',
  markup: 'boolean?',
  unicode_layout: 'boolean?',
} as const;

/** `font` is the path of a font or a text style, or empty for the default font. */
export function measureWithFont(game: Game, font: string, text: string, options: MeasureOptions): ScriptTable {
  const path = resourcePath(font);
  if (path !== '' && !own(game.bundle.data, path))
    throw new Error(`${path} is not a font of this game. Check the path, and write it as one string.`);
  const { width = 0, line_break: lineBreak, leading, tracking, font_size: fontSize } = options;
  const { markup, unicode_layout: unicodeLayout } = options;
  return scriptMetrics(
    game,
    liveData(TEXT_FIELDS, { font: path, text, lineBreak, leading, tracking, fontSize, markup, unicodeLayout }),
    width,
  );
}
