// The pieces that widgets are drawn from.

import { shownLayout } from '../../assets/text/shown-text';
import { TEXT_FIELDS, type TextData } from '../../assets/text/style';
import type { Bounds } from '../../base/math/affine';
import type { Vec2 } from '../../base/math/quaternion';
import { liveData } from '../../document/schema/field-values';
import type { Color } from '../../document/schema/fields';
import { boxOf, CAPTION_FIELDS, type GuiNode, type Part, type Skin } from '../gui/api';
import { SHADES, type Theme } from './theme';
import type { PartName, Style, WidgetState } from './theme-format';
import type { Caption, Widget } from './widget';

/** Words that are too long for their place are made smaller, down to this, and are then cut. */
const LEAST_SCALE = 0.65;
/** The share of a row that its caption has. */
const CAPTION_SHARE = 0.42;

export const widthOf = ({ left, right }: Bounds): number => right - left;
export const heightOf = ({ bottom, top }: Bounds): number => top - bottom;

export const inset = ({ left, bottom, right, top }: Bounds, x: number, y = x): Bounds => ({
  left: left + x,
  bottom: bottom + y,
  right: Math.max(left + x, right - x),
  top: Math.max(bottom + y, top - y),
});

/** The middle of some bounds, no higher than they are. */
export const band = (bounds: Bounds, height: number, { snap }: Theme): Bounds =>
  inset(bounds, 0, Math.max(0, snap((heightOf(bounds) - height) / 2)));

export function shape(bounds: Bounds, { image, slice9, color, cornerRadius, borderWidth, borderColor }: Style): Part[] {
  const line: Part = { kind: 'box', bounds, cornerRadius, borderWidth, borderColor, isHollow: true };
  const fill: Part = { kind: 'box', bounds, cornerRadius, image, slice9, color };
  // A node's border fades with its colour, so the line is a part of its own.
  return borderWidth > 0 ? [fill, line] : [fill];
}

function textOf({ font, fontSize, isBold: bold }: Theme, caption: Caption): TextData {
  const said = Object.entries(caption).filter(([name]) => Object.hasOwn(CAPTION_FIELDS, name));
  return {
    ...liveData(TEXT_FIELDS, { font, fontSize, bold, text: '', unicodeLayout: true }),
    ...Object.fromEntries(said),
  };
}

export function sizeOfWords({ world }: Widget, theme: Theme, caption: Caption): Vec2 {
  const { width, height } = shownLayout(world.game, textOf(theme, caption), 0);
  return [width, height];
}

/** At their full size, wherever they reach. */
export const plainWords = (
  theme: Theme,
  caption: Caption,
  bounds: Bounds,
  color: Color,
  pivot: GuiNode['pivot'],
): Part => ({
  ...textOf(theme, caption),
  ...{ kind: 'text', bounds, color, pivot },
});

/** Kept inside `bounds`. */
export function words(
  widget: Widget,
  theme: Theme,
  caption: Caption,
  bounds: Bounds,
  color: Color,
  pivot: GuiNode['pivot'] = 'left',
): Part {
  const share = widthOf(bounds) / sizeOfWords(widget, theme, caption)[0];
  if (!(share < 1)) return plainWords(theme, caption, bounds, color, pivot);
  // A pixel font is legible only at its own size.
  const scale = widget.world.game.bundle.settings.pixelArt ? 1 : Math.max(LEAST_SCALE, share);
  const part = plainWords(theme, caption, bounds, color, scale > share ? 'left' : pivot);
  return { ...part, scale: [scale, scale, 1], within: inset(bounds, 0, -theme.fontSize) };
}

/** A box that has a picture, a colour or a shape of its own keeps it. */
export const hasOwnLook = ({ image, atlas, madeTexture, color, cornerRadius, borderWidth }: GuiNode): boolean =>
  Boolean(image || atlas || madeTexture || cornerRadius || borderWidth) || color.slice(0, 3).some((part) => part !== 1);

/** What a widget's whole box is drawn as. */
export function background({ node }: Widget, theme: Theme, part: PartName, state: WidgetState): Skin {
  const [bounds, style] = [boxOf(node), theme.styleOf(part, state)];
  if (!hasOwnLook(node)) return { parts: shape(bounds, style) };
  const isRinged = part !== 'panel' && (state === 'focused' || state === 'pressed');
  const { borderWidth, borderColor } = theme.styleOf('row', 'focused');
  const ring = { ...style, image: '', borderWidth, borderColor, cornerRadius: node.cornerRadius || theme.radius / 2 };
  return { tint: SHADES[state], parts: ['self', ...(isRinged ? shape(bounds, ring).slice(1) : [])] };
}

const hasCaption = (widget: Widget, theme: Theme): boolean => sizeOfWords(widget, theme, widget.node)[0] > 0;

/** Where the control of a row goes: to the right of its caption, or without one all across. */
export function controlBox(widget: Widget, theme: Theme): Bounds {
  const box = boxOf(widget.node);
  const left = box.left + theme.snap(widthOf(box) * CAPTION_SHARE);
  return hasCaption(widget, theme) ? { ...box, left, right: box.right - theme.padding } : inset(box, 2 * theme.line, 0);
}

/** The box of a drop-down or a text field. */
export function fieldBox(widget: Widget, theme: Theme): Bounds {
  return inset(
    controlBox(widget, theme),
    0,
    hasCaption(widget, theme) && !theme.isPixel ? theme.padding / 3 : 2 * theme.line,
  );
}

/** A background and a caption that ends at `captionEnd`, with `control` over them. */
export function row(widget: Widget, theme: Theme, state: WidgetState, captionEnd: number, control: Part[]): Skin {
  const { tint, parts } = background(widget, theme, 'row', state);
  const { node } = widget;
  const box = boxOf(node);
  const room = { ...box, left: box.left + theme.padding, right: captionEnd - theme.snap(theme.padding / 2) };
  const caption = hasCaption(widget, theme)
    ? [words(widget, theme, node, room, theme.styleOf('row', state).textColor)]
    : [];
  return { tint, parts: [...parts, ...caption, ...control] };
}

/** The size of a row whose control needs this width. */
export function measureRow(widget: Widget, theme: Theme, control: number): Vec2 {
  const { padding, rowHeight } = theme;
  const [caption] = sizeOfWords(widget, theme, widget.node);
  const width = Math.max((caption + 1.5 * padding) / CAPTION_SHARE, (control + padding) / (1 - CAPTION_SHARE));
  return [caption > 0 ? width : control + padding, rowHeight];
}
