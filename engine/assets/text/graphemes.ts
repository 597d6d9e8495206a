import { splitGraphemes } from 'unicode-segmenter/grapheme';

/** What a reader sees as single characters. `Intl.Segmenter` is not used, since its rules differ from browser to browser. */
export const graphemesOf = (text: string): string[] => Array.from(splitGraphemes(text));
