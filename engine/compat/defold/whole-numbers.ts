const NAME = /[A-Za-z_]\w*/g;
const WHOLE_TYPE = /^(?:u?int|[iu]vec[234])$/;
/** Built-in names that take or give whole numbers. */
const WHOLE_BUILT_INS = /^(?:case|switch|texelFetch\w*|texture(?:Size|\w*Offset)|gl_\w+(?:ID|Index)|\w+Bits\w+)$/;
const WHOLE_ARITHMETIC = /^#|%|<<|>>|\.length\s*\(|(?<![.\w])\d+\s*\/\s*\d+(?![.\w])/;
/** An index, which stays as it is, or a whole number. */
const LITERAL = /\[[^\][]*\]|(?<![\w.]|\d[eE][+-])\d+(?![\w.])/g;
/** A directive, or else up to the end of a statement or the start of a block. */
const PIECE = /#.*|[^#;{}]+/g;

/** Every name that may have to do with whole numbers: with too many, a statement is only left as it was. */
function wholeNamesOf(pieces: string[]): Set<string> {
  const names = new Set<string>();
  for (const piece of pieces) {
    const words = piece.match(NAME) ?? [];
    if (/^#\s*define\b/.test(piece) && !/\d\.|\.\d/.test(piece)) names.add(words[1]);
    const first = words.findIndex((word) => WHOLE_TYPE.test(word));
    if (first < 0) continue;
    const declared = piece.matchAll(/(?:\b(?:u?int|[iu]vec[234])\b(?:\[\w*\])?|,)\s*([A-Za-z_]\w*)(?!\w|\s+\w)/g);
    for (const [, name] of declared) names.add(name);
    const [, result, called] = /^\s*(?:highp\s+)?(\w+)\s+(\w+)\s*\(/.exec(piece) ?? [];
    if (called) names.add(called);
    if (result && WHOLE_TYPE.test(result)) names.add('return');
  }
  return names;
}

/** Desktop GLSL reads `color * 2` as `color * 2.0`, and GLSL ES refuses it. The source must have no comments. */
export function withFloatLiterals(source: string): string {
  const names = wholeNamesOf(source.match(PIECE) ?? []);
  const isWhole = (word: string): boolean => names.has(word) || WHOLE_TYPE.test(word) || WHOLE_BUILT_INS.test(word);
  return source.replace(PIECE, (piece) =>
    WHOLE_ARITHMETIC.test(piece) || piece.match(NAME)?.some(isWhole)
      ? piece
      : piece.replace(LITERAL, (found) => (found.startsWith('[') ? found : `${found}.0`)),
  );
}
