import { joinFieldPath } from '@diorama/engine/base/field-path';
import { isJsonArray, isJsonObject, type Json } from '@diorama/engine/base/json';
import { transformAll } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';
import { checkValue } from '@diorama/engine/document/schema/field-check';
import { completeValue } from '@diorama/engine/document/schema/field-values';
import { type Field, type NumberRules, wordsOf } from '@diorama/engine/document/schema/fields';
import type { Gizmo, GizmoSubject, Handle } from '../../viewport/gizmo';
import { arc, type HandleMaker, handlesIn, polar, setFields, toWorld } from '../../viewport/handles';
import { cornersOf, type Overlay } from '../../viewport/overlay';
import { type Label, spreadLabels } from './labels';

/** Hues a golden angle apart never repeat, so each of a component's spatial fields has its own. */
const colorOf = (index: number, alpha = 1): string => `hsl(${(197 + 137.5 * index) % 360} 90% 72% / ${alpha})`;

type Rect = { x: number; y: number; width: number; height: number };

/** One point, rectangle or radius, or a list of points, at any depth of a component. */
interface Spatial {
  field: Field;
  path: string;
  label: string;
  value: Json;
}

const isRoute = (field: Field): boolean => field.kind === 'list' && field.item.spatial === 'point';

function* spatialsIn(field: Field, value: Json | undefined, path: string, label: string): Generator<Spatial> {
  if (field.spatial || isRoute(field)) {
    const complete = completeValue(field, value);
    if (checkValue(field, complete, path).length === 0) yield { field, path, label, value: complete };
  } else if (field.kind === 'list') {
    const items = value ?? field.default;
    for (const [i, item] of (isJsonArray(items) ? items : []).entries())
      yield* spatialsIn(field.item, item, joinFieldPath(path, i), `${label} ${i + 1}`);
  } else if (field.kind === 'record') {
    for (const [name, part] of Object.entries(field.fields))
      yield* spatialsIn(
        part,
        isJsonObject(value) ? value[name] : undefined,
        joinFieldPath(path, name),
        `${label} ${name}`,
      );
  }
}

function spatialsOf({ item: { component } }: GizmoSubject): Spatial[] {
  return Object.entries(component?.type?.fields ?? {}).flatMap(([name, field]) => [
    ...spatialsIn(field, component?.values[name], name, field.label ?? wordsOf(name)),
  ]);
}

const placeOf = (point: Json): Vec2 => [(point as Rect).x, (point as Rect).y];
const pointAt = ([x, y]: Vec2): Json => ({ x: Math.round(x * 100) / 100, y: Math.round(y * 100) / 100 });

const cornersOfRect = ({ x, y, width, height }: Rect): Vec2[] =>
  cornersOf({ left: x - width / 2, bottom: y - height / 2, right: x + width / 2, top: y + height / 2 });

/** In the component's space. The first point carries the label. */
function outlineOf({ field, value }: Spatial): Vec2[] {
  if (field.spatial === 'radius') return arc(45, 405, value as number);
  if (field.spatial === 'rect') return cornersOfRect(value as Rect).reverse();
  return isJsonArray(value) ? value.map(placeOf) : [placeOf(value)];
}

function paint(overlay: Overlay, subject: GizmoSubject): void {
  const labels: (Label & { text: string; color: string })[] = [];
  for (const [i, spatial] of spatialsOf(subject).entries()) {
    const [color, points] = [colorOf(i), transformAll(subject.matrix, outlineOf(spatial))];
    if (points.length === 0) continue;
    if (points.length === 1)
      overlay.line(toWorld(subject.matrix, [0, 0]), points[0], { stroke: colorOf(i, 0.45), dash: [3, 4] });
    else
      overlay.polygon(points, {
        stroke: color,
        isOpen: isRoute(spatial.field),
        dash: isRoute(spatial.field) ? [] : [6, 4],
      });
    const [x, y] = overlay.viewpoint.toScreen(points[0]);
    labels.push({ x: x + 8, y: y - 6, width: overlay.plateWidth(spatial.label), text: spatial.label, color });
  }
  for (const { x, y, text, color } of spreadLabels(labels)) overlay.screenText([x, y], text, color);
}

function routeHandles(subject: GizmoSubject, handle: HandleMaker, { path, label, value }: Spatial): Handle[] {
  const points = value as Json[];
  return points.flatMap((point, i) => {
    const removal = { label: 'Remove point', commands: setFields(subject, { [path]: points.toSpliced(i, 1) }) };
    const moving = {
      ...handle(`${label} ${i + 1}`, placeOf(point), (to) => ({ [path]: points.with(i, pointAt(to)) })),
      removal,
    };
    if (i === 0) return moving;
    const middle = placeOf(point).map((part, axis) => (part + placeOf(points[i - 1])[axis]) / 2) as Vec2;
    return [
      moving,
      { ...handle('Add point', middle, (to) => ({ [path]: points.toSpliced(i, 0, pointAt(to)) })), isMinor: true },
    ];
  });
}

function rectHandles(handle: HandleMaker, { path, label, value }: Spatial): Handle[] {
  const corners = cornersOfRect(value as Rect);
  const resizing = corners.map((corner, i) =>
    handle(label, corner, ([x, y]) => {
      const [fixedX, fixedY] = corners[(i + 2) % 4];
      const parts = {
        x: (x + fixedX) / 2,
        y: (y + fixedY) / 2,
        width: Math.abs(x - fixedX),
        height: Math.abs(y - fixedY),
      };
      return Object.fromEntries(Object.entries(parts).map(([name, part]) => [`${path}.${name}`, part]));
    }),
  );
  // On the top side, since the middle is often where the move tool is.
  const { x, y, height } = value as Rect;
  const moving = handle(`Move ${label.toLowerCase()}`, [x, y + height / 2], (to) => ({
    [`${path}.x`]: to[0],
    [`${path}.y`]: to[1] - height / 2,
  }));
  return [...resizing, { ...moving, isMinor: true }];
}

function handles(subject: GizmoSubject): Handle[] {
  return spatialsOf(subject).flatMap((spatial, i) => {
    const handle = handlesIn(subject, subject.matrix, colorOf(i));
    const { field, path, label, value } = spatial;
    const { min = 0, max = Infinity } = field as NumberRules;
    if (field.spatial === 'point') return handle(label, placeOf(value), (to) => ({ [path]: pointAt(to) }));
    if (field.spatial === 'radius')
      return handle(label, polar(45, value as number), (to) => ({ [path]: clamp(Math.hypot(...to), min, max) }));
    return field.spatial === 'rect' ? rectHandles(handle, spatial) : routeHandles(subject, handle, spatial);
  });
}

/** Shows, and gives handles to, the fields of a project's own components and scripts that lie in space. */
export const spatialGizmo: Gizmo = { paint, handles };
