import type { Game } from '../../world/game';
import { layOutText, type TextLayout } from './layout';
import { metricsOf } from './metrics';
import { styleOf, type TextData } from './style';

const layouts = new WeakMap<TextData, { inputs: unknown[]; layout: TextLayout }>();

/** The text of a label or a node as a game shows it. It is laid out again only when something that it depends on has changed. */
export function shownLayout({ bundle }: Game, data: TextData, width: number): TextLayout {
  const style = styleOf(bundle, data);
  const metrics = metricsOf(bundle, style.font, style.bold);
  const { text, leading, tracking, lineBreak } = data;
  const inputs = [
    style,
    metrics,
    style.fontSize,
    style.lineHeight,
    style.cutsWords,
    text,
    leading,
    tracking,
    lineBreak,
    width,
  ];
  const known = layouts.get(data);
  if (known?.inputs.every((input, i) => input === inputs[i])) return known.layout;
  const layout = layOutText(bundle, data, width);
  layouts.set(data, { inputs, layout });
  return layout;
}
