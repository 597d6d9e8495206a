import type { Vec2, Vec3 } from '../../base/math/quaternion';
import { clamp } from '../../base/math/scalar';
import type { DebugShape } from '../../world/debug-shapes';

/** In CSS pixels. */
const LINE_HEIGHT = 15;

/** The dark edge keeps each visible on any background. */
export function paintDebugShapes(
  context: CanvasRenderingContext2D,
  shapes: readonly DebugShape[],
  project: (point: Vec3) => Vec2 | undefined,
): void {
  Object.assign(context, { font: '12px monospace', textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
  for (const { points, text, color } of shapes) {
    const [red, green, blue, alpha] = color;
    const style = `rgb(${red * 255} ${green * 255} ${blue * 255})`;
    const places = points.map(project).filter((point) => point !== undefined);
    Object.assign(context, {
      globalAlpha: clamp(alpha, 0, 1),
      strokeStyle: '#000a',
      fillStyle: style,
      lineWidth: 3.5,
    });
    if (text === undefined) {
      const path = new Path2D();
      for (const place of places) path.lineTo(...place);
      context.stroke(path);
      Object.assign(context, { strokeStyle: style, lineWidth: 2 });
      context.stroke(path);
      continue;
    }
    const lines = text.split('\n');
    for (const [x, middle] of places) {
      for (const [i, line] of lines.entries()) {
        const y = middle + (i - (lines.length - 1) / 2) * LINE_HEIGHT;
        context.strokeText(line, x, y);
        context.fillText(line, x, y);
      }
    }
  }
}
