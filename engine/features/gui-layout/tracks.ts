// One axis of a layout. A track is a row or a column. Distances run from the left, or from the top.

import type { LayoutData } from './schema';

export type Axis = 0 | 1;

export interface SizeRequest {
  length: number;
  grow: number;
}

export interface Span {
  start: number;
  length: number;
}

const SHARES = { start: 0, stretch: 0, spread: 0, center: 0.5, end: 1 };

/** Whether all the children share one track on this axis. */
const isAcross = ({ direction }: LayoutData, axis: Axis): boolean => direction === (axis === 0 ? 'column' : 'row');

function trackOf(layout: LayoutData, axis: Axis, child: number): number {
  if (layout.direction !== 'grid') return isAcross(layout, axis) ? 0 : child;
  return axis === 0 ? child % layout.columns : Math.floor(child / layout.columns);
}

function tracksOf(layout: LayoutData, axis: Axis, wishes: readonly SizeRequest[]): SizeRequest[] {
  const isGrid = layout.direction === 'grid';
  const tracks: SizeRequest[] = [];
  for (const [child, { length, grow }] of wishes.entries()) {
    const index = trackOf(layout, axis, child);
    // A grid's columns share its width, and its rows keep their height.
    const share = !isGrid ? grow : axis === 0 ? Math.max(grow, layout.align === 'stretch' ? 1 : 0) : 0;
    const known = tracks[index] ?? { length: 0, grow: 0 };
    tracks[index] = { length: Math.max(known.length, length), grow: Math.max(known.grow, share) };
  }
  return tracks;
}

const totalOf = (tracks: readonly SizeRequest[], gap: number): number =>
  tracks.reduce((sum, { length }) => sum + length, gap * Math.max(0, tracks.length - 1));

/** The room that the children need. */
export const neededBy = (layout: LayoutData, axis: Axis, wishes: readonly SizeRequest[], gap: number): number =>
  totalOf(tracksOf(layout, axis, wishes), gap);

function spreadTracks(layout: LayoutData, tracks: readonly SizeRequest[], room: number, gap: number): Span[] {
  const lengths = tracks.map(({ length }) => length);
  let free = room - totalOf(tracks, gap);
  // One that has shrunk to nothing leaves the rest of its share to the others.
  for (let growing = [...tracks.keys()].filter((i) => tracks[i].grow > 0); growing.length > 0; ) {
    const perShare = free / growing.reduce((sum, i) => sum + tracks[i].grow, 0);
    const spent = growing.filter((i) => lengths[i] + perShare * tracks[i].grow < 0);
    for (const i of spent.length > 0 ? spent : growing) {
      const change = Math.max(perShare * tracks[i].grow, -lengths[i]);
      lengths[i] += change;
      free -= change;
    }
    growing = spent.length > 0 ? growing.filter((i) => !spent.includes(i)) : [];
  }
  // What overflows does so at the end, where scrolling can reach it.
  const over = Math.max(0, free);
  const between = gap + (layout.justify === 'spread' && tracks.length > 1 ? over / (tracks.length - 1) : 0);
  let start = over * SHARES[layout.justify];
  return lengths.map((length) => {
    const span = { start, length };
    start += length + between;
    return span;
  });
}

/** Where each child goes in `room`. */
export function distribute(
  layout: LayoutData,
  axis: Axis,
  wishes: readonly SizeRequest[],
  room: number,
  gap: number,
): Span[] {
  const across = isAcross(layout, axis);
  const tracks = across
    ? [{ start: 0, length: room }]
    : spreadTracks(layout, tracksOf(layout, axis, wishes), room, gap);
  const fills = layout.align === 'stretch' || !(across || layout.direction === 'grid');
  return wishes.map(({ length }, child) => {
    const track = tracks[trackOf(layout, axis, child)];
    return fills ? track : { start: track.start + (track.length - length) * SHARES[layout.align], length };
  });
}
