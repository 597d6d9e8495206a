import type { Json } from '@diorama/engine/base/json';
import { type Affine, identity, invert, transformAll } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import type { Command } from '@diorama/engine/document/commands/command';
import { targetOf } from '../core/selection';
import { roundTo } from './geometry';
import type { GizmoSubject, Handle } from './gizmo';

/** New values by field path. */
export type Changes = Record<string, Json>;

/** Makes a handle at a point of some space. `change` gets the dragged point in that same space. */
export type HandleMaker = (
  label: string,
  point: Vec2,
  change: (to: Vec2, keys?: { altKey: boolean }) => Changes,
) => Handle;

/** CSS pixels to a world unit. */
export const zoomOf = ({ editor, preview }: GizmoSubject): number =>
  editor.viewpoints.get(preview.scene.path)?.zoom ?? 1;

/** World units to one unit of the space, on average. */
export const scaleOf = (m: Affine): number => Math.sqrt(Math.abs(m[0] * m[4] - m[1] * m[3]));

export const toWorld = (space: Affine, point: Vec2): Vec2 => transformAll(space, [point])[0];

export const polar = (degrees: number, length: number): Vec2 => [
  Math.cos((degrees * Math.PI) / 180) * length,
  Math.sin((degrees * Math.PI) / 180) * length,
];

export const degreesOf = ([x, y]: Vec2): number => (Math.atan2(y, x) * 180) / Math.PI;

/** Points around the origin, from one angle to another in degrees. */
export const arc = (from: number, to: number, radius: number): Vec2[] =>
  Array.from({ length: 49 }, (_, i) => polar(from + ((to - from) * i) / 48, radius));

/** A flat space with this origin, turned counter-clockwise. */
export function spaceAt([x, y]: Vec2, degrees = 0): Affine {
  const [cos, sin] = polar(degrees, 1);
  return Object.assign(identity(), { 0: cos, 1: sin, 3: -sin, 4: cos, 9: x, 10: y });
}

const tidied = (value: Json): Json =>
  typeof value === 'number' ? roundTo(value, 0.01) : Array.isArray(value) ? value.map(tidied) : value;

export function setFields({ item }: GizmoSubject, changes: Changes): Command[] {
  return Object.entries(changes).map(([field, value]) => ({
    op: 'set',
    ...targetOf(item),
    field,
    value: tidied(value),
  }));
}

export function handlesIn(subject: GizmoSubject, space: Affine, color: string): HandleMaker {
  const fromWorld = invert(space);
  return (label, point, change) => ({
    label,
    color,
    point: toWorld(space, point),
    commands: (to, keys) => (fromWorld ? setFields(subject, change(toWorld(fromWorld, to), keys)) : []),
  });
}
