import type { JsonObject } from '../../base/json';
import { type Affine, compose, decompose, invert, multiply, nearlyEqual } from '../../base/math/affine';
import { quatToEuler } from '../../base/math/quaternion';
import { tidy } from '../../base/math/scalar';
import { follow } from '../follow/follow';
import { expandObject, poseOf, type ResolvedObject, worldMatrixAt } from '../model/expansion';
import type { Transaction } from '../model/transaction';
import { checkValue } from '../schema/field-check';
import { editValues } from '../schema/field-edit';
import { OBJECT_FIELDS, TRANSFORM_FIELDS } from '../schema/schema';
import type { CommandOf } from './command';
import { findIndex, findMovable, findSlot } from './targets';

/** Writes the pose nearest to `local` into an object's values. A value that is invalid stays as the user left it. */
function withMatrix({ own: values, inherited }: ResolvedObject, local: Affine): JsonObject {
  const pose = decompose(local, poseOf({ ...inherited, ...values }).scale[0] < 0);
  const [x, y, z] = quatToEuler(pose.rotation).map(tidy);
  const parts = {
    position: pose.position.map(tidy),
    rotation: x === 0 && y === 0 ? z : [x, y, z],
    scale: pose.scale.map(tidy),
  };
  let result = values;
  for (const name of ['position', 'rotation', 'scale'] as const) {
    const stored = values[name];
    const isValid = stored === undefined || checkValue(TRANSFORM_FIELDS[name], stored, name).length === 0;
    if (isValid) result = editValues(OBJECT_FIELDS, result, inherited, [name], parts[name]);
  }
  return result;
}

/** Keeps the world transform, and warns when position, rotation and scale cannot express it under the new parent. */
export function reparent(transaction: Transaction, command: CommandOf<'reparent'>, path: string): void {
  const scene = transaction.scene(path);
  const record = findMovable(transaction, path, command.object);
  const slot = findSlot(transaction, path, command.parent);
  if ([...scene.lineage(slot.parent)].includes(record)) {
    const where = slot.parent === record.key ? 'itself' : `"${command.parent}", which is inside it`;
    throw new Error(`"${record.id}" cannot go under ${where}: that would be a cycle.`);
  }
  const index = findIndex(transaction, path, slot, command.before, record.key);
  const [object] = expandObject(transaction, path, record).objects;
  const oldParent = worldMatrixAt(transaction, path, scene, object.parent);
  const newParent = worldMatrixAt(transaction, path, scene, slot.address);
  const warn = (message: string): void => {
    transaction.warnings.push({ severity: 'warning', file: path, object: record.id, message });
  };

  let { values } = record;
  let change: Affine | undefined;
  if (!oldParent.every((value, i) => value === newParent[i])) {
    const inverse = invert(newParent);
    const local = inverse && multiply(inverse, multiply(oldParent, compose(poseOf(object.values))));
    if (local?.every(Number.isFinite)) {
      values = withMatrix(object, local);
      change = inverse && multiply(inverse, oldParent);
      if (!nearlyEqual(compose(poseOf({ ...object.inherited, ...values })), local)) {
        warn(
          `"${record.id}" kept its place but changed shape: a turn under an uneven scale needs a skew. Scale the parent evenly to avoid that.`,
        );
      }
    } else {
      warn(
        `"${command.parent}" has a scale of 0, so "${record.id}" could not keep its place and kept its own numbers.`,
      );
    }
  }
  transaction.putObject(path, { ...record, parent: slot.parent, under: slot.under, values }, index);
  if (change) follow(transaction, { kind: 'space', scene: path, id: record.id, address: record.key, change });
}
