import { headingOf } from '../../../base/math/affine';
import type { Vec2, Vec3 } from '../../../base/math/quaternion';
import { clamp } from '../../../base/math/scalar';
import { didYouMean } from '../../../base/suggest';
import { followsDefold } from '../../../compat/defold/rules';
import type { ScriptFunction } from '../../../scripting/api/api';
import { hash, numbersOf, type Pairs, type ScriptValue, vector3 } from '../../../scripting/api/values';
import { restoreNodes, switchLayout } from '../build';
import {
  addNode,
  cloneNode,
  cloneTree,
  deleteNode,
  dropAnimations,
  type GuiNode,
  type GuiState,
  isActive,
  lineageOf,
  moveNode,
  NO_NODE,
  type NodeValues,
  nextSerial,
  siblingsOf,
  treeOf,
} from '../nodes';
import { boxOf, fromScreen, placeNode } from '../placement';
import { defaultValues } from '../plan';
import type { NodeKind } from '../types';
import { fileNamed, type GuiCall, guiFunction, namedFiles, nodeFunction, nodeGetter, nodeOf } from './calls';

function partsOf(name: string, value: ScriptValue): Vec3 {
  const parts = numbersOf(value);
  if (!parts?.every(Number.isFinite)) throw new Error(`${name} must be a vector of finite numbers.`);
  return [parts[0] ?? 0, parts[1] ?? 0, parts[2] ?? 0];
}

function create({ world, state }: GuiCall, kind: NodeKind, position: ScriptValue, more: Partial<NodeValues>): number {
  const values = { ...defaultValues(kind), inheritAlpha: false, position: partsOf('pos', position), ...more };
  return addNode(state, nextSerial(world), kind, values, NO_NODE).handle;
}

const sized = (kind: NodeKind): ScriptFunction =>
  guiFunction(
    `Makes a ${kind} node in front of the others.`,
    { pos: 'any', size: 'any' },
    'number',
    (call, { pos, size }) => create(call, kind, pos, { size: partsOf('size', size).slice(0, 2) as Vec2 }),
  );

const isDoomed = (state: GuiState, node: GuiNode): boolean =>
  state.doomed !== undefined && lineageOf(state, node).some(({ handle }) => state.doomed?.has(handle));

const byId = (entries: [string, number][]): Pairs => ({
  $: 'pairs',
  entries: entries.map(([id, handle]) => [hash(id), handle]),
});

function toPosition({ state }: GuiCall, node: GuiNode, point: ScriptValue): Vec3 {
  const [x, y] = partsOf('The position', point);
  return fromScreen(placeNode(state, node).positionSpace, x, y, node.position[2]) ?? node.position;
}

function setParent(node: GuiNode, call: GuiCall, parent: ScriptValue, keepsPlace = false): void {
  const { state } = call;
  const before = placeNode(state, node).matrix;
  const handle = parent === undefined ? NO_NODE : nodeOf(call, parent).handle;
  if (handle === node.parent && followsDefold(call.game, 'sameParentKeepsOrder')) return;
  moveNode(state, node, handle);
  if (!keepsPlace) return;
  node.position = toPosition(call, node, [before[9], before[10]]);
  const after = placeNode(state, node).matrix;
  const lengthOf = (m: Float64Array, axis: number): number =>
    Math.sqrt(m[axis * 3] * m[axis * 3] + m[axis * 3 + 1] * m[axis * 3 + 1]);
  for (const axis of [0, 1])
    if (lengthOf(after, axis) > 0) node.scale[axis] *= lengthOf(before, axis) / lengthOf(after, axis);
  node.euler[2] += headingOf(before) - headingOf(placeNode(state, node).matrix);
}

const mover = (offset: 0 | 1, doc: string): ScriptFunction =>
  nodeFunction(doc, { reference: 'any?' }, [], (node, call, { reference }) => {
    const other = reference === undefined ? undefined : nodeOf(call, reference);
    if (other === node) return;
    moveNode(call.state, node, (other ?? node).parent, (siblings) =>
      other ? siblings.indexOf(other.handle) + offset : offset * siblings.length,
    );
  });

export const TREE_FUNCTIONS: Record<string, ScriptFunction> = {
  get_node: guiFunction(
    'The node with an id. One inside a template is "instance/id".',
    { id: 'hash' },
    'number',
    ({ state, gui }, { id }) => {
      for (const node of state.nodes.values()) if (node.id === id && !isDoomed(state, node)) return node.handle;
      throw new Error(
        `${gui.data.file} has no node "${id}".${didYouMean(
          id,
          Array.from(state.nodes.values(), (node) => node.id),
        )}`,
      );
    },
    true,
  ),
  get_id: nodeGetter("A node's id.", 'hash', ({ id }) => hash(id)),
  set_id: nodeFunction('Gives a node an id for gui.get_node.', { id: 'hash' }, [], (node, _, { id }) => {
    node.id = id;
  }),
  get_type: nodeGetter('One of gui.TYPE_*. A group counts as a box.', 'string', ({ kind }) =>
    kind === 'group' ? 'box' : kind,
  ),
  new_box_node: sized('box'),
  new_pie_node: sized('pie'),
  new_text_node: guiFunction(
    'Makes a text node in the first named font, or else in the default one.',
    { pos: 'any', text: 'string' },
    'number',
    (call, { pos, text }) => create(call, 'text', pos, { text, font: namedFiles(call.state, 'font')[0]?.file ?? '' }),
  ),
  new_particlefx_node: guiFunction(
    'Makes a particle node.',
    { pos: 'any', particlefx: 'hash' },
    'number',
    (call, { pos, particlefx }) =>
      create(call, 'particles', pos, { particles: fileNamed(call, 'particles', particlefx) }),
  ),
  clone: nodeFunction(
    'Copies a node without its children, under the same parent.',
    {},
    'number',
    (node, { world, state }) => cloneNode(state, nextSerial(world), node, node.parent).handle,
  ),
  clone_tree: nodeFunction(
    'Copies a node and all beneath it. Returns a table from the id of each original to its copy.',
    {},
    'any',
    (node, { world, state }) => {
      const copies = cloneTree(state, node, () => nextSerial(world));
      return byId(Array.from(copies, ([{ id }, { handle }]) => [id, handle]));
    },
  ),
  get_tree: nodeGetter(
    'A table from the id of the node, and of each beneath it, to that node.',
    'any',
    (node, { state }) => byId(treeOf(state, node).map(({ id, handle }) => [id, handle])),
  ),
  delete_node: nodeFunction('Removes a node and all beneath it.', {}, [], (node, { game, world, state }) => {
    if (followsDefold(game, 'deletedNodesLastTheStep')) state.doomed = (state.doomed ?? new Set()).add(node.handle);
    else deleteNode(world, state, node);
  }),
  get_parent: nodeGetter("A node's parent, or nil.", 'number?', ({ parent }) =>
    parent === NO_NODE ? undefined : parent,
  ),
  set_parent: nodeFunction(
    'Puts a node under another, or with nil at the top.',
    { parent: 'any?', keep_scene_transform: 'boolean?' },
    [],
    (node, call, values) => setParent(node, call, values.parent, values.keep_scene_transform),
  ),
  get_index: nodeGetter('Its place among its siblings, from 0 at the back.', 'number', (node, { state }) =>
    siblingsOf(state, node).indexOf(node.handle),
  ),
  move_above: mover(1, 'Puts a node just in front of another, or with nil in front of its siblings.'),
  move_below: mover(0, 'Puts a node just behind another, or with nil behind its siblings.'),
  is_enabled: nodeFunction(
    'Whether a node is enabled; with recursive, whether its parents are too.',
    { recursive: 'boolean?' },
    'boolean',
    (node, { state }, { recursive }) => (recursive ? isActive(state, node) : node.enabled),
    true,
  ),
  set_enabled: nodeFunction(
    'A disabled node and its children are neither drawn nor animated.',
    { enabled: 'any' },
    [],
    (node, _, { enabled }) => {
      node.enabled = enabled !== false && enabled !== undefined;
    },
  ),
  reset_nodes: guiFunction(
    "Gives the file's nodes the file's values again, and stops every animation.",
    {},
    [],
    ({ world, gui, state }) => {
      dropAnimations(world, state, () => true);
      for (const node of state.nodes.values())
        if (node.source !== undefined && node.madeTexture) node.madeTexture = undefined;
      restoreNodes(world, gui, ({ values }) => Object.keys(values));
    },
  ),
  pick_node: nodeFunction(
    "Whether a node's box, enabled or not, holds the point that an action gives as x and y.",
    { x: 'number', y: 'number' },
    'boolean',
    (node, { state, bundle }, { x, y }) => {
      const [width, height] = bundle.settings.designSize;
      const point = fromScreen(
        placeNode(state, node).matrix,
        (x * state.screen[0]) / width,
        (y * state.screen[1]) / height,
      );
      const { left, right, bottom, top } = boxOf(node);
      return point !== undefined && point[0] >= left && point[0] <= right && point[1] >= bottom && point[1] <= top;
    },
    true,
  ),
  get_screen_position: nodeGetter(
    "Where a node is, in the window's pixels from its bottom left.",
    'vector3',
    (node, { state }) => vector3(placeNode(state, node).matrix.subarray(9)),
  ),
  set_screen_position: nodeFunction(
    "Moves a node to a point in the window's pixels.",
    { position: 'any' },
    [],
    (node, call, { position }) => {
      node.position = toPosition(call, node, position);
    },
  ),
  screen_to_local: nodeFunction(
    "The position that would put a node at a point in the window's pixels.",
    { position: 'any' },
    'vector3',
    (node, call, { position }) => vector3(toPosition(call, node, position)),
    true,
  ),
  get_width: guiFunction(
    'The width that the layout is designed for.',
    {},
    'number',
    ({ state }) => state.designSize[0],
    true,
  ),
  get_height: guiFunction(
    'The height that the layout is designed for.',
    {},
    'number',
    ({ state }) => state.designSize[1],
    true,
  ),
  get_layout: guiFunction(
    'The name of the layout in use, which is "" for the plain one.',
    {},
    'hash',
    ({ state }) => hash(state.layout),
    true,
  ),
  get_layouts: guiFunction(
    'A table from the name of each layout to its size.',
    {},
    'any',
    ({ state, bundle }) => ({
      $: 'pairs',
      entries: [{ name: '', size: bundle.settings.designSize }, ...state.settings.layouts].map(({ name, size }) => [
        hash(name),
        vector3(size),
      ]),
    }),
    true,
  ),
  set_layout: guiFunction(
    'Switches to a layout. Returns whether there is one of that name.',
    { layout: 'hash' },
    'boolean',
    ({ world, gui, state }, { layout }) => {
      const exists = layout === '' || state.settings.layouts.some(({ name }) => name === layout);
      if (exists) switchLayout(world, gui, layout);
      return exists;
    },
  ),
  set_render_order: guiFunction(
    'From 0 to 15. A GUI with a higher one draws on top.',
    { order: 'number' },
    [],
    ({ gui }, { order }) => {
      gui.data.renderOrder = clamp(Math.floor(order), 0, 15);
    },
  ),
  set_safe_area_mode: guiFunction(
    'Does nothing here: give a node a Safe area component.',
    { mode: 'string' },
    [],
    () => {},
  ),
  show_keyboard: guiFunction(
    'Does nothing here: a text field brings up the keyboard by itself.',
    { type: 'any?', autoclose: 'any?' },
    [],
    () => {},
  ),
  hide_keyboard: guiFunction('Does nothing here: a text field brings up the keyboard by itself.', {}, [], () => {}),
  reset_keyboard: guiFunction('Does nothing here: typed text is never held back.', {}, [], () => {}),
};
