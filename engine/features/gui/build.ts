import { own } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import type { World } from '../../world/world';
import {
  addNode,
  copyValues,
  deleteNode,
  type Extras,
  type Gui,
  type GuiNode,
  type GuiState,
  moveNode,
  NO_NODE,
  type NodeValues,
  nextSerial,
} from './nodes';
import { fitToPicture } from './pictures';
import { type GuiPlan, type PlannedNode, planOfScene } from './plan';

export function planOf({ game }: World, { data }: Pick<Gui, 'data'>): GuiPlan {
  const scene = own(game.bundle.scenes, data.file);
  if (!scene) throw new Error(`${data.file} is not part of this game. Write its whole path as one string.`);
  return planOfScene(game, scene);
}

/** How much of a change in the design size a node follows, by its anchor. */
const ANCHOR_SHARES = { left: 0, bottom: 0, none: 0.5, right: 1, top: 1 };

/** The values of a node that differ in a layout. `plain` is the design size of the plain layout. */
function changesIn({ settings }: GuiPlan, planned: PlannedNode, layout: string, plain: Vec2): Partial<NodeValues> {
  const variant = planned.variants.get(layout) ?? {};
  const { keepsAnchors, size = plain } = settings.layouts.find(({ name }) => name === layout) ?? {};
  if (!keepsAnchors || planned.parent !== undefined || variant.position) return variant;
  const { position, xAnchor, yAnchor } = { ...planned.values, ...variant };
  const [x, y] = [xAnchor, yAnchor].map(
    (anchor, axis) => position[axis] + (size[axis] - plain[axis]) * ANCHOR_SHARES[anchor],
  );
  return { ...variant, position: [x, y, position[2]] };
}

const valuesIn = (plan: GuiPlan, planned: PlannedNode, layout: string, plain: Vec2): NodeValues => ({
  ...planned.values,
  ...changesIn(plan, planned, layout, plain),
});

const sizeOfLayout = ({ settings }: GuiPlan, layout: string, plain: Vec2): Vec2 =>
  settings.layouts.find(({ name }) => name === layout)?.size ?? plain;

/** `nextHandle` numbers the nodes. */
export function createState(
  plan: GuiPlan,
  layout: string,
  designSize: Vec2,
  screen: Vec2,
  nextHandle: () => number,
): GuiState {
  const state: GuiState = {
    nodes: new Map(),
    roots: [],
    settings: structuredClone(plan.settings),
    layout,
    designSize: [...sizeOfLayout(plan, layout, designSize)],
    screen: [...screen],
    animations: [],
    textures: new Map(),
    ...(plan.eulerOrder && { eulerOrder: plan.eulerOrder }),
  };
  const handles = new Map<string | undefined, number>();
  for (const planned of plan.nodes) {
    const node = addNode(
      state,
      nextHandle(),
      planned.kind,
      { ...valuesIn(plan, planned, layout, designSize), extras: planned.extras },
      handles.get(planned.parent) ?? NO_NODE,
    );
    node.id = node.source = planned.id;
    handles.set(planned.id, node.handle);
  }
  return state;
}

const bySource = ({ nodes }: GuiState): Map<string | undefined, GuiNode> =>
  new Map([...nodes.values()].filter(({ source }) => source !== undefined).map((node) => [node.source, node]));

/** Gives the file's nodes the file's values again: those that `namesOf` lists for each. */
export function restoreNodes(world: World, gui: Gui, namesOf: (planned: PlannedNode) => string[]): void {
  const nodes = bySource(gui.state);
  const plan = planOf(world, gui);
  for (const planned of plan.nodes) {
    const node = nodes.get(planned.id);
    if (!node) continue;
    const values = copyValues(valuesIn(plan, planned, gui.state.layout, world.game.bundle.settings.designSize));
    for (const name of namesOf(planned)) Reflect.set(node, name, Reflect.get(values, name));
    fitToPicture(world.game.bundle, gui.state, node);
  }
  world.components.redraw(gui);
}

export function announceLayout(world: World, { entity, id, state }: Gui, previous: string): void {
  const to = { world: world.id, entity, component: id };
  const data = { id: { $: 'hash', text: state.layout }, previous_id: { $: 'hash', text: previous } };
  world.post({ to, name: 'layout_changed', data, sender: to });
}

/** What scripts have set stays, apart from the values that some layout changes. */
export function switchLayout(world: World, gui: Gui, layout: string): void {
  const { state } = gui;
  const previous = state.layout;
  if (layout === previous) return;
  state.layout = layout;
  const [plan, { designSize }] = [planOf(world, gui), world.game.bundle.settings];
  state.designSize = [...sizeOfLayout(plan, layout, designSize)];
  restoreNodes(world, gui, (planned) =>
    [layout, previous].flatMap((each) => Object.keys(changesIn(plan, planned, each, designSize))),
  );
  announceLayout(world, gui, previous);
}

function followExtras(node: GuiNode, before: Extras = {}, after: Extras = {}): void {
  const followed = Object.entries(after).map(([type, data]) => {
    const edited = Object.entries(data).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(before[type] ?? {}, name)),
    );
    return [type, { ...node.extras?.[type], ...structuredClone(Object.fromEntries(edited)) }];
  });
  const hasLostOne = Object.keys(before).some((type) => !after[type]);
  // What a feature has kept for a component that is gone must not outlast it. Those that stay work theirs out again.
  if (hasLostOne) Object.assign(node, { extras: {}, area: undefined, scroll: undefined, isRaised: undefined });
  node.extras = { ...node.extras, ...Object.fromEntries(followed) };
}

/** Takes in an edited file. Nodes keep their handles, and whatever the edit did not touch. */
export function followEdit(world: World, gui: Gui, before: GuiPlan): void {
  const { state } = gui;
  const plan = planOf(world, gui);
  const nodes = bySource(state);
  const { designSize } = world.game.bundle.settings;
  const old = new Map(before.nodes.map((planned) => [planned.id, planned]));
  const shapeOf = ({ nodes: all }: GuiPlan): string => JSON.stringify(all.map(({ id, parent }) => [id, parent]));
  const isRestructured = shapeOf(before) !== shapeOf(plan);
  for (const planned of plan.nodes) {
    const parent = nodes.get(planned.parent)?.handle ?? NO_NODE;
    const node = nodes.get(planned.id);
    if (node) node.kind = planned.kind;
    if (node && (node.extras || planned.extras)) followExtras(node, old.get(planned.id)?.extras, planned.extras);
    if (node && isRestructured) moveNode(state, node, parent);
    if (node || old.has(planned.id)) continue;
    const added = addNode(
      state,
      nextSerial(world),
      planned.kind,
      { ...valuesIn(plan, planned, state.layout, designSize), extras: planned.extras },
      parent,
    );
    added.id = added.source = planned.id;
    nodes.set(planned.id, added);
  }
  const kept = new Set<string | undefined>(plan.nodes.map(({ id }) => id));
  for (const [id, node] of nodes) if (!kept.has(id) && state.nodes.has(node.handle)) deleteNode(world, state, node);
  if (JSON.stringify(before.settings) !== JSON.stringify(plan.settings))
    state.settings = structuredClone(plan.settings);
  restoreNodes(world, gui, (planned) => {
    const was = valuesIn(before, old.get(planned.id) ?? planned, state.layout, designSize);
    const is = valuesIn(plan, planned, state.layout, designSize);
    return Object.keys(is).filter(
      (name) => JSON.stringify(Reflect.get(was, name)) !== JSON.stringify(Reflect.get(is, name)),
    );
  });
}
