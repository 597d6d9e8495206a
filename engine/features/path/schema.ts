import { checkConstants, MATERIAL_FIELDS } from '../../assets/material/component';
import type { JsonObject } from '../../base/json';
import { IMAGE_SUFFIXES, PREFAB_SUFFIX, SCENE_SUFFIX } from '../../base/paths';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';

/** Pixels. Within this, no length or area overflows. */
const REACH = { min: -10_000_000, max: 10_000_000 };

const pointFields = {
  position: field.vec2([0, 0], { doc: "In its object's space.", ...REACH }),
  in: field.vec2([0, 0], { doc: 'The handle that bends the path before the point, measured from it.', ...REACH }),
  out: field.vec2([0, 0], { doc: 'The handle that bends the path after the point, measured from it.', ...REACH }),
};

export type PathPoint = DataOf<typeof pointFields>;

const pathFields = {
  closed: field.boolean(false, { doc: 'Joins the last point to the first.' }),
  points: field.list(field.record(pointFields, { doc: 'A place that the path goes through.' }), {
    doc: 'In order. Between two points the path is a cubic Bézier curve, which is straight without handles.',
    itemLabel: 'Point',
    startsFolded: true,
    default: [{ position: [-160, -40] }, { position: [0, 120], in: [-80, 0], out: [80, 0] }, { position: [160, -40] }],
  }),
};

export type PathData = DataOf<typeof pathFields>;

export const pathType = defineComponentType({
  name: 'path',
  label: 'Path',
  doc: 'A line of points and curves, to follow, to draw or to collide with.',
  icon: 'spline',
  category: 'Logic',
  fields: pathFields,
  // So it has no file of its own, and a project's data named `*.path.json` stays plain data.
  onlyIn: [SCENE_SUFFIX, PREFAB_SUFFIX],
  reloadsFromScenes: true,
});

const followerFields = {
  path: field.object({ doc: "The object whose path it follows. With none, it follows its parent's." }),
  progress: field.number(0, { doc: 'Where it is, by length: 0 is the start and 1 the end.', step: 0.005 }),
  speed: field.number(100, {
    doc: 'A negative speed goes toward the start. Make it 0 to animate the progress yourself.',
    unit: 'px/s',
    ...REACH,
  }),
  playing: field.boolean(true, { doc: 'While this is off it stays where its progress says.' }),
  mode: field.choice('loop', ['once', 'loop', 'backAndForth'], {
    doc: 'At an end it stops, starts again, or turns back.',
  }),
  pause: field.number(0, {
    doc: 'How long it waits at an end.',
    min: 0,
    step: 0.05,
    unit: 's',
    shownWhen: ({ mode }) => mode !== 'once',
  }),
  rotates: field.boolean(false, {
    doc: "Points its object's x axis the way that it travels.",
    label: 'Turn with path',
  }),
  offset: field.vec2([0, 0], {
    doc: 'Shifts the object from its place on the path. If it turns with the path, x is ahead and y is to its left.',
    ...REACH,
  }),
};

export type FollowerData = DataOf<typeof followerFields>;

export const followerType = defineComponentType({
  name: 'pathFollower',
  label: 'Path follower',
  doc: 'Moves its object along a path at an even speed.',
  icon: 'waypoints',
  category: 'Logic',
  fields: followerFields,
  movesObject: () => true,
  reloadsFromScenes: true,
});

const WIDTH = { min: 0, max: 100_000, pixelStep: 1, unit: 'px' };
const blendMode = field.choice('alpha', ['alpha', 'add', 'multiply', 'screen'], {
  doc: 'How its colours mix with what is behind it. Add brightens, as for a glow, and multiply darkens.',
});
const withImage = { shownWhen: ({ image }: JsonObject): boolean => image !== '' };

const lineFields = {
  width: field.number(12, { doc: 'Half of it lies on each side of the path.', ...WIDTH }),
  color: field.color([1, 1, 1, 1], { doc: 'Multiplies the image.' }),
  image: field.asset(IMAGE_SUFFIXES, { doc: 'Laid along the line, with its height across it.' }),
  imageMode: field.choice('tile', ['tile', 'stretch'], {
    doc: 'The image repeats in its own proportions, or covers the whole line once.',
    ...withImage,
  }),
  joints: field.choice('round', ['round', 'sharp', 'bevel'], { doc: 'The shape of its corners.' }),
  caps: field.choice('round', ['round', 'square', 'none'], { doc: 'The shape of the ends of an open path.' }),
  blendMode,
  ...MATERIAL_FIELDS,
};

export type LineData = DataOf<typeof lineFields>;

export const lineType = defineComponentType({
  name: 'pathLine',
  label: 'Path line',
  doc: "Draws its object's path as a line, such as a rope, a road or a rail.",
  icon: 'pen-tool',
  category: 'Visuals',
  fields: lineFields,
  validateLinks: checkConstants,
  addedWith: [{ type: 'path' }],
  reloadsFromScenes: true,
});

const withEdge = { shownWhen: ({ edgeWidth }: JsonObject): boolean => edgeWidth !== 0 };

const fillFields = {
  color: field.color([1, 1, 1, 1], { doc: 'Multiplies the image.' }),
  image: field.asset(IMAGE_SUFFIXES, { doc: 'Repeats across the shape.' }),
  imageScale: field.number(1, { doc: "A factor on the image's size.", min: 0.001, step: 0.01, ...withImage }),
  imageOffset: field.vec2([0, 0], { doc: "Where the image's top left corner is.", ...REACH, ...withImage }),
  blendMode,
  ...MATERIAL_FIELDS,
  edgeWidth: field.number(0, {
    doc: 'A line of this width is drawn over the outline.',
    section: 'Edge',
    ...WIDTH,
    pixelStep: undefined,
  }),
  edgeColor: field.color([1, 1, 1, 1], { doc: 'Multiplies the edge image.', ...withEdge }),
  edgeImage: field.asset(IMAGE_SUFFIXES, { doc: 'Repeats along the edge, with its top outward.', ...withEdge }),
  edgeMaxSlope: field.number(180, {
    doc: 'The steepest ground that has an edge. 60 puts grass on top only, and 180 goes all the way round.',
    min: 0,
    max: 180,
    unit: '°',
    ...withEdge,
  }),
};

export type FillData = DataOf<typeof fillFields>;

export const fillType = defineComponentType({
  name: 'pathFill',
  label: 'Path fill',
  doc: "Fills its object's path, as for a hill or a lake. A straight line joins the ends of an open one.",
  icon: 'mountain',
  category: 'Visuals',
  fields: fillFields,
  validateLinks: checkConstants,
  addedWith: [{ type: 'path' }],
  reloadsFromScenes: true,
});

export const schema: FeatureSchema = { name: 'path', components: [pathType, followerType, lineType, fillType] };
