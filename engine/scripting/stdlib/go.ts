import { type Affine, decompose, invert, multiply, transformPoint } from '../../base/math/affine';
import { fromAffine } from '../../base/math/matrix4';
import { type Reparenting, seenMatrixOf, timingOf } from '../../compat/defold/object-timing';
import { followsDefold } from '../../compat/defold/rules';
import { NO_ENTITY } from '../../world/entity';
import {
  type CallContext,
  type ObjectTarget,
  type ScriptFunction,
  type ScriptMessage,
  type ScriptModule,
  scriptFunction,
} from '../api/api';
import { findProperty, transformProperty } from '../api/properties';
import { runtimeOf } from '../api/runtime';
import { setParent } from '../api/set-parent';
import { callerOf, findObject, requireObject, resolvePath, toUrl, urlOf, worldOfSocket } from '../api/urls';
import {
  hash,
  hasTag,
  isTagged,
  type Matrix4,
  matrix4,
  quat,
  type ScriptTable,
  textOf,
  type Url,
  vector3,
} from '../api/values';
import { animate, cancelAnimations, fromOptions } from './animation';
import { animationConstants } from './curves';

const worldMatrix = ({ world, entity }: ObjectTarget): Affine => seenMatrixOf(world, entity);

const toMatrix4 = (m: Affine): Matrix4 => matrix4(fromAffine(m));

function inverseOf(target: ObjectTarget): Affine {
  const inverse = invert(worldMatrix(target));
  if (!inverse) throw new Error(`${target.world.idOf(target.entity)} has a scale of 0, so nothing has a place in it.`);
  return inverse;
}

function askForParent(context: CallContext, child: ObjectTarget, url: Url | undefined, keepsPlace: boolean): void {
  const { world, entity } = child;
  if (url && worldOfSocket(world.game, url.socket) !== world)
    throw new Error('A parent must be in the same scene as its child.');
  if (timingOf(world, 'parentsChangeByMessage')) {
    const data: Reparenting = { parent: url?.path, keepsPlace };
    world.post({ to: { world: world.id, entity }, name: 'set_parent', data, sender: callerOf(context) });
  } else setParent(world, entity, url ? requireObject(context, url).entity : NO_ENTITY, keepsPlace);
}

/** The parts of its own prefab always go with it. */
function deleteObject({ world, entity }: ObjectTarget, withChildren: boolean): void {
  const timing = timingOf(world, 'deletionsComeLast');
  if (timing) {
    timing.delete(world, entity, withChildren);
    return;
  }
  const above = world.parentOf(entity);
  for (const child of withChildren ? [] : world.childrenOf(entity)) {
    if (!world.idOf(child).startsWith(`${world.idOf(entity)}/`)) setParent(world, child, above, true);
  }
  world.destroyLater(entity);
}

const getter = (name: string, type: 'vector3' | 'quat'): ScriptFunction =>
  scriptFunction(`The ${name} of an object, relative to its parent.`, { id: 'object?' }, type, (context, { id }) =>
    transformProperty(context, id, name).get(),
  );

function keyed(property: string, { key, ...others }: ScriptTable = {}): string {
  const [unknown] = Object.keys(others);
  if (unknown) throw new Error(`The option "${unknown}" is not supported. The only one is key.`);
  return key === undefined ? property : `${property}[${textOf(key)}]`;
}

const OBJECT = { id: 'object?' } as const;

export const goModule: ScriptModule = {
  name: 'go',
  doc: "Game objects: moving, animating and deleting them, and their properties. An id that is left out means the script's own object.",
  constants: animationConstants('go'),
  functions: {
    property: scriptFunction(
      'Declares a value that the properties panel shows and that self starts with. Write it at the top of the script.',
      { name: 'string', value: 'any' },
      [],
    ),
    get: scriptFunction(
      'Reads a property of an object or a component, or a part of one such as "position.x". The option key picks one of a GUI\'s fonts, textures or materials.',
      { url: 'url', property: 'hash', options: 'table?' },
      'any',
      (context, { url, property, options }) => findProperty(context, url, keyed(property, options)).get(),
    ),
    set: scriptFunction(
      'Writes a property of an object or a component, or a part of one such as "tint.w".',
      { url: 'url', property: 'hash', value: 'any', options: 'table?' },
      [],
      (context, { url, property, value, options }) => findProperty(context, url, keyed(property, options)).set(value),
    ),
    animate: {
      ...scriptFunction(
        'Moves a number, vector or quaternion property to a value over time, then calls complete_function(self, url, property). In place of all that follows property it takes a table of to, duration, easing, playback, delay and on_complete, where easing and playback may be names, such as "outQuad" and "loopPingpong".',
        {
          url: 'url',
          property: 'hash',
          playback: 'number',
          to: 'any',
          easing: 'any',
          duration: 'number',
          delay: 'number?',
          complete_function: 'callback?',
        },
        [],
        animate,
      ),
      lasts: true,
      rearrange: fromOptions,
    },
    cancel_animations: scriptFunction(
      'Stops the animations of one property, or all of them, where they are.',
      { url: 'url', property: 'hash?' },
      [],
      (context, { url, property }) => cancelAnimations(context, url, property),
    ),
    get_position: getter('position', 'vector3'),
    get_rotation: getter('rotation', 'quat'),
    get_scale: getter('scale', 'vector3'),
    get_scale_uniform: scriptFunction(
      "The smallest of an object's three scale factors.",
      OBJECT,
      'number',
      (_, { id }) => Math.min(...id.world.transforms.scale(id.entity)),
    ),
    set_position: scriptFunction(
      'Places an object, relative to its parent.',
      { position: 'vector3', ...OBJECT },
      [],
      (context, { position, id }) => transformProperty(context, id, 'position').set(position),
    ),
    set_rotation: scriptFunction(
      'Turns an object, relative to its parent.',
      { rotation: 'quat', ...OBJECT },
      [],
      (context, { rotation, id }) => transformProperty(context, id, 'rotation').set(rotation),
    ),
    set_scale: scriptFunction(
      'Scales an object, by one number or by a vector.',
      { scale: 'any', ...OBJECT },
      [],
      (context, { scale, id }) => transformProperty(context, id, 'scale').set(scale),
    ),
    set_scale_xy: scriptFunction(
      'Scales an object in x and y, leaving z.',
      { scale: 'any', ...OBJECT },
      [],
      (context, { scale, id }) => findProperty(context, urlOf(id.world, id.entity), 'scale.xy').set(scale),
    ),
    teleport: scriptFunction(
      "Draws this step's move of an object as a jump, not as a sweep across the screen.",
      OBJECT,
      [],
      (_, { id }) => id.world.transforms.teleport(id.entity),
    ),
    get_world_position: scriptFunction('Where an object is in the world.', OBJECT, 'vector3', (_, { id }) =>
      vector3([...worldMatrix(id).subarray(9)]),
    ),
    get_world_rotation: scriptFunction('How an object is turned in the world.', OBJECT, 'quat', (_, { id }) =>
      quat(decompose(worldMatrix(id)).rotation),
    ),
    get_world_scale: scriptFunction('How an object is scaled in the world.', OBJECT, 'vector3', (_, { id }) =>
      vector3(decompose(worldMatrix(id)).scale),
    ),
    get_world_scale_uniform: scriptFunction(
      "The smallest of an object's three scale factors in the world.",
      OBJECT,
      'number',
      (_, { id }) => Math.min(...decompose(worldMatrix(id)).scale),
    ),
    get_world_transform: scriptFunction(
      "The matrix from an object's space to the world.",
      OBJECT,
      'matrix4',
      (_, { id }) => toMatrix4(worldMatrix(id)),
    ),
    update_world_transform: scriptFunction(
      "Brings an object's world transform up to date. Without Defold's rules, reading one does that too.",
      OBJECT,
      [],
      (_, { id }) => timingOf(id.world, 'worldTransformsLag')?.catchUp(id.world, id.entity),
    ),
    world_to_local_position: scriptFunction(
      "A point of the world in an object's own space.",
      { position: 'vector3', ...OBJECT },
      'vector3',
      (_, { position: { x, y, z }, id }) => vector3(transformPoint(inverseOf(id), x, y, z)),
    ),
    world_to_local_transform: scriptFunction(
      "A transform of the world in an object's own space.",
      { transform: 'matrix4', ...OBJECT },
      'matrix4',
      (_, { transform, id }) =>
        toMatrix4(multiply(inverseOf(id), Float64Array.from(transform.elements.filter((_element, i) => i % 4 !== 3)))),
    ),
    get_id: scriptFunction(
      "The full id of the object at a path, by default the script's own.",
      { path: 'hash?' },
      'hash',
      (context, { path = '.' }) => hash(resolvePath(context, path)),
    ),
    exists: scriptFunction(
      'Whether an object, or a component, is in the game.',
      { url: 'url' },
      'boolean',
      (context, { url }) => {
        const target = findObject(context, url);
        return Boolean(target && (url.fragment === '' || target.world.components.byId(target.entity, url.fragment)));
      },
    ),
    get_parent: scriptFunction(
      "The id of an object's parent, or nil.",
      OBJECT,
      'hash?',
      (_, { id: { world, entity } }) =>
        world.parentOf(entity) === NO_ENTITY ? undefined : hash(world.idOf(world.parentOf(entity))),
    ),
    set_parent: scriptFunction(
      'Puts an object under another, or with no parent at the top level.',
      { ...OBJECT, parent_id: 'url?', keep_world_transform: 'boolean?' },
      [],
      (context, { id, parent_id, keep_world_transform = false }) => {
        if (parent_id) requireObject(context, parent_id);
        askForParent(context, id, parent_id, keep_world_transform);
      },
    ),
    delete_all: scriptFunction(
      'The older name of delete, for a table of ids.',
      { ids: 'any' },
      [],
      (context, { ids }) => runtimeOf(context.game).call('go.delete', context, [ids]),
    ),
    get_scale_vector: getter('scale', 'vector3'),
    delete: scriptFunction(
      'Removes an object, or a table of them, near the end of the step. With recursive, its children go too.',
      { id: 'any?', recursive: 'boolean?' },
      [],
      (context, { id, recursive }) => {
        const isTable = typeof id === 'object' && !isTagged(id);
        const ids = hasTag(id, 'pairs') ? id.entries.map(([, each]) => each) : isTable ? Object.values(id) : [id];
        for (const each of ids) {
          const url = toUrl(context, typeof each === 'boolean' ? undefined : each);
          if (each !== id && followsDefold(context.game, 'loggedFaultsWarn') && !findObject(context, url))
            runtimeOf(context.game).warn(context, `go.delete: There is no object ${url.path}.`);
          else deleteObject(requireObject(context, url), recursive ?? each === true);
        }
      },
    ),
  },
};

export const GO_MESSAGES: Record<string, ScriptMessage> = {
  enable: { doc: 'Enables a component, or every component of an object.' },
  disable: { doc: 'Disables a component, or every component of an object. A disabled script still gets messages.' },
  set_parent: {
    doc: 'Puts the object under another. It keeps its place in the world unless keep_world_transform is 0.',
    fields: { parent_id: 'url?', keep_world_transform: 'number?' },
    handle: (context, target, values: { parent_id?: Url; keep_world_transform?: number }) =>
      askForParent(context, target, values.parent_id, values.keep_world_transform !== 0),
  },
};
