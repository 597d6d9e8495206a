import { checkAnimation } from '../../assets/atlas/atlas';
import { checkConstants } from '../../assets/material/component';
import { GUI_SUFFIX } from '../../base/paths';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import {
  BOX_FIELDS,
  GROUP_FIELDS,
  LAYER_NAMES,
  LAYOUT_NAMES,
  PARTICLE_NODE_FIELDS,
  PIE_FIELDS,
  SETTINGS_FIELDS,
  TEXT_NODE_FIELDS,
  VARIANT_FIELDS,
} from './fields';
import { GUI_TYPE_NAME, IN_GUI } from './names';

const guiFields = {
  file: field.asset([GUI_SUFFIX], { doc: 'The GUI file.' }),
  renderOrder: field.number(0, { doc: 'A GUI with a higher one draws on top.', integer: true, min: 0, max: 15 }),
};

export type GuiData = DataOf<typeof guiFields>;

export const guiType = defineComponentType({
  name: GUI_TYPE_NAME,
  label: 'GUI',
  doc: 'Shows a menu or a HUD over the game, in screen space.',
  icon: 'panels-top-left',
  category: 'Visuals',
  fields: guiFields,
  file: {
    suffix: GUI_SUFFIX,
    template: { objects: [{ id: 'gui', components: [{ id: 'settings', type: 'guiSettings' }] }] },
  },
  validate: ({ file }) =>
    file === ''
      ? [{ severity: 'error', field: 'file', message: `A GUI needs a "file" that ends in ${GUI_SUFFIX}.` }]
      : [],
});

/** By the kind of node that each makes of its object. */
export const NODE_TYPES = {
  box: defineComponentType({
    name: 'guiBox',
    label: 'Box node',
    doc: 'A rectangle: plain, a picture or a nine-slice.',
    icon: 'square',
    ...IN_GUI,
    fields: BOX_FIELDS,
    valuesWhenDropped: { sizeMode: 'auto' },
    validateLinks: (data, read) => [...checkAnimation(data, read), ...checkConstants(data, read)],
  }),
  text: defineComponentType({
    name: 'guiText',
    label: 'Text node',
    doc: 'Text, aligned to its pivot.',
    icon: 'type',
    ...IN_GUI,
    fields: TEXT_NODE_FIELDS,
    valuesWhenAdded: { unicodeLayout: true },
    validateLinks: checkConstants,
  }),
  pie: defineComponentType({
    name: 'guiPie',
    label: 'Pie node',
    doc: 'A disc, a ring or a slice of one.',
    icon: 'chart-pie',
    ...IN_GUI,
    fields: PIE_FIELDS,
    valuesWhenDropped: { sizeMode: 'auto' },
    validateLinks: (data, read) => [...checkAnimation(data, read), ...checkConstants(data, read)],
  }),
  particles: defineComponentType({
    name: 'guiParticles',
    label: 'Particle node',
    doc: 'Plays a particle effect among the nodes.',
    icon: 'sparkles',
    ...IN_GUI,
    fields: PARTICLE_NODE_FIELDS,
  }),
  group: defineComponentType({
    name: 'guiGroup',
    label: 'Group node',
    doc: 'Anchors and fades the nodes under it, or those of a template, and draws nothing.',
    icon: 'group',
    ...IN_GUI,
    fields: GROUP_FIELDS,
  }),
};

export type NodeKind = keyof typeof NODE_TYPES;

export const kindOfType = (typeName: string | undefined): NodeKind | undefined =>
  (Object.keys(NODE_TYPES) as NodeKind[]).find((kind) => NODE_TYPES[kind].name === typeName);

export const variantType = defineComponentType({
  name: 'guiVariant',
  label: 'Layout variant',
  doc: 'How this node differs in one of the layouts.',
  icon: 'tablet-smartphone',
  ...IN_GUI,
  fields: VARIANT_FIELDS,
});

export const settingsType = defineComponentType({
  name: 'guiSettings',
  label: 'GUI settings',
  doc: 'The layers, layouts and named files of a GUI.',
  icon: 'settings',
  ...IN_GUI,
  fields: SETTINGS_FIELDS,
  names: [LAYER_NAMES, LAYOUT_NAMES],
});

/** Whether a component of this type goes into its node's `extras`. */
export const isExtra = (typeName: string): boolean =>
  /^gui[A-Z]/.test(typeName) &&
  !kindOfType(typeName) &&
  typeName !== variantType.name &&
  typeName !== settingsType.name;
