import {
  scriptFunction as luaFunction,
  type Parameters,
  type ScriptApi,
  type ScriptFunction,
  type TypeName,
} from '../api/api';

const FRUSTUM = {
  left: 'number',
  right: 'number',
  bottom: 'number',
  top: 'number',
  near: 'number',
  far: 'number',
} as const;
const FOUR_PARTS = { x: 'any?', y: 'number?', z: 'number?', w: 'number?' } as const;
const PAIR = { a: 'any', b: 'any' } as const;

/** One function for each of several names, which its sentence takes the place of `*` in. */
function family(
  prefix: string,
  names: string[],
  doc: string,
  parameters: Parameters,
  returns: TypeName,
): Record<string, ScriptFunction> {
  return Object.fromEntries(
    names.map((name) => [prefix + name, luaFunction(doc.replace('*', name), parameters, returns)]),
  );
}

const vmath = {
  vector3: luaFunction(
    'A vector from x, y and z, from one number for all, or from another vector.',
    { x: 'any?', y: 'number?', z: 'number?' },
    'vector3',
  ),
  vector4: luaFunction(
    'A vector from x, y, z and w, from one number for all, or from another vector.',
    FOUR_PARTS,
    'vector4',
  ),
  vector: luaFunction('A list of numbers, as a custom easing for go.animate.', { numbers: 'list' }, 'list'),
  quat: luaFunction('A quaternion from its parts or from another. With nothing, no rotation.', FOUR_PARTS, 'quat'),
  length: luaFunction('The length of a vector or a quaternion.', { v: 'any' }, 'number'),
  length_sqr: luaFunction('The square of the length.', { v: 'any' }, 'number'),
  normalize: luaFunction('The same direction with a length of 1. A length of 0 is an error.', { v: 'any' }, 'any'),
  dot: luaFunction('The dot product.', PAIR, 'number'),
  cross: luaFunction('The cross product.', { a: 'vector3', b: 'vector3' }, 'vector3'),
  mul_per_elem: luaFunction('Two vectors multiplied part by part.', PAIR, 'any'),
  project: luaFunction('How far a reaches along b, in lengths of b.', PAIR, 'number'),
  clamp: luaFunction(
    'A number, or each part of a vector, kept between two limits.',
    { value: 'any', min: 'any', max: 'any' },
    'any',
  ),
  lerp: luaFunction('The value at t of the way from a to b.', { t: 'number', ...PAIR }, 'any'),
  slerp: luaFunction(
    'The vector or quaternion at t of the way along the arc from a to b.',
    { t: 'number', ...PAIR },
    'any',
  ),
  rotate: luaFunction('A vector turned by a quaternion.', { q: 'quat', v: 'vector3' }, 'vector3'),
  conj: luaFunction('The opposite rotation.', { q: 'quat' }, 'quat'),
  ...family('quat_rotation_', ['x', 'y', 'z'], 'A rotation about *, in radians.', { angle: 'number' }, 'quat'),
  quat_axis_angle: luaFunction(
    'A rotation about a unit axis, in radians.',
    { axis: 'vector3', angle: 'number' },
    'quat',
  ),
  quat_from_to: luaFunction(
    'The shortest rotation from one direction to another.',
    { from: 'vector3', to: 'vector3' },
    'quat',
  ),
  quat_basis: luaFunction(
    'The rotation that has these unit axes.',
    { x: 'vector3', y: 'vector3', z: 'vector3' },
    'quat',
  ),
  quat_matrix4: luaFunction('The rotation in a matrix.', { m: 'matrix4' }, 'quat'),
  euler_to_quat: luaFunction(
    'A rotation from degrees about x, y and z, or from a vector of them.',
    { x: 'any', y: 'number?', z: 'number?' },
    'quat',
  ),
  quat_to_euler: luaFunction('The degrees about x, y and z of a rotation.', { q: 'quat' }, [
    'number',
    'number',
    'number',
  ]),
  matrix4: luaFunction('The identity, or a copy of a matrix.', { m: 'matrix4?' }, 'matrix4'),
  ...family(
    'matrix4_rotation_',
    ['x', 'y', 'z'],
    'A matrix that turns about *, in radians.',
    { angle: 'number' },
    'matrix4',
  ),
  matrix4_axis_angle: luaFunction(
    'A matrix that turns about a unit axis, in radians.',
    { axis: 'vector3', angle: 'number' },
    'matrix4',
  ),
  matrix4_quat: luaFunction('A matrix that turns by a quaternion.', { q: 'quat' }, 'matrix4'),
  matrix4_translation: luaFunction('A matrix that moves.', { position: 'vector3' }, 'matrix4'),
  matrix4_scale: luaFunction(
    'A matrix that scales by a vector, by one number or by three.',
    { x: 'any', y: 'number?', z: 'number?' },
    'matrix4',
  ),
  matrix4_compose: luaFunction(
    'A matrix that scales, turns and then moves.',
    { position: 'vector3', rotation: 'quat', scale: 'vector3' },
    'matrix4',
  ),
  matrix4_look_at: luaFunction('A view matrix.', { eye: 'vector3', target: 'vector3', up: 'vector3' }, 'matrix4'),
  matrix4_orthographic: luaFunction('An orthographic projection.', FRUSTUM, 'matrix4'),
  matrix4_frustum: luaFunction('A perspective projection, from the edges of its near plane.', FRUSTUM, 'matrix4'),
  matrix4_perspective: luaFunction(
    'A perspective projection, from a vertical field of view in radians.',
    { fov: 'number', aspect: 'number', near: 'number', far: 'number' },
    'matrix4',
  ),
  inv: luaFunction('The inverse of a matrix.', { m: 'matrix4' }, 'matrix4'),
  ortho_inv: luaFunction('The inverse of a matrix that only turns and moves.', { m: 'matrix4' }, 'matrix4'),
};

const ecs = {
  new_entity: luaFunction('Adds an empty object to the scene, and returns it as an entity.', { id: 'any?' }, 'table'),
  add: luaFunction(
    'Makes a table like { id = 1, components = { ... } } an object of the scene, and returns it.',
    { entity: 'table' },
    'table',
  ),
  spawn: luaFunction('Adds a deep copy of a prefab: a table of components.', { prefab: 'table', id: 'any?' }, 'table'),
  remove: luaFunction(
    'Deletes an entity near the end of the step. Queries skip it from now on.',
    { entity: 'table' },
    [],
  ),
  find: luaFunction('The entity of the object with an id, or nil.', { id: 'any' }, 'table?'),
  url: luaFunction('The address of an entity, for msg.post and the go functions.', { entity: 'table' }, 'url'),
  query: luaFunction(
    'A list of the entities that have all of these components, in outline order.',
    { '...names': 'string' },
    'list',
  ),
  add_system: luaFunction(
    'Calls system(entities, dt) at every step, with the entities that have the named components. Returns a function that removes it.',
    { names: 'list?', system: 'callback' },
    'callback',
  ),
  register: luaFunction('Names a function that makes a component.', { name: 'string', factory: 'callback' }, []),
  create: luaFunction('Makes a component by its registered name.', { name: 'string', '...arguments': 'any' }, 'any'),
  copy: luaFunction('A deep copy of a table.', { value: 'any' }, 'any'),
};

/** What is written in Lua, in the folder beside this file. */
export const scriptApi: ScriptApi = {
  feature: 'lua',
  modules: [
    {
      name: '',
      doc: 'Global functions of Lua.',
      luaOnly: true,
      functions: {
        hash: luaFunction(
          'A name that is quick to compare, for ids, messages and actions.',
          { text: 'string' },
          'hash',
        ),
        hash_to_hex: luaFunction('Sixteen hex digits for a hash.', { value: 'hash' }, 'string'),
        print: luaFunction('Writes a line to the console.', { '...values': 'any' }, []),
        pprint: luaFunction('Writes values to the console, with the contents of tables.', { '...values': 'any' }, []),
        require: luaFunction(
          'Runs a module once and returns its result. "lib.util" is the file /lib/util.lua.',
          { name: 'string' },
          'any',
        ),
      },
    },
    {
      name: 'vmath',
      doc: 'Vectors, quaternions and matrices. They also take + - * / and ==.',
      luaOnly: true,
      functions: vmath,
    },
    {
      name: 'json',
      doc: 'JSON text.',
      luaOnly: true,
      functions: {
        encode: luaFunction('A value as JSON, with its keys in order.', { value: 'any', options: 'table?' }, 'string'),
        decode: luaFunction(
          'The value in JSON text. null becomes nil, or json.null with { decode_null_as_userdata = true }.',
          { text: 'string', options: 'table?' },
          'any',
        ),
      },
    },
    {
      name: 'types',
      doc: "Tells the engine's types apart.",
      luaOnly: true,
      functions: family(
        'is_',
        ['hash', 'url', 'vector3', 'vector4', 'quat', 'matrix4'],
        'Whether a value is a *.',
        { value: 'any' },
        'boolean',
      ),
    },
    {
      name: 'ecs',
      doc: 'The scene\'s objects as entities with a table of components. Begin with: local ecs = require "ecs".',
      luaOnly: true,
      functions: ecs,
    },
  ],
};
