import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import type { PointerEvent } from 'react';
import { type Anchor, type MenuEntry, openMenu } from '../../ui/menu';
import { openPicker } from '../../ui/picker';
import { trackPress } from '../../ui/pointer-drag';
import { ANY, type GraphNode, NODE_SIZE, nodeAt, snapped } from './graph';
import {
  addStates,
  connect,
  moveCommands,
  NOTHING,
  nodeOf,
  type OpenMachine,
  removeSelected,
  startIn,
} from './machine-edits';
import type { GraphView } from './use-graph-view';

/** What a drag shows before it is let go. */
export interface Sketch {
  kind: 'marquee' | 'link';
  from: Vec2;
  to: Vec2;
}

export interface GraphContext {
  open: OpenMachine;
  view: GraphView;
  sketch(sketch: Sketch | undefined): void;
}

/** Selects a node, and moves the selection with the pointer. Alt turns the snapping off. */
export function pressNode({ open, view }: GraphContext, event: PointerEvent, { index }: GraphNode): void {
  const { selection, select, binding } = open;
  const isSelected = selection.nodes.includes(index);
  const adds = event.shiftKey || event.ctrlKey || event.metaKey;
  const moved = isSelected ? selection.nodes : adds ? [...selection.nodes, index] : [index];
  const origin = view.toGraph(event);
  select({ nodes: moved });
  trackPress(
    event,
    () => {
      const gesture = binding.editor.begin(moved.length === 1 ? 'Move state' : 'Move states', String(binding.owner));
      return {
        move(pointer) {
          const to = view.toGraph(pointer);
          const placeOf = (each: number): Vec2 => {
            const place = nodeOf(open, each).place.map((part, i) => Math.round(part + to[i] - origin[i])) as Vec2;
            return pointer.altKey ? place : snapped(place);
          };
          gesture.update(moveCommands(open, new Map(moved.map((each) => [each, placeOf(each)]))));
        },
        end: gesture.commit,
        cancel: gesture.cancel,
      };
    },
    () => isSelected && select({ nodes: adds ? moved.filter((each) => each !== index) : [index] }),
  );
}

export function chooseTarget(open: OpenMachine, anchor: Anchor, from: number): void {
  const items = open.machine.states.map(({ name }) => ({ label: name, run: () => connect(open, from, name) }));
  openPicker({ anchor, placeholder: 'Add a transition to', empty: 'Add a state first.', items });
}

/** Draws a transition to the state that the pointer is let go on. A click lists the states. */
export function pressPort({ open, view, sketch }: GraphContext, event: PointerEvent, node: GraphNode): void {
  const anchor = { left: event.clientX, top: event.clientY };
  trackPress(
    event,
    () => ({
      move: (pointer) => sketch({ kind: 'link', from: node.place, to: view.toGraph(pointer) }),
      end(pointer) {
        const target = nodeAt(open.nodes, view.toGraph(pointer));
        sketch(undefined);
        if (target && target.index !== ANY) connect(open, node.index, target.name);
      },
      cancel: () => sketch(undefined),
    }),
    () => chooseTarget(open, anchor, node.index),
  );
}

/** Selects what a rectangle touches, or with a click nothing. */
export function pressBackground({ open, view, sketch }: GraphContext, event: PointerEvent): void {
  const from = view.toGraph(event);
  const kept = event.shiftKey ? open.selection.nodes : [];
  trackPress(
    event,
    () => ({
      move(pointer) {
        const to = view.toGraph(pointer);
        const touched = open.nodes.filter(({ place }) =>
          place.every(
            (part, i) => Math.abs(part - (from[i] + to[i]) / 2) <= (Math.abs(to[i] - from[i]) + NODE_SIZE[i]) / 2,
          ),
        );
        sketch({ kind: 'marquee', from, to });
        open.select({ nodes: [...new Set([...kept, ...touched.map(({ index }) => index)])] });
      },
      end: () => sketch(undefined),
      cancel() {
        sketch(undefined);
        open.select(open.selection);
      },
    }),
    () => open.select(NOTHING),
  );
}

export const addStateAt = (open: OpenMachine, point: Vec2): void =>
  addStates(open, 'Add state', [{ position: snapped(point) }], true);

export function showMenuAt({ open, view }: GraphContext, pointer: { clientX: number; clientY: number }): void {
  const [point, anchor] = [view.toGraph(pointer), { left: pointer.clientX, top: pointer.clientY }];
  const node = nodeAt(open.nodes, point);
  if (!node) {
    openMenu(anchor, [
      { label: 'Add a State Here', icon: 'plus', run: () => addStateAt(open, point) },
      { label: 'Frame All', icon: 'maximize', run: view.frameAll },
    ]);
    return;
  }
  const { index } = node;
  const selection = open.selection.nodes.includes(index) ? open.selection : { nodes: [index] };
  const ofState: MenuEntry[] = [
    { label: 'Start Here', icon: 'play', run: () => startIn(open, index) },
    { label: 'Remove', icon: 'trash', run: () => removeSelected(open, selection) },
  ];
  open.select(selection);
  openMenu(anchor, [
    { label: 'Add a Transition to…', icon: 'arrow-right', run: () => chooseTarget(open, anchor, index) },
    ...(index === ANY ? [] : ofState),
  ]);
}
