import { multiply, transformAll } from '@diorama/engine/base/math/affine';
import { boundsAround } from '@diorama/engine/base/math/bounds';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { minus, plus } from '@diorama/engine/base/math/vec2';
import { type PlainShape, type Shape, shapeOutline } from '@diorama/engine/features/physics/shapes';
import { distance } from '../../viewport/geometry';
import type { GizmoSubject, Handle } from '../../viewport/gizmo';
import { handlesIn, polar, setFields, spaceAt, toWorld, zoomOf } from '../../viewport/handles';
import { cornersOf } from '../../viewport/overlay';

const MIN_SIZE = 1;
/** CSS pixels. On a shape smaller than this, handles would leave nothing to drag its object by. */
const MIN_ON_SCREEN = 24;

export function shapeHandles(subject: GizmoSubject<{ shapes: PlainShape[] }>, index: number, color: string): Handle[] {
  const { shapes } = subject.component.data;
  const shape = shapes[index];
  const { size, radius, height, points, position } = shape;
  const box = boundsAround(transformAll(subject.matrix, shapeOutline(shape)));
  if (!box || Math.max(box.right - box.left, box.top - box.bottom) * zoomOf(subject) < MIN_ON_SCREEN) return [];
  const own = spaceAt(position, shape.rotation);
  const handle = handlesIn(subject, multiply(subject.matrix, own), color);
  const field = (name: keyof Shape): string => `shapes[${index}].${name}`;
  const atLeast = (least: number, value: number): number => Math.max(least, Math.round(value));

  // Handles keep off the right and the top, where the arms of the move gizmo are.
  const byType: Record<Shape['type'], () => Handle[]> = {
    tiles: () => [],
    pathFill: () => [],
    pathLine: () => [],
    box: () =>
      cornersOf({ left: -size[0] / 2, right: size[0] / 2, bottom: -size[1] / 2, top: size[1] / 2 }).map((corner) =>
        handle('Resize box', corner, (to) => {
          // The opposite corner stays where it is.
          const next = corner.map((part, axis) => atLeast(MIN_SIZE, (to[axis] + part) * Math.sign(part)));
          const middle = corner.map((part, axis) => (Math.sign(part) * next[axis]) / 2 - part) as Vec2;
          return { [field('size')]: next, [field('position')]: toWorld(own, middle) };
        }),
      ),
    circle: () => [
      handle('Resize circle', polar(-45, radius), (to) => ({
        [field('radius')]: atLeast(MIN_SIZE, Math.hypot(...to)),
      })),
    ],
    capsule: () => [
      handle('Capsule radius', [-radius, 0], ([x]) => ({
        [field('radius')]: atLeast(MIN_SIZE, -x),
        [field('height')]: Math.max(height, 2 * atLeast(MIN_SIZE, -x)),
      })),
      handle('Capsule height', [0, -height / 2], ([, y]) => ({ [field('height')]: atLeast(2 * radius, -2 * y) })),
    ],
    polygon: () => [
      ...points.map((point, i) => ({
        ...handle('Move point', point, (to) => ({ [field('points')]: points.with(i, to) })),
        ...(points.length > 3 && {
          removal: {
            label: 'Remove point',
            commands: setFields(subject, { [field('points')]: points.toSpliced(i, 1) }),
          },
        }),
      })),
      ...points.flatMap((point, i) => {
        const next = points[(i + 1) % points.length];
        if (distance(point, next) * zoomOf(subject) < MIN_ON_SCREEN) return [];
        const middle = plus(point, minus(next, point), 0.5);
        const adding = handle('Add point', middle, (to) => ({ [field('points')]: points.toSpliced(i + 1, 0, to) }));
        return { ...adding, isMinor: true };
      }),
    ],
  };
  const mover = handle('Move shape', [0, 0], (to) => ({ [field('position')]: toWorld(own, to) }));
  return [...byType[shape.type](), { ...mover, isMinor: true }];
}
