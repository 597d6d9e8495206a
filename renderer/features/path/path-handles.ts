import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { minus, plus } from '@diorama/engine/base/math/vec2';
import { bezierOf, isZero, segmentCount, splitBezier, spotAt } from '@diorama/engine/features/path/curve';
import type { PathData, PathPoint } from '@diorama/engine/features/path/schema';
import { curveOf } from '@diorama/engine/features/path/track';
import { distance } from '../../viewport/geometry';
import type { GizmoSubject, Handle, HandleEdit } from '../../viewport/gizmo';
import { type Changes, handlesIn, scaleOf, setFields, zoomOf } from '../../viewport/handles';
import {
  cornerAt,
  isCorner,
  type Side,
  smoothed,
  storedPoint,
  withExtension,
  withHandle,
  withSplit,
} from './path-edits';

export const PATH_COLOR = '#6fd6ff';
export const TANGENT_COLOR = '#ff9ad5';

/** CSS pixels. A shorter stretch has no room for the handle that adds a point. */
const MIN_ON_SCREEN = 28;
/** CSS pixels from an end to the handle that extends the path. */
const EXTENSION_ON_SCREEN = 32;

type Subject = GizmoSubject<PathData>;

const allPoints = (points: readonly PathPoint[]): Changes => ({ points: points.map(storedPoint) });
const onePoint = (index: number, point: PathPoint): Changes => ({ [`points[${index}]`]: storedPoint(point) });

/** Handles are made at every move of the pointer, so an edit works out its commands only once it is used. */
const lazyEdit = (subject: Subject, label: string, change: () => Changes): HandleEdit => ({
  label,
  get commands() {
    return setFields(subject, change());
  },
});

/** The handles of a point that affect the curve. */
export function sidesOf({ points, closed }: PathData, index: number): Side[] {
  const bends = { in: closed || index > 0, out: closed || index < points.length - 1 };
  return (['in', 'out'] as const).filter((side) => bends[side] && !isZero(points[index][side]));
}

/** Where an open path would go on: beyond its start, and beyond its end. In its own space. */
export function extensionsOf(subject: Subject): { from: Vec2; to: Vec2 }[] {
  const curve = curveOf(subject.component);
  const reach = EXTENSION_ON_SCREEN / (zoomOf(subject) * scaleOf(subject.matrix));
  if (curve.isClosed && curve.length > 0) return [];
  return [-1, 1].map((side) => {
    const { point, direction } = spotAt(curve, side < 0 ? 0 : curve.length);
    return { from: point, to: plus(point, direction, side * reach) };
  });
}

function pointHandles(subject: Subject): Handle[] {
  const path = subject.component.data;
  const handle = handlesIn(subject, subject.matrix, PATH_COLOR);
  return path.points.map((point, i) => ({
    ...handle('Move point', point.position, (position) => onePoint(i, { ...point, position })),
    altClick: isCorner(point)
      ? lazyEdit(subject, 'Make smooth', () => onePoint(i, smoothed(path, i)))
      : lazyEdit(subject, 'Make a corner', () => onePoint(i, cornerAt(point.position))),
    removal:
      path.points.length > 2
        ? lazyEdit(subject, 'Remove point', () => allPoints(path.points.toSpliced(i, 1)))
        : undefined,
  }));
}

function tangentHandles(subject: Subject): Handle[] {
  const path = subject.component.data;
  const handle = handlesIn(subject, subject.matrix, TANGENT_COLOR);
  return path.points.flatMap((point, i) =>
    sidesOf(path, i).map((side) => ({
      ...handle('Bend path', plus(point.position, point[side]), (to, keys) =>
        onePoint(i, withHandle(point, side, minus(to, point.position), keys?.altKey === true)),
      ),
      removal: lazyEdit(subject, 'Remove handle', () => onePoint(i, { ...point, [side]: [0, 0] })),
    })),
  );
}

function addingHandles(subject: Subject): Handle[] {
  const path = subject.component.data;
  const handle = handlesIn(subject, subject.matrix, PATH_COLOR);
  const adding = (label: string, at: Vec2, add: (to: Vec2) => PathPoint[]): Handle => ({
    ...handle(label, at, (to) => allPoints(add(to))),
    isMinor: true,
    click: lazyEdit(subject, label, () => allPoints(add(at))),
  });
  const pixels = zoomOf(subject) * scaleOf(subject.matrix);
  const middles = path.points.slice(0, segmentCount(path)).flatMap((from, i) => {
    const [, [middle]] = splitBezier(bezierOf(from, path.points[(i + 1) % path.points.length]), 0.5);
    if (2 * distance(from.position, middle) * pixels < MIN_ON_SCREEN) return [];
    return adding('Add point', middle, (to) => withSplit(path, i, to));
  });
  const ends = extensionsOf(subject).map((end, i) =>
    adding('Extend path', end.to, (to) => withExtension(path, i === 0, to)),
  );
  return [...middles, ...ends];
}

/** Of handles that overlap, the first is the one that is grabbed. */
export const pathHandles = (subject: Subject): Handle[] =>
  [pointHandles, tangentHandles, addingHandles].flatMap((handles) => handles(subject));
