import { advanceIn, type FontSource, fontsOf, isInvisible } from './metrics';
import { glyphsOf, styleOf, type TextStyle } from './style';

/**
 * The characters of `text` that neither a font nor its fallbacks have, each once. `look.font` is a font file, a text
 * style, or empty for the default font.
 */
export function missingCharacters(source: FontSource, look: TextStyle, text: string): string[] {
  const style = styleOf(source, look);
  const fonts = fontsOf(source, style);
  return [...new Set(text)].filter((character) => {
    const code = character.codePointAt(0) as number;
    if (isInvisible(code) || character.trim() === '') return false;
    return style.sheet ? !glyphsOf(style).has(character) : fonts.every((font) => advanceIn(font, code) === undefined);
  });
}
