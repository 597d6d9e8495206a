import type { JsonObject } from '../../base/json';
import { crossesItself, signedArea } from '../../base/math/polygon';
import type { Finding } from '../../base/problem';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { groupField, groupsField } from './group-settings';
import { checkBodies } from './scene-check';
import { SHAPE_FIELDS, type Shape } from './shapes';

const dynamicOnly = { shownWhen: ({ bodyType }: JsonObject): boolean => bodyType === 'dynamic' };
const solidOnly = { shownWhen: ({ bodyType }: JsonObject): boolean => bodyType !== 'trigger' };

const bodyFields = {
  bodyType: field.choice('dynamic', ['static', 'dynamic', 'kinematic', 'trigger'], {
    doc: 'Physics moves a dynamic body, you move a kinematic one, a static one stays, and a trigger only detects.',
  }),
  shapes: field.list(field.record(SHAPE_FIELDS, { doc: 'One part of the body.' }), {
    doc: "What it collides with, in its object's space.",
    itemLabel: 'Shape',
    default: [{ type: 'box' }],
  }),
  friction: field.number(0.5, {
    doc: 'How much it resists sliding. 0 is ice.',
    section: 'Surface',
    min: 0,
    step: 0.01,
    ...solidOnly,
  }),
  restitution: field.number(0, {
    doc: 'Bounce: 0 stops dead, 1 keeps all speed.',
    min: 0,
    max: 1,
    step: 0.01,
    ...solidOnly,
  }),
  oneWay: field.boolean(false, {
    doc: 'It blocks only what comes down on it from above.',
    label: 'One-way',
    format: 2,
    ...solidOnly,
  }),
  mass: field.number(1, {
    doc: 'How heavy it is. The mass is spread evenly over its shapes.',
    section: 'Motion',
    above: 0,
    step: 0.1,
    unit: 'kg',
    ...dynamicOnly,
  }),
  gravityScale: field.number(1, { doc: "A factor on the project's gravity. 0 floats.", step: 0.05, ...dynamicOnly }),
  linearDamping: field.number(0, { doc: 'Drag on its movement.', min: 0, step: 0.01, unit: '/s', ...dynamicOnly }),
  angularDamping: field.number(0, { doc: 'Drag on its spin.', min: 0, step: 0.01, unit: '/s', ...dynamicOnly }),
  linearVelocity: field.vec2([0, 0], {
    doc: 'Its velocity at the start.',
    label: 'Velocity',
    unit: 'px/s',
    ...dynamicOnly,
  }),
  angularVelocity: field.number(0, {
    doc: 'Its spin at the start, counter-clockwise.',
    label: 'Spin',
    unit: '°/s',
    ...dynamicOnly,
  }),
  lockedRotation: field.boolean(false, { doc: 'Keeps collisions from turning it.', ...dynamicOnly }),
  bullet: field.boolean(false, {
    doc: 'Tests its whole path in each step, so that it never skips a thin shape. For a body that is not dynamic, this affects only triggers.',
    shownWhen: ({ bodyType }) => bodyType !== 'static',
  }),
  group: groupField({
    doc: 'Its collision group. The project settings and masks say which groups collide, and messages name the group.',
    section: 'Filtering',
  }),
  mask: field.list(groupField({ doc: 'The name of a group.' }), {
    doc: 'The groups that it collides with; none listed means all. Two bodies collide only if each allows the other.',
    itemLabel: 'Group',
    widget: 'filter',
  }),
};

export type CollisionObjectData = DataOf<typeof bodyFields>;

/** How outlines tell the kinds of body apart. */
export const BODY_COLORS: Record<CollisionObjectData['bodyType'], string> = {
  static: '#5ad1e6',
  dynamic: '#8cf28c',
  kinematic: '#d2a0ff',
  trigger: '#ffd75e',
};

/** `path` is that of the shape, for naming its fields. */
export function shapeFindings({ type, points, height, radius }: Shape, path: string): Finding[] {
  if (type === 'capsule' && height < 2 * radius) {
    const field = `${path}.height`;
    const quickFix = { label: `Make it ${2 * radius} high`, set: [{ field, value: 2 * radius }] };
    return [
      { severity: 'error', field, message: `${field} must be at least twice the radius, not ${height}.`, quickFix },
    ];
  }
  if (type !== 'polygon' || (signedArea(points) !== 0 && !crossesItself(points))) return [];
  const field = `${path}.points`;
  const message = `${field} must enclose an area without crossing itself. List three or more corners, in order.`;
  return [{ severity: 'error', field, message }];
}

export const collisionObjectType = defineComponentType({
  name: 'collisionObject',
  movesObject: ({ bodyType }) => bodyType !== 'static' && bodyType !== 'trigger',
  label: 'Collision object',
  doc: 'Gives its object a body that falls, blocks or detects.',
  icon: 'shapes',
  category: 'Physics',
  fields: bodyFields,
  validate: ({ shapes }) => shapes.flatMap((shape, i) => shapeFindings(shape, `shapes[${i}]`)),
});

const whenJoint = (...types: string[]): { shownWhen(siblings: JsonObject): boolean } => ({
  shownWhen: ({ jointType }) => types.includes(jointType as string),
});

const jointFields = {
  jointType: field.choice('hinge', ['hinge', 'weld', 'spring', 'rope', 'slider'], {
    doc: 'A hinge turns, a weld holds, a spring pulls, a rope limits distance, and a slider moves along a line.',
  }),
  other: field.object({ doc: 'The object at the other end. With none, the joint holds on to the world.' }),
  anchor: field.vec2([0, 0], { doc: "Where it is fixed to this body, in this object's space." }),
  otherAnchor: field.vec2([0, 0], {
    doc: "The other end of the joint, in the other object's space. With no other object, it is relative to where the anchor starts.",
    ...whenJoint('spring', 'rope'),
  }),
  length: field.number(0, {
    doc: 'Its length at rest. 0 takes the distance at the start.',
    min: 0,
    ...whenJoint('spring', 'rope'),
  }),
  stiffness: field.number(40, { doc: 'Force for each pixel of stretch.', min: 0, ...whenJoint('spring') }),
  damping: field.number(1, {
    doc: 'Force for each pixel a second of stretching.',
    min: 0,
    step: 0.1,
    ...whenJoint('spring'),
  }),
  axis: field.number(0, { doc: "The line of travel, from this object's x axis.", unit: '°', ...whenJoint('slider') }),
  useLimits: field.boolean(false, { doc: 'Bounds how far it turns or slides.', ...whenJoint('hinge', 'slider') }),
  limits: field.range([-45, 45], {
    doc: 'How far it may move each way from where it starts: degrees for a hinge, pixels for a slider.',
    shownWhen: (siblings) => siblings.useLimits === true && whenJoint('hinge', 'slider').shownWhen(siblings),
  }),
  motorSpeed: field.number(0, {
    doc: 'Drives it, in degrees or pixels a second. 0 leaves it free.',
    ...whenJoint('hinge', 'slider'),
  }),
  motorStrength: field.number(0, {
    doc: 'The most force or torque that drives it. 0 sets no limit.',
    min: 0,
    shownWhen: (siblings) => siblings.motorSpeed !== 0 && whenJoint('hinge', 'slider').shownWhen(siblings),
  }),
  collideConnected: field.boolean(false, { doc: 'Lets the two bodies collide with each other.' }),
};

export type JointData = DataOf<typeof jointFields>;

export const jointType = defineComponentType({
  name: 'joint',
  label: 'Joint',
  doc: "Ties its object's body to another, or to the world.",
  icon: 'link',
  category: 'Physics',
  fields: jointFields,
});

const wellFields = {
  strength: field.number(60000, {
    doc: 'The acceleration is strength / distance ^ falloff. Negative pushes away.',
    step: 100,
  }),
  falloff: field.number(1, {
    doc: '0 pulls evenly, 1 gives wide orbits, 2 is like a planet.',
    min: 0,
    max: 4,
    step: 0.05,
  }),
  innerRadius: field.number(16, { doc: 'Within this distance the pull grows no further.', above: 0 }),
  range: field.number(0, { doc: 'Beyond this distance there is no pull. 0 reaches everywhere.', min: 0 }),
  mask: field.list(groupField({ doc: 'The name of a group.' }), {
    doc: 'The groups that it pulls; none listed means all.',
    itemLabel: 'Group',
    widget: 'filter',
  }),
};

export type GravityWellData = DataOf<typeof wellFields>;

export const gravityWellType = defineComponentType({
  name: 'gravityWell',
  label: 'Gravity well',
  doc: 'Pulls dynamic bodies toward its object.',
  icon: 'orbit',
  category: 'Physics',
  fields: wellFields,
});

const platformerOnly = { shownWhen: ({ mode }: JsonObject): boolean => mode !== 'topDown' };

const moverFields = {
  mode: field.choice('platformer', ['platformer', 'topDown'], {
    doc: 'A platformer falls and has floors. Seen from the top, nothing falls and everything is a wall.',
    format: 2,
  }),
  gravityScale: field.number(1, { doc: "A factor on the project's gravity.", step: 0.05, ...platformerOnly }),
  maxSlope: field.number(50, {
    doc: 'The steepest ground that it can walk up and stand on.',
    min: 0,
    max: 89,
    unit: '°',
    ...platformerOnly,
  }),
  evenSpeed: field.boolean(false, {
    doc: 'Its speed is measured along the ground, so it is the same uphill, downhill and on the flat.',
    format: 2,
    ...platformerOnly,
  }),
  stepHeight: field.number(0, { doc: 'The tallest ledge that it walks over.', min: 0, ...platformerOnly }),
  snapDistance: field.number(8, {
    pixelStep: 4,
    doc: 'Keeps it on ground that falls away by up to this much in a step.',
    min: 0,
    ...platformerOnly,
  }),
  pushForce: field.number(0, {
    doc: 'How hard it pushes dynamic bodies. About 500 slides one kilogram over a plain floor. With 0 they block it as walls do.',
    format: 2,
    min: 0,
    step: 50,
  }),
};

export type CharacterMoverData = DataOf<typeof moverFields>;

export const characterMoverType = defineComponentType({
  name: 'characterMover',
  label: 'Character mover',
  doc: "Walks its object's kinematic body along floors and walls, and knows when it is grounded.",
  icon: 'footprints',
  category: 'Physics',
  fields: moverFields,
  readings: ['grounded', 'on_wall', 'on_ceiling', 'speed', 'vertical_speed', 'facing', 'linear_velocity'],
  valuesWhenAdded: { evenSpeed: true, pushForce: 3000 },
  addedWith: [{ type: 'collisionObject', bodyType: 'kinematic' }],
});

export const PHYSICS_SETTINGS = {
  gravity: field.vec2([0, -980], { doc: 'The acceleration of every dynamic body.', section: 'Physics', unit: 'px/s²' }),
  collisionGroups: groupsField,
};

export const schema: FeatureSchema = {
  name: 'physics',
  components: [collisionObjectType, jointType, gravityWellType, characterMoverType],
  settings: PHYSICS_SETTINGS,
  checkScene: checkBodies,
};
