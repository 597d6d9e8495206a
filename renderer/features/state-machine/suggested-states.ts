import type { JsonObject } from '@diorama/engine/base/json';
import { DIRECTIONS, type Direction, SET_SIZES } from '@diorama/engine/features/state-machine/directions';

/** A move and a way, as in `walk_up`, `walk-down-left` or `Walk Right`. */
const FACING = /^(.+?)[_ -]((?:up|down)(?:[_ -]?(?:left|right))?|left|right|side)$/i;

export interface SuggestedState {
  /** The values of a new state. */
  values: JsonObject & { name: string };
  animations: string[];
}

function directionOf(word: string): Direction {
  const letters = word.toLowerCase().replace(/[^a-z]/, '');
  return DIRECTIONS.find((each) => each.toLowerCase() === letters) ?? 'right';
}

/** A state for each animation. Those whose names differ only in a direction at their end become one state with a direction set. */
export function suggestedStates(animations: readonly string[]): SuggestedState[] {
  const moves = new Map<string, Map<Direction, string>>();
  for (const animation of animations) {
    const [, move, way] = FACING.exec(animation) ?? [];
    if (move) moves.set(move, (moves.get(move) ?? new Map()).set(directionOf(way), animation));
  }
  return animations.flatMap((animation): SuggestedState[] => {
    const [, move = ''] = FACING.exec(animation) ?? [];
    const ways = moves.get(move) ?? new Map<Direction, string>();
    const members = [...ways.values()];
    if (ways.size < 2 || !members.includes(animation))
      return [{ values: { name: animation, animation }, animations: [animation] }];
    if (animation !== members[0]) return [];
    const needed = Math.max(...Array.from(ways.keys(), (way) => DIRECTIONS.indexOf(way) + 1));
    const [directions = 'eight'] = Object.entries(SET_SIZES).find(([, size]) => size >= needed) ?? [];
    // The state's own animation stands for the right.
    const { right = '', ...others } = Object.fromEntries(ways);
    return [{ values: { name: move, animation: right, directions, ...others }, animations: members }];
  });
}
