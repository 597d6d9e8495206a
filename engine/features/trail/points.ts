import type { Component } from '../../world/component';
import type { TrailData } from './schema';

/** The numbers of one point: its world x and y, its age in seconds, and 1 if a ribbon begins there. */
export const [X, Y, AGE, BEGINS, POINT_LENGTH] = [0, 1, 2, 3, 4];

export interface TrailState {
  /** From the oldest to the newest. */
  points: number[];
  /** The newest point is where its object is. */
  isAttached: boolean;
}

/** Its state is absent in an editor's viewport. */
export type Trail = Component<TrailData, TrailState | undefined>;
