import { jsonEqual } from '@diorama/engine/base/json';
import { polygonContains } from '@diorama/engine/base/math/polygon';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { plus } from '@diorama/engine/base/math/vec2';
import type { Component } from '@diorama/engine/world/component';
import { selectedItems } from '../core/selection';
import { usePreferences } from '../host/preferences';
import { VIEWPORT_CONTRIBUTIONS } from './contributions';
import { paintGrid } from './grid';
import type { Grip } from './interaction';
import { GIZMO_COLORS, type Overlay } from './overlay';
import { type GizmoEntry, originOf } from './stage';
import { movableOf } from './tools/movables';
import type { Viewport } from './viewport';

/** Outlining more than this would cost more than it tells. */
const MAX_OUTLINES = 2000;
/** CSS pixels. */
const ORIGIN_RADIUS = 2.5;

function paintSelection(overlay: Overlay, { editor, stage, renderer }: Viewport): void {
  const { preview } = stage;
  const [children, selected, origins] = [new Path2D(), new Path2D(), new Path2D()];
  const outline = (path: Path2D, components: readonly Component[]): void => {
    for (const component of components) {
      // The bounds of something that moves would flicker, and its gizmo says more.
      const points = renderer.drawerOf(component.type)?.animated ? undefined : stage.outlineOf(component);
      if (points) overlay.trace(path, points);
    }
  };
  const items = selectedItems(editor, preview.scene).slice(0, MAX_OUTLINES);
  if (items.length === 0) return;
  for (const item of items) {
    const entity = preview.entityAt(item.object.address);
    for (const child of item.component ? [] : preview.world.descendantsOf(entity).slice(0, MAX_OUTLINES))
      outline(children, preview.world.components.of(child));
    outline(selected, stage.componentsOf(item));
    const shown = movableOf(editor, stage, { address: item.object.address, object: item.object });
    const [x, y] = overlay.viewpoint.toScreen(originOf(shown?.matrix ?? stage.matrixOf({ entity })));
    origins.moveTo(x + ORIGIN_RADIUS, y);
    origins.arc(x, y, ORIGIN_RADIUS, 0, 2 * Math.PI);
  }
  overlay.paint(children, { stroke: `${GIZMO_COLORS.selection}77`, width: 1 });
  overlay.paint(selected, { stroke: GIZMO_COLORS.selection, width: 1.5 });
  overlay.paint(origins, { fill: GIZMO_COLORS.selection });
}

/** New objects all start at one place. So a place gets one marker, and none where it would hide the selection. */
function paintMarkers(overlay: Overlay, { editor, stage }: Viewport, entries: readonly GizmoEntry[]): void {
  if (!entries.some(({ marker }) => marker)) return;
  const selected = selectedItems(editor, stage.preview.scene).slice(0, MAX_OUTLINES);
  const taken = new Set(
    selected.map(({ object }) => String(originOf(stage.matrixOf({ entity: stage.preview.entityAt(object.address) })))),
  );
  // Finding these lays out every GUI, so it waits for a marker that needs them.
  let covered: Vec2[][] | undefined;
  for (const { marker, subject } of entries) {
    const origin = originOf(subject.matrix);
    if (!marker || subject.isSelected || taken.has(String(origin))) continue;
    covered ??= stage.overlaysOf(entries);
    if (covered.some((polygon) => polygonContains(polygon, origin))) continue;
    taken.add(String(origin));
    overlay.marker(origin, marker.icon, marker.color);
  }
}

/** All that the editor draws over the game's own picture, back to front. */
export function paintOverlay(overlay: Overlay, viewport: Viewport, grip: Grip | undefined): void {
  const { showGrid, showGizmos, snapStep } = usePreferences.getState();
  const tool = viewport.paintTool();
  if (showGrid && viewport.editor.store.getState().tool !== 'paint') paintGrid(overlay, snapStep);
  const entries = showGizmos ? viewport.stage.gizmoEntries() : viewport.selectedGizmos();
  for (const { gizmo, subject } of entries) gizmo.paint?.(overlay, subject);
  for (const feature of viewport.editor.contributions.all(VIEWPORT_CONTRIBUTIONS))
    feature.paintMarks?.(overlay, viewport);
  paintSelection(overlay, viewport);
  tool?.paint(overlay);
  paintMarkers(overlay, viewport, entries);
  viewport.transformGizmo()?.paint(overlay, grip && 'part' in grip ? grip.part : undefined);
  const handles = viewport.handles();
  const chosen = viewport.chosenHandle(handles);
  if (chosen)
    overlay.screenCircle(overlay.viewpoint.toScreen(chosen.point), 8, { stroke: GIZMO_COLORS.active, width: 2 });
  // Of two in one place the first is grabbed, so it is the one on top.
  for (const { point, color, isMinor } of handles.toReversed()) {
    overlay.screenCircle(overlay.viewpoint.toScreen(point), isMinor ? 3 : 4.5, {
      fill: isMinor ? GIZMO_COLORS.shadow : color,
      stroke: isMinor ? color : GIZMO_COLORS.shadow,
      width: 1.5,
    });
  }
  // The one under the pointer may have gone since the pointer last moved.
  const hovered = grip && 'handle' in grip && handles.find(({ point }) => jsonEqual(point, grip.handle.point));
  if (hovered && !viewport.isDragging) {
    const { point, label, removal, altClick } = hovered;
    const hints = [
      label,
      altClick && `Alt-click to ${altClick.label.toLowerCase()}`,
      removal && 'or double-click to remove',
    ];
    overlay.screenText(plus(overlay.viewpoint.toScreen(point), [10, -8]), hints.filter(Boolean).join(', '));
  }
}
