import { type Json, type JsonObject, jsonEqual, own } from '../../base/json';
import { type Quat, quatToEuler, type Rotation } from '../../base/math/quaternion';
import { clamp } from '../../base/math/scalar';
import { idFault } from '../../document/model/ids';
import { completeValue } from '../../document/schema/field-values';
import type { Fields } from '../../document/schema/fields';
import { TRANSFORM_FIELDS } from '../../document/schema/schema';
import type { Message } from './text-format';

/** Without the noise of a 32-bit float. */
export const rounded = (value: number): number => Number((Math.abs(value) < 1e-7 ? 0 : value).toPrecision(7));

const tidied = (value: Json): Json =>
  typeof value === 'number' ? rounded(value) : Array.isArray(value) ? value.map(tidied) : value;

/** Without what is absent or has its default, as the editor writes files. */
export function lean(fields: Fields, values: { [name: string]: Json | undefined }): JsonObject {
  const entries = Object.entries(values).flatMap(([name, given]) => {
    const [field, value] = [own(fields, name), given === undefined ? undefined : tidied(given)];
    return value === undefined || (field && jsonEqual(completeValue(field, undefined), value)) ? [] : [[name, value]];
  });
  return Object.fromEntries(entries);
}

export function rotationOf(quat: Quat): Rotation {
  const length = Math.hypot(...quat);
  const [x, y, z] = quatToEuler((length > 0 ? quat.map((part) => part / length) : [0, 0, 0, 1]) as Quat).map(
    (degrees) => Number(degrees.toFixed(4)) + 0,
  );
  return x === 0 && y === 0 ? z : [x, y, z];
}

/** Degrees about z. */
export const turnOf = (message: Message): number =>
  [rotationOf(message.vector('rotation', [0, 0, 0, 1]))].flat().at(-1) as number;

/** Of an instance or a component. Old instances have one number for a scale. */
export function transformOf(message: Message): JsonObject {
  const isUniform = typeof Reflect.get(message.fields.get('scale')?.[0] ?? {}, 'text') === 'string';
  const [uniform, name] = [
    isUniform ? message.number('scale') : 1,
    message.has('scale3') || isUniform ? 'scale3' : 'scale',
  ];
  return lean(TRANSFORM_FIELDS, {
    position: message.vector('position', [0, 0, 0]),
    rotation: rotationOf(message.vector('rotation', [0, 0, 0, 1])),
    scale: message.has(name) ? message.vector(name, [1, 1, 1]) : [uniform, uniform, uniform],
  });
}

export function idOf(message: Message, id = message.text('id')): string {
  const fault = idFault(id);
  return fault ? message.fail(fault) : id;
}

export const colorOf = (parts: readonly number[]): number[] => parts.map((part) => clamp(part, 0, 1));

export const blendModeOf = (message: Message): string =>
  message.choice(
    'blend_mode',
    'BLEND_MODE_',
    { ALPHA: 'alpha', ADD: 'add', ADD_ALPHA: 'add', MULT: 'multiply', SCREEN: 'screen' },
    'ALPHA',
  );

// biome-ignore format: laid out as the compass is
const PIVOT_NAMES = {
  NW: 'topLeft', N: 'top', NE: 'topRight',
  W: 'left', CENTER: 'center', E: 'right',
  SW: 'bottomLeft', S: 'bottom', SE: 'bottomRight',
} as const;

export const pivotOf = (message: Message): (typeof PIVOT_NAMES)[keyof typeof PIVOT_NAMES] =>
  message.choice('pivot', 'PIVOT_', PIVOT_NAMES, 'CENTER');
