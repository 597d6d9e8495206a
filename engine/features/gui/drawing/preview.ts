import { own } from '../../../base/json';
import { type Affine, type Bounds, identity, invert, multiply } from '../../../base/math/affine';
import type { Vec2 } from '../../../base/math/quaternion';
import { hasSuffix, SCENE_SUFFIX } from '../../../base/paths';
import type { DrawContext, Drawer, Painter } from '../../../render/drawing';
import type { Component } from '../../../world/component';
import { type Entity, NO_ENTITY } from '../../../world/entity';
import type { ResourceType } from '../../../world/systems';
import type { World } from '../../../world/world';
import { createState } from '../build';
import { GUI_ARRANGER } from '../extensions';
import { type EditorView, type GuiNode, type GuiState, isActive } from '../nodes';
import { boxOf, type Placed, placeNode } from '../placement';
import { closestLayout, type GuiPlan, type PlannedObject, planGui, planOfScene } from '../plan';
import { type GuiData, kindOfType, NODE_TYPES } from '../types';
import { drawNodes, pictureOfNode } from './nodes';
import { rectangle, transformed } from './polygons';

/** What an editor has asked to see. */
export interface GuiPreview extends EditorView {
  /** By default, the design size. */
  screen?: Vec2;
  /** From the screen to the world of a scene. Without it, a scene's GUIs are not shown. */
  frame?: Affine;
}

export const GUI_PREVIEW: ResourceType<GuiPreview> = { name: 'guiPreview', create: () => ({}) };

/** Seconds into a particle node's effect. */
const EFFECT_AGE = 0.4;

const previewOf = ({ state }: World): GuiPreview => state.resources.get(GUI_PREVIEW.name) ?? {};

function previewState(context: DrawContext, plan: GuiPlan): GuiState {
  const { designSize } = context.world.game.bundle.settings;
  const { world } = context;
  const { screen, frame: _frame, ...preview } = previewOf(world);
  let last = 0;
  const state = createState(
    plan,
    screen ? closestLayout(plan.settings, designSize, screen) : '',
    designSize,
    screen ?? designSize,
    () => ++last,
  );
  for (const node of state.nodes.values()) {
    if (node.particles)
      node.effects = [{ particles: node.particles, seed: node.handle, startedAt: context.time - EFFECT_AGE }];
    if (node.sizeMode !== 'auto' || !(node.image || node.atlas)) continue;
    const { width, height } = pictureOfNode(context, state, node);
    node.size = [width, height];
  }
  state.preview = preview;
  world.game.services.find(GUI_ARRANGER)?.({ world, state }, () => ++last);
  return state;
}

/** A GUI component in the viewport of its scene. */
export function drawInScene({ file }: GuiData, painter: Painter): void {
  const { game } = painter.world;
  const [scene, { frame }] = [own(game.bundle.scenes, file), previewOf(painter.world)];
  if (scene && frame) drawNodes(painter, previewState(painter, planOfScene(game, scene)), frame);
}

/** The outline of each node that `drawInScene` shows, in the scene's world. */
export function outlinesInScene({ file }: GuiData, context: DrawContext): Vec2[][] {
  const { game } = context.world;
  const [scene, { frame }] = [own(game.bundle.scenes, file), previewOf(context.world)];
  if (!scene || !frame) return [];
  const state = previewState(context, planOfScene(game, scene));
  return [...state.nodes.values()]
    .filter((node) => node.kind !== 'group' && isActive(state, node))
    .map((node) =>
      transformed(multiply(frame, placeNode(state, node).matrix), rectangle(boxOf(node))).map(([x, y]): Vec2 => [x, y]),
    );
}

interface OpenFile {
  version: string;
  state: GuiState;
  nodes: Map<string, GuiNode>;
  objects: PlannedObject[];
  /** By id, as if no group were dissolved: each object is then a node with its own transform. Made when first needed. */
  undissolved?: Pick<OpenFile, 'state' | 'nodes'>;
  /** It draws them all, since layers and clipping cut across objects. */
  first: Component | undefined;
}

const openFiles = new WeakMap<World, OpenFile>();

function nodesOf(context: DrawContext, objects: readonly PlannedObject[]): Pick<OpenFile, 'state' | 'nodes'> {
  const state = previewState(context, planGui(objects));
  const ofFile = [...state.nodes.values()].filter(({ source }) => source !== undefined);
  return { state, nodes: new Map(ofFile.map((node) => [`/${node.id}`, node])) };
}

/** The nodes of the GUI file that an editor's world mirrors. */
function openFile(context: DrawContext): OpenFile {
  const { world, textures } = context;
  const { transforms, components, revisions } = world;
  transforms.flush();
  const version = [revisions.latest, revisions.structure, textures.revision].join();
  const known = openFiles.get(world);
  if (known?.version === version) return known;
  const entities = world.descendantsOf();
  const objects = entities.map((entity) => ({
    id: world.idOf(entity),
    parent: world.parentOf(entity) === NO_ENTITY ? undefined : world.idOf(world.parentOf(entity)),
    pose: {
      position: transforms.position(entity),
      rotation: transforms.rotation(entity),
      scale: transforms.scale(entity),
    },
    components: components.of(entity),
  }));
  const first = entities
    .flatMap((entity) => components.of(entity))
    .find(({ type, enabled }) => enabled && kindOfType(type));
  openFiles.set(world, { version, objects, first, ...nodesOf(context, objects) });
  return openFile(context);
}

/** An object of the open GUI file, in the layout and on the screen that are previewed. */
export interface ShownNode
  extends Pick<GuiNode, 'position' | 'euler' | 'scale' | 'size' | 'pivot'>,
    Pick<Placed, 'matrix' | 'positionSpace'> {
  /** Empty for the plain layout. */
  layout: string;
}

const undissolve = (object: PlannedObject): PlannedObject => ({
  ...object,
  components: object.components.map((each) => ({ ...each, data: { ...each.data, dissolve: false } })),
});

/** Undefined for an object that is no node. */
export function shownNode(context: DrawContext, entity: Entity): ShownNode | undefined {
  const file = openFile(context);
  const id = context.world.idOf(entity);
  file.undissolved ??= nodesOf(context, file.objects.map(undissolve));
  const [own, drawn] = [file.undissolved.nodes.get(id), file.nodes.get(id)];
  if (!own) return undefined;
  const placed = placeNode(file.undissolved.state, own);
  const { matrix } = drawn ? placeNode(file.state, drawn) : placed;
  const { position, euler, scale, size, pivot } = own;
  return {
    layout: file.state.layout,
    position,
    euler,
    scale,
    size,
    pivot,
    matrix,
    positionSpace: placed.positionSpace,
  };
}

/** Where the node is shown, which on another screen is not where its object is. */
function boundsOf({ entity }: Component, context: DrawContext): Bounds | undefined {
  const { state, nodes } = openFile(context);
  const node = nodes.get(context.world.idOf(entity));
  const toOwn = invert(context.world.transforms.worldMatrix(entity));
  if (!node || !toOwn || node.kind === 'group' || !isActive(state, node)) return undefined;
  const box = boxOf(node.kind === 'particles' ? { size: [48, 48], pivot: 'center' } : node);
  const corners = transformed(multiply(toOwn, placeNode(state, node).matrix), rectangle(box));
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  return { left: Math.min(...xs), right: Math.max(...xs), bottom: Math.min(...ys), top: Math.max(...ys) };
}

/** For a GUI file or a prefab in an editor's viewport. A running GUI's nodes are not components. */
export const NODE_DRAWERS: Drawer[] = Object.values(NODE_TYPES).map(({ name }) => ({
  type: name,
  tags: () => ['tile'],
  draw(component, painter) {
    const { first, state } = openFile(painter);
    if (component === first && !hasSuffix(painter.world.options.path, [SCENE_SUFFIX]))
      drawNodes(painter, state, identity());
  },
  bounds: boundsOf,
}));
