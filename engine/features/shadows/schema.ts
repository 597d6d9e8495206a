import type { JsonObject } from '../../base/json';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { SHAPE_FIELDS } from '../physics/api';

const shadowsFields = {
  softness: field.number(0, { doc: 'The radius of the lamp. At 0 its shadows have hard edges.', min: 0, max: 1000 }),
  strength: field.number(1, { doc: 'How much of the light a shadow takes away.', min: 0, max: 1, step: 0.01 }),
  fromTiles: field.boolean(true, { doc: 'Tiles that collide cast them, unless they are one-way.' }),
  fromColliders: field.boolean(true, { doc: 'Static collision objects cast them, unless they are one-way.' }),
  depth: field.number(24, {
    doc: 'How far the light reaches into a wall, fading as it goes.',
    min: 0,
    pixelStep: 12,
  }),
};

export type ShadowsData = DataOf<typeof shadowsFields>;

export const shadowsType = defineComponentType({
  name: 'shadows',
  label: 'Shadows',
  doc: 'Makes the lights of its object cast shadows, from tiles, static colliders and occluders.',
  icon: 'eclipse',
  category: 'Effects',
  isTracked: true,
  fields: shadowsFields,
  addedWith: [{ type: 'light' }],
});

const { name: _name, tileGroup: _tileGroup, ...OUTLINE_FIELDS } = SHAPE_FIELDS;

const occluderFields = {
  useCollider: field.boolean(false, {
    doc: "Takes the shapes of its object's collision objects, in place of its own.",
  }),
  shapes: field.list(
    field.record(
      {
        ...OUTLINE_FIELDS,
        type: field.choice('box', ['box', 'circle', 'capsule', 'polygon'], { doc: 'The kind of shape.' }),
      },
      { doc: 'One part of it.' },
    ),
    {
      doc: "What blocks the light, in its object's space.",
      itemLabel: 'Shape',
      default: [{ type: 'box' }],
      shownWhen: ({ useCollider }: JsonObject) => useCollider !== true,
    },
  ),
  isLit: field.boolean(true, {
    doc: 'The shadow begins behind it, so that its own sprite stays lit. Otherwise it is dark inside, like a wall.',
    label: 'Lit inside',
  }),
};

export type OccluderData = DataOf<typeof occluderFields>;

export const occluderType = defineComponentType({
  name: 'occluder',
  label: 'Occluder',
  doc: 'A shape that casts shadows, and collides with nothing. It may move.',
  icon: 'brick-wall',
  category: 'Effects',
  isTracked: true,
  fields: occluderFields,
});

export const schema: FeatureSchema = { name: 'shadows', components: [shadowsType, occluderType], requires: ['light'] };
