// What scroll views and lists share. An offset is how far the view has gone to the right, and down.

import type { Bounds } from '../../base/math/affine';
import { transformPoint } from '../../base/math/affine';
import { boundsAround } from '../../base/math/bounds';
import type { Vec2 } from '../../base/math/quaternion';
import { clamp } from '../../base/math/scalar';
import { boxOf, type GuiNode, placeNode } from '../gui/api';
import { background, heightOf, inset, shape, widthOf } from './parts';
import type { Theme } from './theme';
import { listType, scrollType } from './types';
import { asType, type Behaviour, interactionOf, themeOf, toLocal, type Widget, widgetsAround } from './widget';

/** Stored in the `extras` of the scroll view's node. */
interface Scrolling {
  offset: Vec2;
  /** The least and the greatest offsets. */
  least: Vec2;
  most: Vec2;
}

export const isScroller = ({ type }: Widget): boolean => type === scrollType.name || type === listType.name;

export const scrollersAround = (widget: Widget): Widget[] => widgetsAround(widget, widget.node).filter(isScroller);

const STILL: Scrolling = { offset: [0, 0], least: [0, 0], most: [0, 0] };

export const scrollingOf = ({ node }: Widget): Scrolling => (node.extras?.scrolling as Scrolling | undefined) ?? STILL;

export function canScroll(widget: Widget, axis: number): boolean {
  const { least, most } = scrollingOf(widget);
  return most[axis] > least[axis];
}

/** Says whether it has moved. */
export function scrollTo(widget: Widget, wanted: readonly number[], { least, most } = scrollingOf(widget)): boolean {
  const { node, world } = widget;
  const before = scrollingOf(widget).offset;
  const offset = wanted.map((at, axis) => clamp(at, least[axis], most[axis])) as Vec2;
  const [x, y] = world.game.bundle.settings.pixelArt ? offset.map(Math.round) : offset;
  Object.assign(node.extras ?? {}, { scrolling: { offset, least, most } });
  node.scroll = [-x, y];
  return offset.some((at, axis) => at !== before[axis]);
}

export function scrollBy(widget: Widget, [right, down]: readonly number[]): boolean {
  const [x, y] = scrollingOf(widget).offset;
  return scrollTo(widget, [x + right, y + down]);
}

/** Sets how far it can go from how far its content reaches, and says whether that has changed anything. */
export function fitToContent(widget: Widget, content: Bounds): boolean {
  const box = boxOf(widget.node);
  const { direction = 'vertical' } = asType(widget, scrollType)?.data ?? {};
  // Rounding errors would give a view that its content just fills a scrollbar.
  const beyond = (length: number, isAllowed: boolean): number => (isAllowed && length > 1e-3 ? length : 0);
  const [across, down] = [direction !== 'vertical', direction !== 'horizontal'];
  const least: Vec2 = [0 - beyond(box.left - content.left, across), 0 - beyond(content.top - box.top, down)];
  const most: Vec2 = [beyond(content.right - box.right, across), beyond(box.bottom - content.bottom, down)];
  const before = scrollingOf(widget);
  widget.node.clip = true;
  const hasMoved = scrollTo(widget, before.offset, { ...before, least, most });
  return hasMoved || String([least, most]) !== String([before.least, before.most]);
}

/** Scrolls as little as will show some bounds of its own space, as they are now drawn. */
export function showBounds(widget: Widget, { left, right, bottom, top }: Bounds): void {
  const view = inset(boxOf(widget.node), themeOf(widget).padding / 2);
  // Of what is larger than the view, the start is shown.
  scrollBy(widget, [
    Math.min(Math.max(0, right - view.right), left - view.left),
    Math.min(Math.max(0, view.bottom - bottom), view.top - top),
  ]);
}

/** Some bounds of a node's own space, on the screen. */
export function onScreen({ state }: Widget, node: GuiNode, { left, bottom, right, top }: Bounds): Bounds {
  const { matrix } = placeNode(state, node);
  const corners = [left, right].flatMap((x) =>
    [bottom, top].map((y) => transformPoint(matrix, x, y).slice(0, 2) as Vec2),
  );
  return boundsAround(corners) as Bounds;
}

/** Scrolls each of `scrollers`, innermost first, so that a part of a node is in view. */
export function reveal(scrollers: readonly Widget[], node: GuiNode, bounds: Bounds): void {
  for (const scroller of scrollers) {
    if (scroller.node === node) continue;
    const shown = onScreen(scroller, node, bounds);
    const [[left, bottom], [right, top]] = [
      toLocal(scroller, [shown.left, shown.bottom]),
      toLocal(scroller, [shown.right, shown.top]),
    ];
    if (Number.isFinite(left)) showBounds(scroller, { left, bottom, right, top });
  }
}

/** The room that a scrollbar takes at the right or the bottom. */
export const gutterOf = ({ snap, fontSize }: Theme): number => snap(fontSize * 0.5);

/** A scrollbar's thumb, and how far the view goes as that moves by one. */
export function thumbOf(widget: Widget, theme: Theme, axis: number): { box: Bounds; gearing: number } {
  const { offset, least, most } = scrollingOf(widget);
  const view = boxOf(widget.node);
  const track = inset(view, theme.line);
  const [length, seen] = axis === 0 ? [widthOf(track), widthOf(view)] : [heightOf(track), heightOf(view)];
  const range = most[axis] - least[axis];
  const size = Math.min(length / 1.1, theme.snap(Math.max((length * seen) / (seen + range), theme.fontSize)));
  const start = theme.snap(((offset[axis] - least[axis]) / range) * (length - size));
  const thick = theme.snap(gutterOf(theme) / 2);
  const box =
    axis === 0
      ? { ...track, left: track.left + start, right: track.left + start + size, top: track.bottom + thick }
      : { ...track, top: track.top - start, bottom: track.top - start - size, left: track.right - thick };
  return { box, gearing: range / (length - size) };
}

export const scroller: Behaviour = {
  skin(widget, theme, state) {
    const { press } = interactionOf(widget) ?? {};
    const style = theme.styleOf(
      'scrollbar',
      press?.drags === 'bar' && press.node === widget.node.handle ? 'hovered' : 'normal',
    );
    const over = [0, 1].flatMap((axis) =>
      canScroll(widget, axis) ? shape(thumbOf(widget, theme, axis).box, style) : [],
    );
    return { ...background(widget, theme, 'row', state === 'focused' ? state : 'normal'), over };
  },

  steer(widget, direction) {
    const step = themeOf(widget).rowHeight;
    return scrollBy(widget, { up: [0, -step], down: [0, step], left: [-step, 0], right: [step, 0] }[direction]);
  },
};
