// Where the focus goes from one widget.

import type { Bounds } from '../../base/math/affine';
import { nodeNamedBy } from './references';
import { scrollersAround } from './scrolling';
import type { Direction } from './state';
import { covers, type Surface, screenBoxOf } from './surface';
import { isInside, type Widget } from './widget';

const OVERRIDES = { up: 'focusUp', down: 'focusDown', left: 'focusLeft', right: 'focusRight' } as const;

/** How much worse a widget is for being to the side than for being further on. */
const SIDEWAYS_COST = 3;

/** Bounds as seen by someone who faces a direction. */
function facing(
  { left, right, bottom, top }: Bounds,
  direction: Direction,
): { near: number; far: number; sides: number[] } {
  const [near, far] = { up: [bottom, top], down: [-top, -bottom], left: [-right, -left], right: [left, right] }[
    direction
  ];
  return { near, far, sides: direction === 'up' || direction === 'down' ? [left, right] : [-top, -bottom] };
}

/** Infinite for what is not that way. */
function costOf(from: Bounds, to: Bounds, direction: Direction): number {
  const [a, b] = [facing(from, direction), facing(to, direction)];
  if (b.near < (a.near + a.far) / 2 || b.far <= a.far) return Infinity;
  const aside = Math.max(0, b.sides[0] - a.sides[1], a.sides[0] - b.sides[1]);
  // Among those straight ahead, the one that lines up best wins.
  const offCentre = Math.abs(a.sides[0] + a.sides[1] - b.sides[0] - b.sides[1]) / 2;
  return Math.max(0, b.near - a.far) + SIDEWAYS_COST * aside + offCentre / 100;
}

export function isInView(widget: Widget): boolean {
  const { left, right, bottom, top } = screenBoxOf(widget);
  return covers(widget, [(left + right) / 2, (bottom + top) / 2]);
}

/** The rest of a scroll view comes before what lies beyond it. Another scroll view is entered where it can be seen. */
export function neighbourOf(surface: Surface, from: Widget, direction: Direction): Widget | undefined {
  const named = surface.find(nodeNamedBy(from, from.data[OVERRIDES[direction]])?.handle);
  if (named && surface.canFocus(named)) return named;
  const [start, scrollers] = [screenBoxOf(from), scrollersAround(from)];
  const candidates = surface
    .focusable()
    .filter((widget) => {
      const [own] = scrollersAround(widget).filter(({ node }) => node !== widget.node);
      return widget !== from && (!own || scrollers.some(({ node }) => node === own.node) || isInView(widget));
    })
    .map((widget) => ({ widget, cost: costOf(start, screenBoxOf(widget), direction) }))
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost)
    .map(({ widget }) => widget);
  const inScrollers = scrollers.map((scroller) => candidates.find((widget) => isInside(widget, scroller)));
  return inScrollers.find(Boolean) ?? candidates[0];
}

/** In the order of the outline, and round again. */
export function nextInOrder(surface: Surface, from: Widget, step: 1 | -1): Widget | undefined {
  const all = surface.focusable();
  return all.at((all.indexOf(from) + step) % all.length);
}
