// The graph's geometry. Its units are CSS pixels at a zoom of 1, with y down, and a node's place is its middle.
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import type { Condition, StoredMachine, Transition } from '@diorama/engine/features/state-machine/fields';

/** The node of the transitions from any state, in place of the index of a state. */
export const ANY = -1;
export const NODE_SIZE: Vec2 = [120, 40];

const GRID = 10;
/** Between the arrows of one pair of nodes. */
const LANE = 14;

export interface GraphNode {
  index: number;
  name: string;
  place: Vec2;
  transitions: Transition[];
}

/** A transition: the index of its node, and its own among that node's. */
export interface EdgeId {
  from: number;
  index: number;
}

export interface Edge extends EdgeId {
  /** SVG path data. */
  path: string;
  /** Where its arrowhead is, and the way that it points in degrees. */
  head: Vec2;
  angle: number;
  label: string;
}

export const snapped = (place: Vec2): Vec2 => place.map((part) => Math.round(part / GRID) * GRID + 0) as Vec2;

const overlaps = (a: Vec2, b: Vec2): boolean => a.every((part, i) => Math.abs(part - b[i]) < NODE_SIZE[i] + GRID);

/** The first place of a grid from `origin` on that no node covers. */
export function freePlace(taken: readonly Vec2[], [x, y]: Vec2 = [0, 0]): Vec2 {
  for (let i = 0; ; i++) {
    const place: Vec2 = [x + (i % 3) * 180, y + Math.floor(i / 3) * 80];
    if (!taken.some((other) => overlaps(other, place))) return place;
  }
}

/** The any state comes first. States that were given no place, as in a file written by hand, are spread out. */
export function nodesOf({ states, anyState }: StoredMachine): GraphNode[] {
  const isPlaced = ([x, y]: Vec2): boolean => x !== 0 || y !== 0;
  const first = states.findIndex(({ position }) => !isPlaced(position));
  const taken = [anyState, ...states].map(({ position }) => position);
  const nodes = states.map(({ name, position, transitions }, index) => {
    const place = isPlaced(position) || index === first ? position : freePlace(taken);
    if (place !== position) taken.push(place);
    return { index, name, place, transitions };
  });
  return [{ index: ANY, name: 'Any state', place: anyState.position, transitions: anyState.transitions }, ...nodes];
}

export const nodeAt = (nodes: readonly GraphNode[], point: Vec2): GraphNode | undefined =>
  nodes.findLast(({ place }) => place.every((part, i) => Math.abs(part - point[i]) <= NODE_SIZE[i] / 2 + 4));

const SIGNS: Partial<Record<Condition['is'], string>> = {
  above: '>',
  below: '<',
  atLeast: '≥',
  atMost: '≤',
  equal: '=',
  notEqual: '≠',
};

function describeCondition({ parameter, is, value }: Condition): string {
  if (is === 'true' || is === 'false') return `${is === 'false' ? 'not ' : ''}${parameter || '?'}`;
  return `${parameter || '?'} ${SIGNS[is] ?? wordsOf(is).toLowerCase()} ${value}`;
}

/** Like "speed > 10, at end". */
export function describeTransition({ conditions, atEnd, after }: Transition): string {
  return (
    [
      ...conditions.map(describeCondition),
      ...(atEnd ? ['at end'] : []),
      ...(after > 0 ? [`after ${after} s`] : []),
    ].join(', ') || 'at once'
  );
}

type Route = Pick<Edge, 'path' | 'head' | 'angle'>;

/** It stands over the left of its node, clear of arrows that come from above. */
function loopRoute([middle, y]: Vec2, lane: number): Route {
  const [x, top, rise] = [middle - 36, y - NODE_SIZE[1] / 2, 26 + lane * LANE];
  return { path: `M${x - 18} ${top} c0 ${-rise} 36 ${-rise} 36 0`, head: [x, top - 0.75 * rise], angle: 0 };
}

/** It runs from middle to middle, beneath the nodes, and to its own right so that the way back has room. */
function straightRoute(from: Vec2, to: Vec2, lane: number): Route {
  const turn = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const shift = (lane + 0.5) * LANE;
  const [start, end] = [from, to].map(([x, y]): Vec2 => [x - Math.sin(turn) * shift, y + Math.cos(turn) * shift]);
  return {
    path: `M${start} L${end}`,
    head: [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2],
    angle: (turn * 180) / Math.PI,
  };
}

/** A transition to a state that does not exist has no edge. Its state lists it. */
export function edgesOf(nodes: readonly GraphNode[]): Edge[] {
  const byName = new Map(nodes.filter(({ index }) => index !== ANY).map((node) => [node.name, node]));
  return nodes.flatMap((node) =>
    node.transitions.flatMap((transition, index) => {
      const target = byName.get(transition.to);
      if (!target) return [];
      const lane = node.transitions.slice(0, index).filter(({ to }) => to === transition.to).length;
      const route = target === node ? loopRoute(node.place, lane) : straightRoute(node.place, target.place, lane);
      return {
        from: node.index,
        index,
        ...route,
        label: `${node.name} to ${target.name}: ${describeTransition(transition)}`,
      };
    }),
  );
}
