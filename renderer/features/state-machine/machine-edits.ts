import { isJsonArray, isJsonObject, type Json, type JsonObject } from '@diorama/engine/base/json';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import type { Command } from '@diorama/engine/document/commands/command';
import { freeName } from '@diorama/engine/document/model/ids';
import { completeValue } from '@diorama/engine/document/schema/field-values';
import { type Field, field } from '@diorama/engine/document/schema/fields';
import {
  machineFields,
  type State,
  type StoredMachine,
  stateFields,
  type Transition,
} from '@diorama/engine/features/state-machine/fields';
import { parseClipboard, writeClipboard } from '../../core/editing/system-clipboard';
import type { Edits } from '../../core/focus';
import type { Binding } from '../../fields/binding';
import { lean } from '../../fields/lean';
import { isShaped, setList } from '../../fields/stored-lists';
import { toast } from '../../ui/toast';
import { ANY, type EdgeId, freePlace, type GraphNode } from './graph';

export interface Selection {
  nodes: number[];
  edge?: EdgeId;
  /** The one selected state's name is being typed. */
  isRenaming?: boolean;
}

export const NOTHING: Selection = { nodes: [] };

/** The state machine that the panel edits. */
export interface OpenMachine {
  binding: Binding;
  machine: StoredMachine;
  nodes: GraphNode[];
  selection: Selection;
  select(selection: Selection): void;
}

const STATE = field.record(stateFields, { doc: '' });
const itemOf = (list: Field): Field => (list as Extract<Field, { kind: 'list' }>).item;

const statesOf = ({ binding }: OpenMachine): Binding<State[]> => binding.child('states', machineFields.states);

export const bindNode = (open: OpenMachine, index: number): Binding =>
  index === ANY ? open.binding.child('anyState', machineFields.anyState) : statesOf(open).child(index, STATE);

const transitionsOf = (open: OpenMachine, node: number): Binding<Transition[]> =>
  bindNode(open, node).child('transitions', stateFields.transitions);

export const bindEdge = (open: OpenMachine, { from, index }: EdgeId): Binding =>
  transitionsOf(open, from).child(index, itemOf(stateFields.transitions));

export const nodeOf = ({ nodes }: OpenMachine, index: number): GraphNode => nodes[index + 1];

const setCommand = <T>({ subjects, path, field }: Binding<T>, value: T): Command =>
  subjects[0].command(path, lean(field, value as Json));

const run = ({ binding: { editor, owner } }: OpenMachine, label: string, commands: Command[]): void =>
  void editor.edit(label, commands, String(owner));

export const moveCommands = (open: OpenMachine, places: ReadonlyMap<number, Vec2>): Command[] =>
  Array.from(places, ([index, place]) =>
    setCommand(bindNode(open, index).child<Vec2>('position', stateFields.position), place),
  );

/** Each gets a free name, and transitions among them follow that. Those to states that do not exist are left out. */
export function addStates(open: OpenMachine, label: string, given: JsonObject[], isRenaming = false): void {
  const { states } = open.machine;
  const [existing, places] = [states.map(({ name }) => name), open.nodes.map(({ place }) => place)];
  const added = given.map((each) => completeValue(STATE, each) as unknown as State);
  const [taken, names] = [new Set(existing), new Map(existing.map((name) => [name, name]))];
  const newNames = added.map(({ name }) => {
    names.set(
      name,
      freeName(name, (each) => taken.has(each)),
    );
    taken.add(names.get(name) as string);
    return names.get(name) as string;
  });
  const placed = added.map((state, i) => {
    places.push(freePlace(places, state.position));
    const transitions = state.transitions.flatMap((each) =>
      names.has(each.to) ? { ...each, to: names.get(each.to) as string } : [],
    );
    return { ...state, name: newNames[i], position: places.at(-1) as Vec2, transitions };
  });
  setList(statesOf(open), label, (items) => [...items, ...placed]);
  open.select({ nodes: placed.map((_, i) => states.length + i), isRenaming });
}

/** With nothing to wait for, a state would be left as soon as it is entered. So a new transition waits for its end. */
export function connect(open: OpenMachine, from: number, to: string): void {
  const index = nodeOf(open, from).transitions.length;
  const { parameters } = open.machine;
  const likely = parameters.find(({ name }) => name === to) ?? parameters.find(({ type }) => type === 'trigger');
  const parameter = (likely ?? parameters[0])?.name ?? '';
  const waits = from === ANY ? { conditions: [{ parameter }] } : { atEnd: true };
  setList(transitionsOf(open, from), 'Add transition', (items) => [
    ...items,
    { to, ...waits } as unknown as Transition,
  ]);
  open.select({ nodes: [], edge: { from, index } });
}

export function renameState(open: OpenMachine, index: number, name: string): void {
  if (open.machine.states.some((state) => state.name === name))
    toast('warning', `There is already a state "${name}". Choose another name.`);
  else bindNode(open, index).child<string>('name', stateFields.name).set(name, 'Rename state');
}

export const startIn = (open: OpenMachine, index: number): void =>
  open.binding.child<string>('start', machineFields.start).set(nodeOf(open, index).name, 'Set the first state');

export function raiseTransition(open: OpenMachine, { from, index }: EdgeId): void {
  setList(transitionsOf(open, from), 'Move transition', (items) =>
    items.toSpliced(index, 1).toSpliced(index - 1, 0, items[index]),
  );
}

/** A state goes with the transitions that lead to it. */
export function removeSelected(open: OpenMachine, { nodes, edge }: Selection): void {
  const { states, anyState, start } = open.machine;
  open.select(NOTHING);
  if (edge) {
    setList(transitionsOf(open, edge.from), 'Remove transition', (items) => items.toSpliced(edge.index, 1));
    return;
  }
  const kept = states.filter((_, i) => !nodes.includes(i));
  const isGone = (name: string): boolean =>
    states.some((each) => each.name === name) && !kept.some((each) => each.name === name);
  const pruned = (transitions: Transition[]): Transition[] => transitions.filter(({ to }) => !isGone(to));
  run(open, states.length - kept.length === 1 ? 'Remove state' : 'Remove states', [
    setCommand(
      statesOf(open),
      kept.map((state) => ({ ...state, transitions: pruned(state.transitions) })),
    ),
    setCommand(transitionsOf(open, ANY), pruned(anyState.transitions)),
    ...(isGone(start) ? [open.binding.subjects[0].command('start', '')] : []),
  ]);
}

function paste(open: OpenMachine, text: string): void {
  const { states } = parseClipboard(text);
  const isSound =
    isJsonArray(states) &&
    states.every(isJsonObject) &&
    isShaped(completeValue(machineFields.states, states), machineFields.states);
  if (isSound) addStates(open, 'Paste states', [...states]);
  else toast('info', 'The clipboard holds no states.');
}

/** What the editing keys do in the graph. */
export function graphEdits(open: OpenMachine): Edits {
  const { selection, select, machine } = open;
  const chosen = selection.nodes.filter((index) => index !== ANY);
  const states = chosen.map(
    (index) => lean(STATE, { ...machine.states[index], position: nodeOf(open, index).place }) as JsonObject,
  );
  const copy = (): void => writeClipboard({ states });
  const remove = (): void => removeSelected(open, selection);
  const cut = (): void => {
    copy();
    remove();
  };
  return {
    paste: (text) => paste(open, text),
    selectAll: () => select({ nodes: open.nodes.map(({ index }) => index) }),
    deselect: () => select(NOTHING),
    delete: (chosen.length > 0 || selection.edge !== undefined) && remove,
    rename: chosen.length === 1 && (() => select({ nodes: chosen, isRenaming: true })),
    ...(chosen.length > 0 && { copy, cut, duplicate: () => addStates(open, 'Duplicate states', states) }),
  };
}
