import type { ScriptMessage } from '../../../scripting/api/api';
import { hash, type ScriptTable, type ScriptValue, type Vector3, vector3 } from '../../../scripting/api/values';
import * as physics from '../operations';
import { flat } from './query-functions';

/** Text becomes hashes, and lists become vectors. */
function contactToScript({ other: _entity, ...data }: Record<string, ScriptValue>): ScriptTable {
  const entries = Object.entries({ ...data, group: data.other_group });
  return Object.fromEntries(
    entries.map(([key, value]) => [
      key,
      typeof value === 'string' ? hash(value) : Array.isArray(value) ? vector3(value as number[]) : value,
    ]),
  );
}

const contact = (doc: string, fields: ScriptMessage['fields']): ScriptMessage => ({
  doc,
  fields: { other_id: 'hash', other_group: 'hash', own_group: 'hash', ...fields },
  toScript: contactToScript,
});

export const messages: Record<string, ScriptMessage> = {
  collision_response: contact('Sent in each step that two collision objects touch or overlap.', {
    other_position: 'vector3',
  }),
  trigger_response: contact('Sent when an overlap with a trigger begins or ends.', { enter: 'boolean' }),
  contact_point_response: contact('Sent in each step for each point where two solid bodies touch.', {
    position: 'vector3',
    normal: 'vector3',
    other_position: 'vector3',
    relative_velocity: 'vector3',
    distance: 'number',
    applied_impulse: 'number',
    mass: 'number',
    other_mass: 'number',
  }),
  ray_cast_response: {
    doc: 'Answers physics.raycast_async with the nearest hit.',
    fields: {
      request_id: 'number',
      id: 'hash',
      group: 'hash',
      position: 'vector3',
      normal: 'vector3',
      fraction: 'number',
    },
  },
  ray_cast_missed: { doc: 'Answers physics.raycast_async when nothing is hit.', fields: { request_id: 'number' } },
  apply_force: {
    doc: 'Pushes a body for one step, at a point of the world.',
    fields: { force: 'vector3', position: 'vector3?' },
    handle: (_, { world, entity }, { force, position }: { force: Vector3; position?: Vector3 }) =>
      physics.applyForce(world, entity, flat(force), position && flat(position)),
  },
};
