import { followsDefold } from '../../../compat/defold/rules';
import { liveData } from '../../../document/schema/field-values';
import type { ObjectTarget } from '../../../scripting/api/api';
import { type CallContext, scriptFunction } from '../../../scripting/api/api';
import { toScriptTable, writeFields } from '../../../scripting/api/field-values';
import { runtimeOf } from '../../../scripting/api/runtime';
import { requireObject } from '../../../scripting/api/urls';
import type { ScriptTable } from '../../../scripting/api/values';
import type { Entity } from '../../../world/entity';
import { NO_ENTITY } from '../../../world/entity';
import * as physics from '../operations';
import { collisionObjectType, type JointData, jointType } from '../schema';
import { fromDefoldJoint } from './defold-terms';

function jointFields(
  context: CallContext,
  values: ScriptTable,
  base: object = liveData(jointType.fields, {}),
): JointData {
  const data = { ...base };
  writeFields(context, jointType.fields, data, values);
  return data as JointData;
}

/** The properties that a script gives a joint between these objects, under our names. */
function jointValues(
  context: CallContext,
  { world, entity }: ObjectTarget,
  other: Entity,
  type: string,
  given: ScriptTable = {},
): ScriptTable {
  if (!followsDefold(context.game, 'box2dJoints')) return given;
  const runtime = runtimeOf(context.game);
  const bodies = [entity, other].flatMap((each) => world.components.first(each, collisionObjectType)?.data ?? []);
  const lightness = bodies.reduce((sum, { bodyType, mass }) => sum + (bodyType === 'dynamic' ? 1 / mass : 0), 0);
  const [scale] = runtime.call('sys.get_config_number', context, ['physics.scale', 1]);
  return fromDefoldJoint(type, given, 1 / (lightness || 1), Number(scale) || 1);
}

export const jointFunctions = {
  create_joint: scriptFunction(
    "Ties body a to body b, or with nil to the world. Each position is in its own object's space, and properties are a joint component's fields.",
    {
      joint_type: 'string',
      a: 'object',
      joint_id: 'hash',
      position_a: 'vector3?',
      b: 'url?',
      position_b: 'vector3?',
      properties: 'table?',
    },
    [],
    (context, { joint_type, a, joint_id, position_a, b, position_b, properties }) => {
      const other = b ? requireObject(context, b).entity : NO_ENTITY;
      const data = jointFields(context, {
        joint_type,
        anchor: position_a,
        other_anchor: position_b,
        ...jointValues(context, a, other, joint_type, properties),
      });
      physics.createJoint(a.world, a.entity, joint_id, {
        ...data,
        other,
      });
    },
  ),
  destroy_joint: scriptFunction('Removes a joint.', { id: 'object', joint_id: 'hash' }, [], (_, { id, joint_id }) =>
    physics.destroyJoint(id.world, id.entity, joint_id),
  ),
  get_joint_properties: scriptFunction(
    'The fields of a joint.',
    { id: 'object', joint_id: 'hash' },
    'table',
    (context, { id, joint_id }) =>
      toScriptTable({ ...context, world: id.world }, jointType.fields, physics.getJoint(id.world, id.entity, joint_id)),
  ),
  set_joint_properties: scriptFunction(
    'Changes fields of a joint, such as motor_speed. It is tied again as the bodies now stand.',
    { id: 'object', joint_id: 'hash', properties: 'table' },
    [],
    (context, { id: { world, entity }, joint_id, properties }) => {
      const old = physics.getJoint(world, entity, joint_id);
      const data = jointFields(
        context,
        jointValues(context, { world, entity }, old.other, old.jointType, properties),
        old,
      );
      physics.destroyJoint(world, entity, joint_id);
      physics.createJoint(world, entity, joint_id, data);
    },
  ),
};
