import type { Playhead } from '../../assets/atlas/frame-events';
import type { Vec2, Vec3 } from '../../base/math/quaternion';
import { scriptsOf } from '../../scripting/api/service';
import type { Callback, ScriptValue } from '../../scripting/api/values';
import type { Component } from '../../world/component';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import type { NodeData, SettingsData } from './fields';
import type { GuiData, NodeKind } from './types';

export const MAX_NODES = 65_536;
export const MAX_NODE_DEPTH = 256;
/** The parent of a top node. */
export const NO_NODE = 0;

/** What a file or a layout says of a node. */
export interface NodeValues extends NodeData {
  position: Vec3;
  /** Degrees. */
  euler: Vec3;
  scale: Vec3;
  enabled: boolean;
}

export interface NodeEffect {
  particles: string;
  /** In the world's time. */
  startedAt: number;
  seed: number;
  /** When it was told to emit no more, in seconds since it was played. */
  end?: number;
  /** A script's function, and by emitter how many states it has heard of. */
  listener?: { callback: Callback; told: number[] };
}

export interface GuiNode extends NodeValues {
  /** What scripts know it by. No two nodes of a game ever have the same. */
  handle: number;
  id: string;
  /** Its id in the file. Absent for a node that a script made. */
  source?: string;
  kind: NodeKind;
  parent: number;
  /** From back to front. */
  children: number[];
  /** The name of a texture that a script made, which takes the place of the image. */
  madeTexture?: string;
  flipbook: Playhead & { rate: number; isDone: boolean; callback?: Callback };
  effects: NodeEffect[];
}

export interface NodeAnimation {
  node: number;
  property: string;
  to: ScriptValue;
  easing: ScriptValue;
  duration: number;
  delay: number;
  playback: number;
  callback?: Callback;
  /** Read when the delay ends. */
  from?: ScriptValue;
  elapsed: number;
}

/** Red, green, blue and straight alpha, from the top row down. It is replaced, never written to. */
export interface MadeTexture {
  serial: number;
  width: number;
  height: number;
  pixels: Uint8Array;
}

export interface GuiState {
  nodes: Map<number, GuiNode>;
  roots: number[];
  settings: SettingsData;
  /** Empty for the plain one. */
  layout: string;
  /** The screen that the layout is designed for. */
  designSize: Vec2;
  /** The screen that it is on, in CSS pixels. */
  screen: Vec2;
  animations: NodeAnimation[];
  textures: Map<string, MadeTexture>;
}

export type Gui = Component<GuiData, GuiState>;

const SERIALS: ResourceType<{ last: number }> = { name: 'guiSerials', create: () => ({ last: 0 }) };

export const nextSerial = ({ game }: World): number => ++game.resource(SERIALS).last;

export const nodeAt = (state: GuiState, handle: number): GuiNode => state.nodes.get(handle) as GuiNode;

export const siblingsOf = (state: GuiState, { parent }: GuiNode): number[] =>
  state.nodes.get(parent)?.children ?? state.roots;

/** The node itself, then its parent, and so on up. */
export function lineageOf(state: GuiState, node: GuiNode): GuiNode[] {
  const lineage: GuiNode[] = [];
  for (let at: GuiNode | undefined = node; at; at = state.nodes.get(at.parent)) lineage.push(at);
  return lineage;
}

export const isActive = (state: GuiState, node: GuiNode): boolean =>
  lineageOf(state, node).every(({ enabled }) => enabled);

/** The node and all beneath it, parents first. */
export function treeOf(state: GuiState, node: GuiNode): GuiNode[] {
  return [node, ...node.children.flatMap((child) => treeOf(state, nodeAt(state, child)))];
}

export function copyValues<T extends object>(values: T): T {
  const entries = Object.entries(values).map(([name, value]) => [
    name,
    Array.isArray(value) ? [...value] : typeof value === 'object' ? { ...value } : value,
  ]);
  return Object.fromEntries(entries);
}

/** It goes in front of its siblings. */
export function addNode(state: GuiState, handle: number, kind: NodeKind, values: NodeValues, parent: number): GuiNode {
  if (state.nodes.size >= MAX_NODES)
    throw new Error(`A GUI holds at most ${MAX_NODES} nodes. Delete those that are done with.`);
  const node: GuiNode = {
    ...copyValues(values),
    handle,
    id: `__node${handle}`,
    source: undefined,
    kind,
    parent,
    children: [],
    flipbook: { seconds: 0, rate: 1, isDone: false },
    effects: [],
  };
  state.nodes.set(handle, node);
  siblingsOf(state, node).push(handle);
  return node;
}

function detach(state: GuiState, node: GuiNode): void {
  const siblings = siblingsOf(state, node);
  siblings.splice(siblings.indexOf(node.handle), 1);
}

const heightOf = (state: GuiState, node: GuiNode): number =>
  1 + node.children.reduce((most, child) => Math.max(most, heightOf(state, nodeAt(state, child))), 0);

/** `indexIn` gives its place among its new siblings, which do not yet include it. */
export function moveNode(
  state: GuiState,
  node: GuiNode,
  parent: number,
  indexIn = (siblings: number[]): number => siblings.length,
): void {
  const above = parent === NO_NODE ? [] : lineageOf(state, nodeAt(state, parent));
  if (above.includes(node)) throw new Error(`"${node.id}" cannot go under itself, or under one of its own children.`);
  if (above.length + heightOf(state, node) > MAX_NODE_DEPTH)
    throw new Error(`Nodes nest at most ${MAX_NODE_DEPTH} deep.`);
  detach(state, node);
  node.parent = parent;
  const siblings = siblingsOf(state, node);
  siblings.splice(indexIn(siblings), 0, node.handle);
}

export function dropAnimations(world: World, state: GuiState, which: (animation: NodeAnimation) => boolean): void {
  const dropped = new Set(state.animations.filter(which));
  if (dropped.size === 0) return;
  state.animations = state.animations.filter((animation) => !dropped.has(animation));
  for (const { callback } of dropped) scriptsOf(world)?.release(callback);
}

/** With all beneath it. */
export function deleteNode(world: World, state: GuiState, node: GuiNode): void {
  detach(state, node);
  for (const { handle, flipbook, effects } of treeOf(state, node)) {
    state.nodes.delete(handle);
    for (const callback of [flipbook.callback, ...effects.map(({ listener }) => listener?.callback)])
      scriptsOf(world)?.release(callback);
  }
  dropAnimations(world, state, (animation) => !state.nodes.has(animation.node));
}
