import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { dot, minus, plus } from '@diorama/engine/base/math/vec2';
import type { Command } from '@diorama/engine/document/commands/command';
import { isInsidePrefab, select, selectionIn, targetOf } from '../../core/selection';
import { usePreferences } from '../../host/preferences';
import type { PointerDrag, PointerState } from '../../ui/pointer-drag';
import { roundTo } from '../geometry';
import { boundsOfGuide, guidesOf } from '../rulers';
import { originOf } from '../stage';
import type { Viewport } from '../viewport';
import { editingDrag, snaps, stepFor } from './drags';
import { findCatch } from './guides';
import { selectedMovables } from './movables';
import { translateBy } from './transforms';

/** CSS pixels. */
const CATCH_REACH = 5;
const GUIDE_COLOR = '#ff5fc8';
const AXES = [0, 1] as const;

/**
 * Moves the selection, or with `isCopy` a duplicate of it. `arm` is a direction on the screen to keep to; without one,
 * Shift keeps to the axis that the drag has gone further along.
 */
export function moveDrag(
  viewport: Viewport,
  from: Vec2,
  arm: Vec2 | undefined,
  isCopy: boolean,
): PointerDrag | undefined {
  const { editor, stage, viewpoint } = viewport;
  const { path } = stage.preview.scene;
  const originals = selectedMovables(editor, stage);
  if (originals.length === 0) return undefined;
  const selection = selectionIn(editor.store.getState(), path);
  const addresses = originals.map(({ item }) => item.address);
  const box = stage.shapeOf(addresses);
  const copyable = isCopy ? originals.filter(({ item }) => !item.component && !isInsidePrefab(item)) : [];
  const others = stage.neighbours(copyable.length > 0 ? [] : addresses, viewpoint.visible);

  // Duplicating gives the same ids every time, so the copies can be made once to learn them.
  const gesture = editor.begin(copyable.length > 0 ? 'Duplicate' : 'Move', path);
  const duplication: Command[] =
    copyable.length > 0 ? [{ op: 'duplicate', objects: copyable.map(({ item }) => targetOf(item).object) }] : [];
  const outcome = gesture.update(duplication);
  if (outcome.ok && outcome.created.length > 0) select(editor, outcome.created, path);
  const movables = selectedMovables(editor, stage);
  const origin = originOf(movables[movables.length - 1].matrix);

  const directionOf = (moved: Vec2, { shiftKey }: PointerState): Vec2 | undefined => {
    if (arm) return [arm[0], -arm[1]];
    return shiftKey ? (Math.abs(moved[0]) > Math.abs(moved[1]) ? [1, 0] : [0, 1]) : undefined;
  };
  const drag = editingDrag(viewport, gesture, (pointer) => {
    const { snapToObjects } = usePreferences.getState();
    const moved = minus(viewport.worldPoint(pointer), from);
    const direction = directionOf(moved, pointer);
    const step = stepFor(viewport, pointer);
    const isSlanted = direction?.every((part) => Math.abs(part) > 1e-9);
    const freeAxes = isSlanted ? [] : AXES.filter((axis) => !direction || Math.abs(direction[axis]) > 0.5);
    const offset: Vec2 =
      direction && isSlanted ? plus([0, 0], direction, roundTo(dot(moved, direction), step)) : [0, 0];
    for (const axis of freeAxes)
      offset[axis] = snaps(pointer)
        ? roundTo(origin[axis] + moved[axis], step) - origin[axis]
        : roundTo(moved[axis], step);

    const catches = freeAxes.flatMap((axis) => {
      const guides = guidesOf(viewport).flatMap((each) =>
        each.axis === axis ? boundsOfGuide(each, viewpoint.visible) : [],
      );
      const catching = snapToObjects ? [...guides, ...others] : guides;
      const found =
        box && !snaps(pointer) && !pointer.modKey
          ? findCatch(box, offset, catching, axis, CATCH_REACH / viewpoint.zoom)
          : undefined;
      offset[axis] += found?.correction ?? 0;
      return found ?? [];
    });
    if (editor.index.settings.pixelArt)
      for (const axis of isSlanted ? AXES : freeAxes)
        offset[axis] = Math.round(origin[axis] + offset[axis]) - origin[axis];
    return {
      commands: [...duplication, ...translateBy(movables, offset)],
      readout: plus(origin, offset)
        .map((value) => roundTo(value, 0.01))
        .join(', '),
      paint(overlay) {
        for (const { guide } of catches) overlay.line(...guide, { stroke: GUIDE_COLOR, width: 1 });
      },
    };
  });
  return {
    ...drag,
    cancel() {
      drag.cancel?.();
      select(editor, selection, path);
    },
  };
}
