import type { JsonObject } from '../../base/json';
import type { Finding } from '../../base/problem';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';

export const ProjectionType = { Perspective: 0, Orthographic: 1 } as const;
/** Bit 1 is colour and bit 2 is depth. */
export const ClearFlags = { Nothing: 0, Color: 1, Depth: 2, ColorAndDepth: 3 } as const;

export const SCALE_MODES = ['fixedWidth', 'fixedHeight', 'expand', 'shrink', 'match'] as const;
export type ScaleMode = (typeof SCALE_MODES)[number];

const isPerspective = ({ projectionType }: JsonObject): boolean => projectionType === 'perspective';
const isOrthographic = (siblings: JsonObject): boolean => !isPerspective(siblings);

const cameraFields = {
  projectionType: field.numberedChoice('orthographic', ['perspective', 'orthographic'], {
    doc: 'Orthographic for 2D. In perspective, things further away look smaller.',
    label: 'Projection',
  }),
  orthoSize: field.number(540, {
    doc: "Half of the visible height in world units: smaller zooms in. It has no effect with a Canvas, or with the project's Screen scaling.",
    above: 0,
    pixelStep: 0.5,
    shownWhen: isOrthographic,
  }),
  sizing: field.choice('height', ['height', 'fit', 'cover', 'pixels'], {
    doc: 'On another screen, Height shows the same height, Fit at least what the design size shows, Cover no more than that, and Pixels keeps the scale.',
    shownWhen: isOrthographic,
  }),
  fov: field.number(60, {
    doc: 'The vertical field of view.',
    label: 'Field of view',
    min: 1,
    max: 179,
    unit: '°',
    shownWhen: isPerspective,
  }),
  nearPlane: field.number(0.1, {
    doc: 'In perspective, nothing nearer than this is drawn.',
    step: 0.1,
    shownWhen: isPerspective,
  }),
  farPlane: field.number(1000, {
    doc: 'Nothing further than this is drawn. An orthographic camera sees as far behind itself as in front.',
    above: 0,
  }),
  pixelPerfect: field.boolean(false, {
    doc: 'Snaps the view to the pixel grid, so that pixel art does not shimmer.',
    shownWhen: isOrthographic,
  }),
  isActive: field.boolean(true, { doc: 'Whether it may be chosen to draw.', label: 'Active', section: 'Output' }),
  priority: field.number(0, { doc: 'Among active cameras the highest wins, and draws on top.', step: 1 }),
  viewport: field.record(
    {
      x: field.number(0, { doc: 'The left edge.', min: 0, max: 1, step: 0.01 }),
      y: field.number(0, { doc: 'The bottom edge.', min: 0, max: 1, step: 0.01 }),
      w: field.number(1, { doc: 'The width.', above: 0, max: 1, step: 0.01 }),
      h: field.number(1, { doc: 'The height.', above: 0, max: 1, step: 0.01 }),
    },
    { doc: 'Its part of the screen, from 0 to 1, for split screen and picture in picture.', widget: 'inline' },
  ),
  clearFlags: field.numberedChoice('colorAndDepth', ['nothing', 'color', 'depth', 'colorAndDepth'], {
    doc: 'What it erases in its viewport before it draws.',
    label: 'Clear',
  }),
  aspectRatio: field.number(1.77, {
    doc: "Width over height, for scripts to read; 0 means the viewport's. Drawing follows the viewport unless the ratio is fixed.",
    min: 0,
    step: 0.01,
  }),
  fixedAspect: field.boolean(false, {
    doc: 'In perspective, it sees with that aspect ratio, and the picture is stretched to fill the viewport.',
    shownWhen: isPerspective,
    format: 2,
  }),
  showFrustum: field.boolean(false, { doc: 'Outlines what it sees in the editor, even while it is not selected.' }),
};

export type CameraData = DataOf<typeof cameraFields>;

function validateCamera({ projectionType, nearPlane, farPlane }: CameraData): Finding[] {
  if (projectionType !== ProjectionType.Perspective || (nearPlane > 0 && nearPlane < farPlane)) return [];
  const message = `nearPlane must lie between 0 and farPlane (${farPlane}) in perspective, not at ${nearPlane}.`;
  return [{ severity: 'error', field: 'nearPlane', message }];
}

export const cameraType = defineComponentType({
  name: 'camera',
  label: 'Camera',
  doc: 'Decides which part of the world reaches the screen.',
  icon: 'video',
  category: 'Cameras',
  fields: cameraFields,
  validate: validateCamera,
});

const hasBounds = ({ useBounds }: JsonObject): boolean => useBounds === true;

const followFields = {
  target: field.object({ doc: 'The object to follow.' }),
  offsetX: field.number(0, { doc: 'Aims this far to the right of the target.', label: 'Offset X' }),
  offsetY: field.number(0, { doc: 'Aims this far above the target.', label: 'Offset Y' }),
  deadzone: field.number(0, {
    doc: 'The radius within which the target roams without being followed.',
    label: 'Dead zone',
    min: 0,
  }),
  damping: field.number(0.25, {
    doc: 'The seconds in which it closes about 63% of the gap to its target. At 0 it keeps up exactly.',
    min: 0,
    step: 0.01,
    unit: 's',
  }),
  useBounds: field.boolean(false, { doc: "Keeps the camera's whole view inside a rectangle of the world." }),
  boundsMin: field.vec2([-1920, -1080], {
    doc: 'The bottom left corner of that rectangle.',
    shownWhen: hasBounds,
    pixelStep: 1,
  }),
  boundsMax: field.vec2([1920, 1080], {
    doc: 'The top right corner of that rectangle.',
    shownWhen: hasBounds,
    pixelStep: 1,
  }),
};

export type FollowTargetData = DataOf<typeof followFields>;

function validateFollow({ useBounds, boundsMin: min, boundsMax: max }: FollowTargetData): Finding[] {
  if (!useBounds || (min[0] <= max[0] && min[1] <= max[1])) return [];
  const set = [
    { field: 'boundsMin', value: min.map((value, axis) => Math.min(value, max[axis])) },
    { field: 'boundsMax', value: max.map((value, axis) => Math.max(value, min[axis])) },
  ];
  const message = 'boundsMax lies to the left of boundsMin, or below it. Swap the two.';
  return [{ severity: 'error', field: 'boundsMax', message, quickFix: { label: 'Swap the corners', set } }];
}

export const followTargetType = defineComponentType({
  name: 'followTarget',
  label: 'Follow target',
  doc: 'Moves its object, usually a camera, smoothly after another.',
  icon: 'crosshair',
  category: 'Cameras',
  fields: followFields,
  validate: validateFollow,
});

const parallaxFields = {
  factor: field.vec2([0.5, 0.5], {
    doc: 'How fast it passes as the camera moves: 1 like the world, 0 not at all.',
    step: 0.01,
  }),
  origin: field.vec2([0, 0], { doc: 'While the camera is here, the object is where the editor shows it.' }),
  repeat: field.vec2([0, 0], {
    doc: 'The length after which its picture repeats. It jumps by that much to stay near the camera. 0 never jumps.',
    min: 0,
  }),
};

export type ParallaxData = DataOf<typeof parallaxFields>;

export const parallaxType = defineComponentType({
  name: 'parallax',
  label: 'Parallax',
  doc: 'Makes its object seem far away, by moving it along with the main camera.',
  icon: 'layers',
  category: 'Cameras',
  fields: parallaxFields,
});

const MATCH = { doc: '0 keeps the design width, and 1 the design height.', min: 0, max: 1, step: 0.01 };

const canvasFields = {
  designResolution: field.vec2([1920, 1080], {
    doc: 'The area that the scene is designed for, in world units.',
    axes: ['w', 'h'],
    above: 0,
    pixelStep: 1,
  }),
  scaleMode: field.choice('fixedHeight', SCALE_MODES, { doc: 'How that area is fitted to a screen of another shape.' }),
  matchWidthOrHeight: field.number(0.5, { ...MATCH, shownWhen: ({ scaleMode }) => scaleMode === 'match' }),
};

export const canvasType = defineComponentType({
  name: 'canvas',
  label: 'Canvas',
  doc: "Fits a design resolution to the screen, in place of the cameras' ortho size.",
  icon: 'proportions',
  category: 'Cameras',
  fields: canvasFields,
});

export const CAMERA_SETTINGS = {
  screenScaling: field.choice('off', ['off', ...SCALE_MODES], {
    doc: "Fits the design size to the screen in every scene, in place of the cameras' ortho size.",
    section: 'Camera fit',
  }),
  matchWidthOrHeight: field.number(0.5, { ...MATCH, shownWhen: ({ screenScaling }) => screenScaling === 'match' }),
};

export const schema: FeatureSchema = {
  name: 'camera',
  bundledWithDynamicGames: true,
  carriedWhenNamed: [
    'camera',
    'CameraView',
    'CameraDirector',
    'shakeCamera',
    'setViewTarget',
    'updateCameraAspectRatio',
  ],
  components: [cameraType, followTargetType, parallaxType, canvasType],
  settings: CAMERA_SETTINGS,
};
