import { cosDegrees, sinDegrees } from '../../base/math/deterministic';
import {
  type CallContext,
  type ComponentTarget,
  constants,
  type ScriptApi,
  scriptFunction,
} from '../../scripting/api/api';
import { fieldProperty } from '../../scripting/api/properties';
import { runtimeOf } from '../../scripting/api/runtime';
import { callerOf } from '../../scripting/api/urls';
import { hash, type ScriptTable, type ScriptValue, type Vector3, vector3 } from '../../scripting/api/values';
import { LISTENER } from './contacts/listener';
import * as physics from './operations';
import type { CollisionObjectData } from './schema';
import { collisionObjectType } from './schema';
import { describeShape, resizedShape, SHAPE_TYPES } from './script-api/defold-terms';
import { setFlip } from './script-api/flip';
import { jointFunctions } from './script-api/joint-functions';
import { messages } from './script-api/messages';
import { moverProperty } from './script-api/mover-properties';
import { describeHit, flat, groupNames, queryFunctions } from './script-api/query-functions';
import { velocityProperty } from './script-api/velocity-properties';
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

export const scriptApi: ScriptApi = {
  feature: 'physics',
  modules: [
    {
      name: 'physics',
      doc: "Bodies, character movers, rays and joints. An id that is left out means the script's own object.",
      functions: {
        ...functions,
        ...jointFunctions,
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
  messages,
};
