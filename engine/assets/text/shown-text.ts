import { followsDefold } from '../../compat/defold/rules';
import type { Game } from '../../world/game';
import { shownText } from './keys';
import { layOutText, type TextLayout } from './layout';
import { fontsOf } from './metrics';
import { styleOf, type TextData } from './style';
import { isTypeset, MARKUP_TYPESETTER, TYPESETTER } from './typesetter';

const layouts = new WeakMap<TextData, { inputs: unknown[]; layout: TextLayout }>();

function layOut(game: Game, data: TextData, width: number): TextLayout {
  const { bundle, services } = game;
  return (
    (data.markup && services.find(MARKUP_TYPESETTER)?.(data, width)) ||
    (data.unicodeLayout && services.find(TYPESETTER)?.(bundle, data, width)) ||
    layOutText(bundle, data, width, followsDefold(game, 'textWrapsAtSpaces'))
  );
}

/** The text of a label or a node as a game shows it. It is laid out again only when something that it depends on has changed. */
export function shownLayout(game: Game, data: TextData, width: number): TextLayout {
  const { bundle } = game;
  const style = styleOf(bundle, data);
  const text = shownText(game, data);
  const { leading, tracking, lineBreak } = data;
  const inputs = [
    style,
    style.fontSize,
    style.lineHeight,
    style.cutsWords,
    text,
    leading,
    tracking,
    lineBreak,
    width,
    data.markup,
    data.unicodeLayout,
    ...fontsOf(bundle, style),
  ];
  const known = layouts.get(data);
  const isSame = known?.inputs.length === inputs.length && known.inputs.every((input, i) => input === inputs[i]);
  if (isSame && known.layout.isCurrent?.() !== false) return known.layout;
  const shown = text === data.text ? data : { ...data, text };
  const laidOut = layOut(game, shown, width);
  // Drawing reads the outline and the shadow from the style, which must be the live one and no copy.
  const layout = shown !== data && laidOut.style === shown ? { ...laidOut, style } : laidOut;
  layouts.set(data, { inputs, layout });
  return layout;
}

/** How many characters `visibleCharacters` counts up to: graphemes, with spaces, line ends, pictures and icons. */
export function characterCount(game: Game, data: TextData, width: number): number {
  const layout = shownLayout(game, data, width);
  if (isTypeset(layout)) return layout.cells.length;
  return game.services.get(TYPESETTER)(game.bundle, { ...data, text: layout.source }, 0).cells.length;
}
