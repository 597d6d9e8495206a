import type { Playhead } from '../../assets/atlas/frame-events';
import type { Bounds } from '../../base/math/affine';
import type { Vec2, Vec3, Vec4 } from '../../base/math/quaternion';
import type { EulerOrder } from '../../compat/defold/euler-order';
import { scriptsOf } from '../../scripting/api/service';
import type { Callback, ScriptValue } from '../../scripting/api/values';
import type { Component } from '../../world/component';
import type { TypeKey } from '../../world/components';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import type { NodeData, SettingsData } from './fields';
import { GUI_TYPE_NAME } from './names';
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

/**
 * By type, the data of the components beside a node's own that other features give meaning to, such as a button.
 * Those features keep their state for the node here too, under names that do not start with `gui`.
 */
export type Extras = Record<string, object>;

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
  extras?: Extras;
  /** Set while a layout decides its size: the size that it would have otherwise, and the one that it was last given. */
  sizing?: { own: Vec2; given: Vec2 };
  /** It and all in it are drawn over the rest of the GUI, whatever their layers. */
  isRaised?: boolean;
  /** How far its children are shifted, in its own space. */
  scroll?: Vec2;
  /** For a top node: the part of the screen that it takes for the whole screen. */
  area?: Bounds;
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
  /** The parts of its vector that other animations have taken over, like `x`. */
  takenParts?: string[];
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
  /** That of each node's `euler`. Absent for the usual one. */
  eulerOrder?: EulerOrder;
  /** The nodes that a script has deleted, while they last under `deletedNodesLastTheStep`. */
  doomed?: Set<number>;
  /** Set in an editor's viewport. */
  preview?: EditorView;
}

/** What an editor shows of a GUI, beyond how it starts. */
export interface EditorView {
  /** The ids of the selected nodes, which are shown even if they start out of sight. */
  selected?: readonly string[];
  /** The state that every widget is shown in. */
  widgetState?: string;
  /** As in an input event. */
  insets?: Vec4;
}

export type Gui = Component<GuiData, GuiState>;

export const guisIn = ({ components }: World): readonly Gui[] =>
  components.all<GuiData, GuiState>({ name: GUI_TYPE_NAME });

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

/** The new node is drawn in front of its siblings. */
export function addNode(
  state: GuiState,
  handle: number,
  kind: NodeKind,
  values: NodeValues & Pick<GuiNode, 'extras' | 'sizing'>,
  parent: number,
): GuiNode {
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
    ...(values.extras && { extras: structuredClone(values.extras) }),
    ...(values.sizing && { sizing: structuredClone(values.sizing) }),
  };
  state.nodes.set(handle, node);
  siblingsOf(state, node).push(handle);
  return node;
}

/** Without its children. */
export function cloneNode(state: GuiState, handle: number, node: GuiNode, parent: number): GuiNode {
  const copy = addNode(state, handle, node.kind, node, parent);
  copy.flipbook = { ...node.flipbook, callback: undefined };
  return copy;
}

/** Each node of a tree with its copy, parents first. The copy goes under the same parent. */
export function cloneTree(state: GuiState, top: GuiNode, nextHandle: () => number): Map<GuiNode, GuiNode> {
  const copies = new Map<GuiNode, GuiNode>();
  for (const node of treeOf(state, top))
    copies.set(
      node,
      cloneNode(state, nextHandle(), node, copies.get(nodeAt(state, node.parent))?.handle ?? node.parent),
    );
  return copies;
}

export const extraOf = <Data extends object>(node: GuiNode, { name }: TypeKey<Data>): Data | undefined =>
  node.extras?.[name] as Data | undefined;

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
