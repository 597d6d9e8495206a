import { atan2, RADIANS_TO_DEGREES } from '../../../base/math/deterministic';
import { numbersOf, type ScriptTable, vector3 } from '../../../scripting/api/values';
import type { Shape } from '../shapes';

/** Defold's names for the properties of a joint that have no equal, or that only report. */
const PASSED_OVER = ['reference_angle', 'joint_angle', 'joint_speed', 'joint_translation'];

/**
 * Joint properties under Defold's names and in Box2D's units, as the fields of a joint. `mass` is what the joint moves.
 * Box2D's motors and limits are of the second body against the first, and ours the other way round.
 */
export function fromDefoldJoint(type: string, given: ScriptTable, mass: number, physicsScale: number): ScriptTable {
  const {
    enable_motor,
    motor_speed,
    max_motor_torque,
    max_motor_force,
    enable_limit,
    lower_angle,
    upper_angle,
    lower_translation,
    upper_translation,
    local_axis_a,
    max_length,
    frequency,
    damping,
    ...rest
  } = given;
  const unit = type === 'hinge' ? RADIANS_TO_DEGREES : 1;
  const [lower, upper] = [lower_angle ?? lower_translation, upper_angle ?? upper_translation];
  const [axis, strength] = [numbersOf(local_axis_a), max_motor_torque ?? max_motor_force];
  // With no frequency a spring is a rod, which a stiff one stands in for.
  const pace = 2 * Math.PI * (Number(frequency) || 30);
  return {
    ...Object.fromEntries(Object.entries(rest).filter(([name]) => !PASSED_OVER.includes(name))),
    ...(max_length !== undefined && { length: max_length }),
    ...((motor_speed !== undefined || enable_motor === false) && {
      motor_speed: enable_motor === false ? 0 : 0 - Number(motor_speed) * unit,
    }),
    ...(strength !== undefined && { motor_strength: Number(strength) / (type === 'hinge' ? physicsScale : 1) }),
    ...(enable_limit !== undefined && { use_limits: enable_limit }),
    ...((lower ?? upper) !== undefined && { limits: [0 - Number(upper ?? 0) * unit, 0 - Number(lower ?? 0) * unit] }),
    ...(axis && { axis: atan2(axis[1], axis[0]) * RADIANS_TO_DEGREES }),
    ...(type === 'spring' &&
      (frequency ?? damping) !== undefined && {
        stiffness: mass * pace * pace,
        damping: 2 * mass * pace * (frequency ? Number(damping ?? 0) : 1),
      }),
  };
}

export const SHAPE_TYPES = {
  SHAPE_TYPE_SPHERE: 'circle',
  SHAPE_TYPE_BOX: 'box',
  SHAPE_TYPE_CAPSULE: 'capsule',
  SHAPE_TYPE_HULL: 'polygon',
};

export function describeShape({ type, size, radius, height }: Shape): ScriptTable {
  if (type === 'box') return { type, dimensions: vector3(size) };
  return {
    type,
    ...(type !== 'polygon' && { diameter: radius * 2 }),
    ...(type === 'capsule' && { height: height - radius * 2 }),
  };
}

export function resizedShape(shape: Shape, { dimensions, diameter, height }: ScriptTable): Shape {
  const radius = diameter === undefined ? shape.radius : Number(diameter) / 2;
  const size = (numbersOf(dimensions)?.slice(0, 2) ?? shape.size) as Shape['size'];
  const straight = height === undefined ? shape.height - shape.radius * 2 : Number(height);
  if (
    ![radius, ...size].every((length) => length > 0 && length < 1e9) ||
    (shape.type === 'capsule' && !(straight >= 0))
  )
    throw new Error('The dimensions, diameter and height of a shape must be finite and above 0.');
  return { ...shape, size, radius, height: shape.type === 'capsule' ? straight + radius * 2 : shape.height };
}
