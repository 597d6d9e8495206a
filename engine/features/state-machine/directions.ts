/** Each direction of a set, in degrees counter-clockwise from the x axis. Of two that are equally near, the earlier wins. */
export const HEADINGS = {
  right: 0,
  left: 180,
  up: 90,
  down: 270,
  upRight: 45,
  upLeft: 135,
  downRight: 315,
  downLeft: 225,
} as const;

export type Direction = keyof typeof HEADINGS;

/** A set of some size has that many of these, from the first. */
export const DIRECTIONS = Object.keys(HEADINGS) as Direction[];
export const SET_SIZES = { one: 0, two: 2, four: 4, eight: 8 } as const;

export type DirectionSet = Record<Direction | 'animation', string> & {
  directions: keyof typeof SET_SIZES;
  mirror: boolean;
};

/** In degrees. A heading this close to the border of two directions is on it, so that noise cannot make a sprite flicker. */
const BORDER_WIDTH = 2;

/** From 0 to 180 degrees. */
export const angleBetween = (a: number, b: number): number => Math.abs(((((a - b) % 360) + 540) % 360) - 180);

export interface Facing {
  heading: number;
  animation: string;
  isMirrored: boolean;
}

function facingsOf(set: DirectionSet): Facing[] {
  const drawnFor = (direction: Direction): string =>
    set[direction] || (direction === 'right' && set.left === '' ? set.animation : '');
  return DIRECTIONS.slice(0, SET_SIZES[set.directions]).flatMap((direction): Facing | [] => {
    const heading = HEADINGS[direction];
    if (drawnFor(direction) !== '') return { heading, animation: drawnFor(direction), isMirrored: false };
    const twin = DIRECTIONS.find((other) => angleBetween(HEADINGS[other], 180 - heading) === 0) as Direction;
    return set.mirror && drawnFor(twin) !== '' ? { heading, animation: drawnFor(twin), isMirrored: true } : [];
  });
}

/** By set. It holds only frozen ones, which cannot change. */
const knownFacings = new WeakMap<DirectionSet, Facing[]>();

/** The nearest direction that the set has. On a border, the one nearer to `lastHeading`. Undefined for a set of none. */
export function facingIn(set: DirectionSet, heading: number, lastHeading: number): Facing | undefined {
  const facings = knownFacings.get(set) ?? facingsOf(set);
  if (Object.isFrozen(set)) knownFacings.set(set, facings);
  const least = Math.min(...facings.map((each) => angleBetween(each.heading, heading)));
  return facings
    .filter((each) => angleBetween(each.heading, heading) <= least + 2 * BORDER_WIDTH)
    .sort((a, b) => angleBetween(a.heading, lastHeading) - angleBetween(b.heading, lastHeading))[0];
}
