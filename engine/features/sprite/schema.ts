import { checkAnimation } from '../../assets/atlas/atlas';
import { ATLAS_SUFFIX } from '../../assets/atlas/format';
import { CLIP_OF_ATLAS } from '../../assets/atlas/names';
import { checkConstants, MATERIAL_FIELDS } from '../../assets/material/component';
import type { JsonObject } from '../../base/json';
import { IMAGE_SUFFIXES } from '../../base/paths';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';

const hasAtlas = ({ atlas }: JsonObject): boolean => atlas !== '';

const fields = {
  image: field.asset(IMAGE_SUFFIXES, {
    doc: 'The picture. Without one the sprite is a plain rectangle in its tint.',
    shownWhen: (values) => !hasAtlas(values),
  }),
  atlas: field.asset([ATLAS_SUFFIX], { doc: 'Frames and animations to show, in place of the image.' }),
  animation: field.string('', {
    doc: 'An animation or a frame of the atlas. Left empty, it is the first.',
    widget: 'atlasClip',
    refersTo: CLIP_OF_ATLAS,
    scriptType: 'hash',
    shownWhen: hasAtlas,
  }),
  playbackRate: field.number(1, {
    doc: 'Multiplies the speed of the animation.',
    min: 0,
    step: 0.05,
    shownWhen: hasAtlas,
  }),
  offset: field.number(0, {
    doc: 'How far through the animation it starts.',
    min: 0,
    max: 1,
    step: 0.01,
    shownWhen: hasAtlas,
  }),
  tint: field.color([1, 1, 1, 1], { doc: 'Multiplies the colours of the picture.' }),
  flash: field.color([1, 1, 1, 0], { doc: 'Covers the picture with this colour, by as much as its alpha.', format: 2 }),
  size: field.vec2([0, 0], {
    doc: 'In world units. A side of 0 follows the picture, keeping its proportions.',
    axes: ['w', 'h'],
    min: 0,
  }),
  slice9: field.vec4([0, 0, 0, 0], {
    doc: 'The pixels at the left, top, right and bottom of the picture that keep their size while the middle stretches.',
    label: 'Nine-slice',
    axes: ['l', 't', 'r', 'b'],
    min: 0,
  }),
  pivot: field.vec2([0.5, 0.5], {
    doc: 'The point that sits on the position: 0, 0 is the bottom left and 1, 1 the top right.',
    step: 0.01,
  }),
  flipX: field.boolean(false, { doc: 'Mirrors the picture from left to right, in place.', label: 'Flip X' }),
  flipY: field.boolean(false, { doc: 'Mirrors the picture from top to bottom, in place.', label: 'Flip Y' }),
  blendMode: field.choice('alpha', ['alpha', 'add', 'multiply', 'screen'], {
    doc: 'How its colours mix with what is behind it. Add brightens, as for a glow, and multiply darkens.',
  }),
  ...MATERIAL_FIELDS,
};

export type SpriteData = DataOf<typeof fields>;

export const spriteType = defineComponentType({
  name: 'sprite',
  label: 'Sprite',
  doc: 'Shows a picture, or plays an animation from an atlas.',
  icon: 'image',
  category: 'Visuals',
  isTracked: true,
  hasTransform: true,
  isScalableByScripts: true,
  fields,
  liveFields: {
    frame: field.number(1, {
      doc: 'Which frame of its animation it shows.',
      integer: true,
      min: 1,
      shownWhen: hasAtlas,
    }),
  },
  validateLinks: (data, read) => [...checkAnimation(data, read), ...checkConstants(data, read)],
});

export const schema: FeatureSchema = { name: 'sprite', bundledWithDynamicGames: true, components: [spriteType] };
