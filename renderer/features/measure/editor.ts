import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { minus, plus } from '@diorama/engine/base/math/vec2';
import { pointerStateOf, trackPress } from '../../ui/pointer-drag';
import { distance, roundTo } from '../../viewport/geometry';
import type { PaintTool } from '../../viewport/gizmo';
import { degreesOf } from '../../viewport/handles';
import { GIZMO_COLORS } from '../../viewport/overlay';
import { snapped } from '../../viewport/tools/drags';
import type { Viewport } from '../../viewport/viewport';
import type { FeatureEditor } from '../feature-editor';

/** Each stays until the next is taken. */
const measurements = new WeakMap<Viewport, [from: Vec2, to: Vec2]>();

function describeMeasurement(from: Vec2, to: Vec2): string {
  const offset = minus(to, from);
  const [length, x, y, angle] = [distance(from, to), ...offset, degreesOf(offset)].map((each) => roundTo(each, 0.1));
  return `${length} px  ·  x ${x}, y ${y}  ·  ${angle}°`;
}

function measureTool(viewport: Viewport): PaintTool {
  return {
    hover() {},
    press(event) {
      const from = snapped(viewport, viewport.worldPoint(event), pointerStateOf(event, event));
      const clear = (): void => {
        measurements.delete(viewport);
        viewport.invalidateOverlay();
      };
      trackPress(
        event,
        () => ({
          move(pointer) {
            const to = snapped(viewport, viewport.worldPoint(pointer), pointer);
            const [x, y] = minus(to, from).map(Math.abs);
            const straight: Vec2 = x > y ? [to[0], from[1]] : [from[0], to[1]];
            measurements.set(viewport, [from, pointer.shiftKey ? straight : to]);
            viewport.invalidateOverlay();
          },
          cancel: clear,
        }),
        clear,
      );
    },
    paint(overlay) {
      const [from, to] = measurements.get(viewport) ?? [];
      if (!from || !to) return;
      const color = GIZMO_COLORS.active;
      overlay.polygon([from, [to[0], from[1]], to], { stroke: `${color}88`, width: 1, dash: [4, 4], isOpen: true });
      overlay.line(from, to, { stroke: color, width: 1.5 });
      for (const end of [from, to]) overlay.screenCircle(overlay.viewpoint.toScreen(end), 3, { fill: color });
      const middle = overlay.viewpoint.toScreen(plus(from, minus(to, from), 0.5));
      overlay.screenText(plus(middle, [-80, -10]), describeMeasurement(from, to));
    },
  };
}

export const featureEditor: FeatureEditor = { tools: { measure: measureTool } };
