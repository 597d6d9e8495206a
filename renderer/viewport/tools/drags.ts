import { boundsAround } from '@diorama/engine/base/math/bounds';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { dot, minus, plus } from '@diorama/engine/base/math/vec2';
import type { Gesture } from '@diorama/engine/document/project';
import type { Guide } from '../../core/saved-layout';
import { select, selectionIn } from '../../core/selection';
import { usePreferences } from '../../host/preferences';
import type { PointerDrag, PointerState } from '../../ui/pointer-drag';
import { roundTo } from '../geometry';
import type { Handle } from '../gizmo';
import { cornersOf, GIZMO_COLORS, type Overlay } from '../overlay';
import { caughtByGuides, guidesOf, keepGuides, rulerAt, setGuides } from '../rulers';
import type { Viewport } from '../viewport';
import { type Movable, pivotOf } from './movables';
import { ARM_LENGTH, type TransformGizmo } from './transform-gizmo';
import { type Axis, angleBetween, rotate, scale, type Transformation } from './transforms';

const SNAP_DEGREES = 15;
const SNAP_FACTOR = 0.25;

/** Control or Command turns snapping the other way for as long as it is held. */
export const snaps = (pointer: PointerState): boolean => usePreferences.getState().snap !== pointer.modKey;

/** The finest step that a drag can be trusted with at this zoom, so that it leaves round numbers. Pixel art has none below 1. */
const stepIn = ({ viewpoint, editor }: Viewport): number =>
  viewpoint.zoom < 4 || editor.index.settings.pixelArt ? 1 : 0.1;

/** The grid's while it snaps, and otherwise the finest. */
export const stepFor = (viewport: Viewport, pointer: PointerState): number =>
  snaps(pointer) ? usePreferences.getState().snapStep : stepIn(viewport);

/** A world point on the nearest guide, or else on the grid or a round number. */
export function snapped(viewport: Viewport, point: Vec2, pointer: PointerState): Vec2 {
  const step = stepFor(viewport, pointer);
  const caught = caughtByGuides(viewport, point);
  return point.map((value, axis) => (caught[axis] === value ? roundTo(value, step) : caught[axis])) as Vec2;
}

/** One undo step, recomputed from its start at every move. Escape takes it back. */
export function editingDrag(
  viewport: Viewport,
  gesture: Gesture | string,
  at: (pointer: PointerState) => Transformation & { paint?(overlay: Overlay): void },
): PointerDrag {
  const edit =
    typeof gesture === 'string' ? viewport.editor.begin(gesture, viewport.stage.preview.scene.path) : gesture;
  return {
    move(pointer) {
      const { commands, readout, paint } = at(pointer);
      edit.update(commands);
      viewport.setDragPainter((overlay) => {
        paint?.(overlay);
        overlay.screenText(plus(viewport.screenPoint(pointer), [16, 32]), readout);
      });
    },
    end: () => edit.commit(),
    cancel: () => edit.cancel(),
  };
}

export function rotateDrag(viewport: Viewport, movables: readonly Movable[], from: Vec2): PointerDrag {
  const pivot = pivotOf(movables);
  const grabbed = minus(from, pivot);
  let total = 0;
  return editingDrag(viewport, 'Rotate', (pointer) => {
    // Of the angles that point this way, the one nearest the last, so that a drag can go round and round.
    const angle = angleBetween(grabbed, minus(viewport.worldPoint(pointer), pivot));
    total = angle + 360 * Math.round((total - angle) / 360);
    const step = snaps(pointer) || pointer.shiftKey ? SNAP_DEGREES : 1;
    return rotate(movables, grabbed, roundTo(total, step), 0.01);
  });
}

export function scaleDrag(
  viewport: Viewport,
  movables: readonly Movable[],
  from: Vec2,
  gizmo: TransformGizmo,
  axis: Axis,
): PointerDrag {
  const start = viewport.viewpoint.toScreen(from);
  return editingDrag(viewport, 'Scale', (pointer) => {
    const moved = minus(viewport.screenPoint(pointer), start);
    // An arm's handle stays under the pointer. From the middle, up and right is larger.
    const reach = axis === 'both' ? ARM_LENGTH : dot(minus(start, gizmo.center), gizmo.arms[axis]);
    const factor =
      axis === 'both' ? 2 ** ((moved[0] - moved[1]) / (2 * reach)) : 1 + dot(moved, gizmo.arms[axis]) / reach;
    const step = snaps(pointer) ? SNAP_FACTOR : 0.01;
    return scale(movables, pointer.shiftKey ? 'both' : axis, roundTo(factor, step) || step);
  });
}

export function handleDrag(viewport: Viewport, handle: Handle, from: Vec2): PointerDrag {
  return editingDrag(viewport, handle.label, (pointer) => {
    const point = snapped(viewport, plus(handle.point, minus(viewport.worldPoint(pointer), from)), pointer);
    return { commands: handle.commands(point, pointer), readout: handle.label };
  });
}

export function marqueeDrag(viewport: Viewport, from: Vec2, isAdding: boolean): PointerDrag {
  const { editor, stage } = viewport;
  const { path } = stage.preview.scene;
  const before = selectionIn(editor.store.getState(), path);
  return {
    move(pointer) {
      const bounds = boundsAround([from, viewport.worldPoint(pointer)]);
      if (!bounds) return;
      select(
        editor,
        [...new Set([...(isAdding ? before : []), ...stage.pickWithin(bounds, usePreferences.getState().showGizmos)])],
        path,
      );
      viewport.setDragPainter((overlay) =>
        overlay.polygon(cornersOf(bounds), { stroke: GIZMO_COLORS.turn, fill: `${GIZMO_COLORS.turn}22`, width: 1 }),
      );
    },
    cancel: () => select(editor, before, path),
  };
}

/** Moves a guide, or pulls out a new one. Dropping it on its ruler removes it. */
export function guideDrag(viewport: Viewport, axis: Guide['axis'], moved?: Guide): PointerDrag {
  const before = guidesOf(viewport);
  const others = before.filter((each) => each !== moved);
  return {
    move(pointer) {
      const point = viewport.screenPoint(pointer);
      const step = stepFor(viewport, pointer);
      const at = roundTo(viewport.worldPoint(pointer)[axis], step);
      const isRemoved = rulerAt(point) === axis;
      setGuides(viewport, isRemoved ? others : [...others, { axis, at }]);
      viewport.setDragPainter((overlay) =>
        overlay.screenText(plus(point, [16, 32]), isRemoved ? 'No guide' : `${'xy'[axis]} ${at}`),
      );
    },
    end() {
      const placed = guidesOf(viewport).find((each) => !others.includes(each));
      if (placed?.at !== moved?.at)
        keepGuides(viewport, `${!moved ? 'Add' : placed ? 'Move' : 'Remove'} guide`, before);
    },
    cancel: () => setGuides(viewport, before),
  };
}

export function panDrag(viewport: Viewport, from: Vec2): PointerDrag {
  return {
    move(pointer) {
      viewport.viewpoint.pin(from, viewport.screenPoint(pointer));
      viewport.viewChanged();
    },
  };
}
