import { cosDegrees, DEGREES_TO_RADIANS, sinDegrees } from '../../base/math/deterministic';
import { followsDefold } from '../../compat/defold/rules';
import { liveData } from '../../document/schema/field-values';
import type { ObjectTarget } from '../../scripting/api/api';
import {
  type CallContext,
  type ComponentTarget,
  constants,
  type Property,
  type ScriptApi,
  type ScriptMessage,
  scriptFunction,
} from '../../scripting/api/api';
import { readArgument } from '../../scripting/api/arguments';
import { toScriptTable, writeFields } from '../../scripting/api/field-values';
import { fieldProperty } from '../../scripting/api/properties';
import { runtimeOf } from '../../scripting/api/runtime';
import { callerOf, requireObject } from '../../scripting/api/urls';
import { hash, type ScriptTable, type ScriptValue, type Vector3, vector3 } from '../../scripting/api/values';
import type { Entity } from '../../world/entity';
import { NO_ENTITY } from '../../world/entity';
import { describeShape, fromDefoldJoint, resizedShape, SHAPE_TYPES } from './defold-terms';
import { setFlip } from './flip';
import { LISTENER } from './listener';
import { moverProperty } from './mover-properties';
import * as physics from './operations';
import { describeHit, flat, groupNames, queryFunctions } from './query-functions';
import type { CollisionObjectData } from './schema';
import { collisionObjectType, type JointData, jointType } from './schema';
import type { Shape } from './shapes';
import { allows, gravityOf } from './state';

const OBJECT = { id: 'object?' } as const;
const COLLIDER = { url: 'component:collisionObject' } as const;
const RAY = { from: 'vector3', to: 'vector3', groups: 'list?' } as const;

function castRay(
  context: CallContext,
  { from, to, groups }: { from: Vector3; to: Vector3; groups?: ScriptValue[] },
): ScriptTable[] {
  const names = groupNames(context, groups);
  return physics.raycastAll(context.world, flat(from), flat(to), names).map((hit) => describeHit(context.world, hit));
}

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

function shapeIndex({ component }: ComponentTarget, name: string): [shapes: Shape[], index: number] {
  const { shapes } = component.data as CollisionObjectData;
  const index = shapes.findIndex((shape) => shape.name === name);
  if (index < 0) throw new Error(`"${component.id}" has no shape named "${name}".`);
  return [shapes, index];
}

const functions = {
  get_velocity: scriptFunction(
    'The velocity of a body or a character mover, in pixels a second.',
    OBJECT,
    'vector3',
    (_, { id }) => vector3(physics.getVelocity(id.world, id.entity)),
  ),
  set_velocity: scriptFunction(
    'Sets the velocity of a dynamic body or a character mover.',
    { velocity: 'vector3', ...OBJECT },
    [],
    (_, { velocity, id }) => physics.setVelocity(id.world, id.entity, flat(velocity)),
  ),
  add_motion: scriptFunction(
    'Adds some speed in a direction, given in degrees.',
    { degrees: 'number', speed: 'number', ...OBJECT },
    [],
    (_, { degrees, speed, id }) => {
      const [x, y] = physics.getVelocity(id.world, id.entity);
      physics.setVelocity(id.world, id.entity, [x + speed * cosDegrees(degrees), y + speed * sinDegrees(degrees)]);
    },
  ),
  get_angular_velocity: scriptFunction('The spin of a body, in degrees a second.', OBJECT, 'number', (_, { id }) =>
    physics.getAngularVelocity(id.world, id.entity),
  ),
  set_angular_velocity: scriptFunction(
    'Sets the spin of a dynamic body, in degrees a second.',
    { spin: 'number', ...OBJECT },
    [],
    (_, { spin, id }) => physics.setAngularVelocity(id.world, id.entity, spin),
  ),
  apply_impulse: scriptFunction(
    'Changes the velocity at once by impulse over mass. A point is in the world.',
    { impulse: 'vector3', point: 'vector3?', ...OBJECT },
    [],
    (_, { impulse, point, id }) => physics.applyImpulse(id.world, id.entity, flat(impulse), point && flat(point)),
  ),
  apply_force: scriptFunction(
    'Pushes a body for one step. A point is in the world.',
    { force: 'vector3', point: 'vector3?', ...OBJECT },
    [],
    (_, { force, point, id }) => physics.applyForce(id.world, id.entity, flat(force), point && flat(point)),
  ),
  wakeup: scriptFunction('Wakes a dynamic body that has come to rest.', OBJECT, [], (_, { id }) =>
    physics.wakeUp(id.world, id.entity),
  ),
  is_grounded: scriptFunction('Whether a character mover stands on something.', OBJECT, 'boolean', (_, { id }) =>
    physics.isGrounded(id.world, id.entity),
  ),
  is_on_wall: scriptFunction(
    'Whether a wall stopped a character mover in its last step.',
    OBJECT,
    'boolean',
    (_, { id }) => physics.isOnWall(id.world, id.entity),
  ),
  is_on_ceiling: scriptFunction(
    'Whether a ceiling stopped a character mover in its last step.',
    OBJECT,
    'boolean',
    (_, { id }) => physics.isOnCeiling(id.world, id.entity),
  ),
  get_gravity: scriptFunction("The scene's gravity.", {}, 'vector3', ({ world }) => vector3(gravityOf(world))),
  set_gravity: scriptFunction("Changes the scene's gravity.", { gravity: 'vector3' }, [], ({ world }, { gravity }) =>
    physics.setGravity(world, flat(gravity)),
  ),
  raycast: scriptFunction(
    'The nearest hit on a line, as id, group, position, normal and fraction, or nil. With options, a list of hits: all of them for { all = true }.',
    { ...RAY, options: 'table?' },
    'any',
    (context, { options, ...ray }) => {
      const hits = castRay(context, ray);
      if (hits.length === 0 || !options) return hits[0];
      return options.all ? hits : hits.slice(0, 1);
    },
  ),
  raycast_async: scriptFunction(
    'Casts a ray, and answers with a ray_cast_response or a ray_cast_missed message.',
    { ...RAY, request_id: 'number?' },
    [],
    (context, { request_id = 0, ...ray }) => {
      const [[hit], to] = [castRay(context, ray), callerOf(context)];
      if (!to) throw new Error('Only a script can get the answer. Use physics.raycast.');
      context.world.post({ to, name: hit ? 'ray_cast_response' : 'ray_cast_missed', data: { ...hit, request_id } });
    },
  ),
  set_event_listener: scriptFunction(
    "Calls callback(self, events) with all of a step's contacts, which then send no messages. A scene has one listener; nil removes it.",
    { callback: 'callback?' },
    [],
    ({ game, world }, { callback }) => {
      const listener = world.resource(LISTENER);
      runtimeOf(game).release(listener.callback);
      Object.assign(listener, { callback, isOneByOne: false });
    },
  ),
  update_mass: scriptFunction(
    'Changes the mass of a dynamic body.',
    { ...COLLIDER, mass: 'number' },
    [],
    (context, { url, mass }) => fieldProperty(context, url, 'mass').set(mass),
  ),
  set_hflip: scriptFunction(
    'Mirrors the shapes of a collision object from left to right, or back.',
    { ...COLLIDER, flip: 'boolean' },
    [],
    (_, { url, flip }) => setFlip(url.world, url.component, 0, flip),
  ),
  set_vflip: scriptFunction(
    'Mirrors the shapes of a collision object from top to bottom, or back.',
    { ...COLLIDER, flip: 'boolean' },
    [],
    (_, { url, flip }) => setFlip(url.world, url.component, 1, flip),
  ),
  get_shape: scriptFunction(
    'The type of a named shape, with its dimensions, or its diameter and height.',
    { ...COLLIDER, shape: 'hash' },
    'table',
    (_, { url, shape }) => {
      const [shapes, index] = shapeIndex(url, shape);
      return describeShape(shapes[index]);
    },
  ),
  set_shape: scriptFunction(
    'Resizes a named shape, from a table like that of get_shape.',
    { ...COLLIDER, shape: 'hash', table: 'table' },
    [],
    (_, { url, shape, table }) => {
      const [shapes, index] = shapeIndex(url, shape);
      Object.assign(url.component.data, { shapes: shapes.with(index, resizedShape(shapes[index], table)) });
      url.world.components.touch(url.component);
    },
  ),
  get_group: scriptFunction('The group of a collision object.', COLLIDER, 'hash', (context, { url }) =>
    hash(fieldProperty(context, url, 'group').get() as string),
  ),
  set_group: scriptFunction(
    'Moves a collision object to another group.',
    { ...COLLIDER, group: 'hash' },
    [],
    (context, { url, group }) => fieldProperty(context, url, 'group').set(group),
  ),
  get_maskbit: scriptFunction(
    "Whether a collision object's mask lets it collide with a group.",
    { ...COLLIDER, group: 'hash' },
    'boolean',
    (context, { url, group }) => allows(fieldProperty(context, url, 'mask').get() as string[], group),
  ),
  set_maskbit: scriptFunction(
    "Sets whether a collision object's mask lets it collide with a group. An empty mask is first filled with the groups in use.",
    { ...COLLIDER, group: 'hash', meets: 'boolean' },
    [],
    (context, { url, group, meets }) => {
      const mask = fieldProperty(context, url, 'mask');
      const listed = mask.get() as string[];
      if (allows(listed, group) === meets) return;
      const inUse = url.world.components.all(collisionObjectType).map(({ data }) => data.group);
      const others = [...new Set(listed.length > 0 ? listed : inUse)].filter((name) => name !== group);
      // An empty mask would meet everything, so it keeps a group that nothing is in.
      mask.set(meets ? [...others, group] : others.length > 0 ? others : ['(none)']);
    },
  ),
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

const olderListener = scriptFunction(
  'The older form of set_event_listener, which calls callback(self, type, event) for each event.',
  { callback: 'callback?' },
  [],
  (context, { callback }) => {
    runtimeOf(context.game).call('physics.set_event_listener', context, [callback]);
    context.world.resource(LISTENER).isOneByOne = true;
  },
);

/** The live velocities, in place of the fields that a body starts with. */
function velocityProperty({ world, entity, component }: ComponentTarget, name: string): Property | undefined {
  const read = (value: ScriptValue): Vector3 =>
    readArgument({ game: world.game, world }, name, 'vector3', value) as Vector3;
  if (name !== 'linear_velocity' && name !== 'angular_velocity') return undefined;
  if (physics.shrugsOffMotion(world, entity)) {
    // A body that is about to be enabled starts with what it is given now.
    const data = component.data as CollisionObjectData;
    const isLinear = name === 'linear_velocity';
    return {
      get: () => vector3(isLinear ? data.linearVelocity : [0, 0, data.angularVelocity * DEGREES_TO_RADIANS]),
      set(value) {
        if (isLinear) data.linearVelocity = flat(read(value));
        else data.angularVelocity = read(value).z / DEGREES_TO_RADIANS;
        world.components.noteWrite(component);
      },
    };
  }
  if (name === 'linear_velocity')
    return {
      get: () => vector3(physics.getVelocity(world, entity)),
      set: (value) => physics.setVelocity(world, entity, flat(read(value))),
    };
  return {
    get: () => vector3([0, 0, physics.getAngularVelocity(world, entity) * DEGREES_TO_RADIANS]),
    set: (value) => physics.setAngularVelocity(world, entity, read(value).z / DEGREES_TO_RADIANS),
  };
}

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

export const scriptApi: ScriptApi = {
  feature: 'physics',
  modules: [
    {
      name: 'physics',
      doc: "Bodies, character movers, rays and joints. An id that is left out means the script's own object.",
      functions: {
        ...functions,
        ...queryFunctions,
        ray_cast: { ...functions.raycast_async, doc: 'The older name of raycast_async.' },
        set_listener: olderListener,
      },
      constants: {
        ...constants('A kind of shape.', SHAPE_TYPES),
        ...constants('A kind of joint.', {
          JOINT_TYPE_HINGE: 'hinge',
          JOINT_TYPE_WELD: 'weld',
          JOINT_TYPE_SPRING: 'spring',
          JOINT_TYPE_FIXED: 'rope',
          JOINT_TYPE_ROPE: 'rope',
          JOINT_TYPE_SLIDER: 'slider',
        }),
      },
    },
  ],
  properties: {
    collisionObject: velocityProperty,
    characterMover: (target, name) => velocityProperty(target, name) ?? moverProperty(target, name),
  },
  messages: {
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
  },
};
