import { transformAll } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { ProblemError } from '@diorama/engine/base/problem';
import { agentPath, ownNavigator } from '@diorama/engine/features/navigation/paths';
import {
  type AgentData,
  agentType,
  boxAbout,
  type CostData,
  costColor,
  costType,
  NAVIGATION_COLORS,
  type NavigationData,
  navigationType,
} from '@diorama/engine/features/navigation/schema';
import { targetsIn } from '@diorama/engine/features/navigation/targets';
import type { Component } from '@diorama/engine/world/component';
import { selectionIn } from '../../core/selection';
import { sizeHandles } from '../../viewport/box-handles';
import type { Gizmo, GizmoSubject, Handle } from '../../viewport/gizmo';
import { arc, handlesIn, polar, spaceAt, zoomOf } from '../../viewport/handles';
import type { Overlay } from '../../viewport/overlay';
import { originOf } from '../../viewport/stage';
import { GroundLayer } from './ground-layer';

const { area: COLOR, blocked: BLOCKED } = NAVIGATION_COLORS;

type Box = GizmoSubject<{ size: Vec2 }>;

const outlineOf = ({ component, matrix }: Box): Vec2[] => transformAll(matrix, boxAbout(component.data.size));
const resizers = (subject: Box): Handle[] => sizeHandles(subject, subject.component.data.size, [0.5, 0.5]);

/** A scene that is beyond navigation's limits says so where the preview would be. */
function orProblem(overlay: Overlay, { matrix }: GizmoSubject, paint: () => void): void {
  try {
    paint();
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    overlay.screenText(overlay.viewpoint.toScreen(originOf(matrix)), error.message, BLOCKED);
  }
}

function label(overlay: Overlay, point: Vec2, text: string, color: string): void {
  const [x, y] = overlay.viewpoint.toScreen(point);
  overlay.screenText([x + 6, y - 6], text, color);
}

const layers = new WeakMap<Component, GroundLayer>();

export const areaGizmo: Gizmo<NavigationData> = {
  type: navigationType.name,
  marker: { icon: 'M3 6l6-3 6 3 6-3v15l-6 3-6-3-6 3zM9 3v15M15 6v15', color: COLOR },
  extent: outlineOf,
  handles: resizers,
  paint(overlay, subject) {
    const { component, preview, isSelected } = subject;
    const { alwaysShown, previewRadius } = component.data;
    const outline = outlineOf(subject);
    overlay.polygon(outline, isSelected ? { stroke: COLOR, fill: `${COLOR}1c`, width: 1.5 } : { stroke: `${COLOR}90` });
    if (!component.enabled || !(isSelected || alwaysShown)) return;
    const layer = layers.get(component) ?? new GroundLayer(preview.world);
    layers.set(component, layer);
    orProblem(overlay, subject, () => {
      if (!layer.paint(overlay, outline, previewRadius, isSelected ? 0.5 : 0.28) && isSelected)
        label(overlay, originOf(subject.matrix), 'Zoom in to see what is blocked', COLOR);
    });
  },
};

export const costGizmo: Gizmo<CostData> = {
  type: costType.name,
  areas: (subject) => [outlineOf(subject)],
  handles: resizers,
  paint(overlay, subject) {
    const { cost } = subject.component.data;
    const [outline, color] = [outlineOf(subject), costColor(cost)];
    overlay.polygon(outline, { stroke: subject.isSelected ? color : `${color}90`, dash: [6, 4] });
    if (subject.isSelected) label(overlay, outline[0], `Cost ${cost}`, color);
  },
};

export const agentGizmo: Gizmo<AgentData> = {
  type: agentType.name,
  areas: ({ component, matrix }) => [transformAll(spaceAt(originOf(matrix)), arc(0, 360, component.data.radius))],
  handles(subject) {
    const handle = handlesIn(subject, spaceAt(originOf(subject.matrix)), COLOR);
    const { data } = subject.component;
    // On a small circle, the handle would leave nothing to drag the object by.
    return (['radius', 'range'] as const)
      .filter((name) => data[name] * zoomOf(subject) >= 12)
      .map((name) =>
        handle(`Agent ${name}`, polar(-135, data[name]), (to) => ({ [name]: Math.round(Math.hypot(...to)) })),
      );
  },
  paint(overlay, subject) {
    const { editor, item, component, preview, matrix } = subject;
    const { radius, range, stopDistance } = component.data;
    const { world, scene } = preview;
    // A click on an enemy selects its instance, which is what the agent's address starts with.
    const isSelected =
      subject.isSelected || selectionIn(editor.store.getState(), scene.path).includes(item.address.split(/[/#]/)[0]);
    const target = isSelected ? targetsIn(world)({ ...component, state: undefined }) : -1;
    const from = originOf(matrix);
    overlay.circle(from, radius, { stroke: isSelected ? COLOR : `${COLOR}90` });
    if (isSelected && range > 0) overlay.circle(from, range, { stroke: COLOR, dash: [8, 6] });
    if (!isSelected || !world.isAlive(target)) return;
    const goal = originOf(world.transforms.worldMatrix(target));
    overlay.circle(goal, stopDistance, { stroke: COLOR, dash: [3, 4] });
    orProblem(overlay, subject, () => {
      const navigator = ownNavigator(world);
      const chunks = navigator.chunksFor(radius);
      const path = chunks && agentPath(chunks, from, goal, component.data)?.map(({ x, y }): Vec2 => [x, y]);
      const style = { isOpen: true, width: 2 };
      overlay.polygon(
        path ?? [from, goal],
        path ? { ...style, stroke: COLOR } : { ...style, stroke: BLOCKED, dash: [6, 4] },
      );
      if (!path)
        label(overlay, from, navigator.ground.bounds ? 'No path' : 'No navigation area in this scene', BLOCKED);
    });
  },
};
