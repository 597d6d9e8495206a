import { ATLAS_SUFFIX } from '../../assets/atlas/format';
import { CLIP_OF_ATLAS } from '../../assets/atlas/names';
import { MATERIAL_FIELDS } from '../../assets/material/component';
import { MATERIAL_SUFFIX } from '../../assets/material/format';
import { KEY_FIELDS } from '../../assets/text/keys';
import { TEXT_FIELDS, TEXT_STYLE_SUFFIX } from '../../assets/text/style';
import { isJsonObject, type Json, type JsonObject } from '../../base/json';
import { FONT_SUFFIXES, IMAGE_SUFFIXES } from '../../base/paths';
import { checkValues } from '../../document/schema/field-check';
import { namesInList, secondArgumentOf } from '../../document/schema/field-walk';
import { type DataOf, type Fields, field, type NameSet } from '../../document/schema/fields';
import { TRANSFORM_FIELDS } from '../../document/schema/schema';

/** Each as fractions of the size, from the bottom left. */
export const PIVOTS = {
  center: [0.5, 0.5],
  topLeft: [0, 1],
  top: [0.5, 1],
  topRight: [1, 1],
  left: [0, 0.5],
  right: [1, 0.5],
  bottomLeft: [0, 0],
  bottom: [0.5, 0],
  bottomRight: [1, 0],
} as const;

export const LAYER_NAMES: NameSet = {
  namesIn: ({ layers }): Map<string, string> => namesInList(SETTINGS_FIELDS.layers, layers),
  isNameAfter: secondArgumentOf('gui\\.set_?layer'),
};

export const LAYOUT_NAMES: NameSet = {
  namesIn: ({ layouts }): Map<string, string> => namesInList(SETTINGS_FIELDS.layouts, layouts, 'name'),
  isNameAfter: (source) =>
    /\bgui\.(?:set_?layout\s*\(|get_?layout\(\)\s*[=~!]==?)\s*(?:hash\s*\(\s*)?$/i.test(source.slice(-200)),
};

/** What scripts can ask for by name, and the endings of each kind's files. */
export const RESOURCE_KINDS = {
  texture: [...IMAGE_SUFFIXES, ATLAS_SUFFIX],
  font: [...FONT_SUFFIXES, TEXT_STYLE_SUFFIX],
  material: [MATERIAL_SUFFIX],
  particles: ['.particles.json'],
};

const hasAtlas = ({ atlas }: JsonObject): boolean => atlas !== '';
const isPlain = (values: JsonObject): boolean => values.image === '' && !hasAtlas(values);
const clips = ({ clip }: JsonObject): boolean => clip === true;

const color = field.color([1, 1, 1, 1], { doc: 'Multiplies its colours. The alpha fades it.' });
const size = field.vec2([200, 100], {
  pixelStep: 2,
  doc: 'In design pixels.',
  axes: ['w', 'h'],
  shownWhen: ({ sizeMode }) => sizeMode !== 'auto',
});
const pivot = field.choice('center', Object.keys(PIVOTS) as (keyof typeof PIVOTS)[], {
  doc: 'The point of it that sits on its position. Text is also aligned to it.',
});

const PLACING_FIELDS = {
  adjustMode: field.choice('fit', ['fit', 'zoom', 'stretch'], {
    doc: 'On a screen of another shape: scale by the smaller factor, by the larger, or by each on its own axis.',
    section: 'On other screens',
  }),
  xAnchor: field.choice('none', ['none', 'left', 'right'], {
    doc: 'Keeps it near this side on a screen of another shape. With none, it keeps its place relative to the centre.',
    label: 'X anchor',
  }),
  yAnchor: field.choice('none', ['none', 'top', 'bottom'], {
    doc: 'Keeps it near the top or the bottom on a screen of another shape. With none, it keeps its place relative to the centre.',
    label: 'Y anchor',
  }),
  visible: field.boolean(true, { doc: 'Whether it is drawn. Its children are drawn either way.', section: 'Drawing' }),
  inheritAlpha: field.boolean(true, { doc: 'Fades along with its parent.' }),
  layer: field.string('', {
    doc: "One of the GUI's layers. Left empty, it is its parent's.",
    refersTo: { names: LAYER_NAMES, in: 'scene' },
  }),
};

const BLEND_FIELDS = {
  blendMode: field.choice('alpha', ['alpha', 'add', 'multiply', 'screen'], {
    doc: 'How its colours mix with what is behind it. Add brightens, as for a glow, and multiply darkens.',
  }),
  ...MATERIAL_FIELDS,
};

const PICTURE_FIELDS = {
  image: field.asset(IMAGE_SUFFIXES, {
    doc: 'The picture. Without one the node is plain.',
    shownWhen: (values) => !hasAtlas(values),
  }),
  atlas: field.asset([ATLAS_SUFFIX], { doc: 'Frames and animations to show, in place of the image.' }),
  animation: field.string('', {
    doc: 'An animation or a frame of the atlas. Left empty, it is the first.',
    widget: 'atlasClip',
    refersTo: CLIP_OF_ATLAS,
    shownWhen: hasAtlas,
  }),
  color,
  sizeMode: field.choice('manual', ['manual', 'auto'], { doc: 'With auto, it has the size of its picture.' }),
  size,
  pivot,
};

const CLIP_FIELDS = {
  clip: field.boolean(false, { doc: 'Shows its children only inside its shape.', label: 'Clip children' }),
  clipInverted: field.boolean(false, {
    doc: 'Shows its children only outside its shape instead.',
    label: 'Invert',
    shownWhen: clips,
  }),
  clipVisible: field.boolean(true, {
    doc: 'Draws the clipping node itself, as well as its children.',
    label: 'Show clipper',
    shownWhen: clips,
  }),
};

export const BOX_FIELDS = {
  ...PICTURE_FIELDS,
  slice9: field.vec4([0, 0, 0, 0], {
    doc: 'The pixels at the left, top, right and bottom of the picture that keep their size while the middle stretches.',
    label: 'Nine-slice',
    axes: ['l', 't', 'r', 'b'],
    min: 0,
    shownWhen: (values) => !isPlain(values),
  }),
  cornerRadius: field.number(0, {
    doc: 'Rounds the corners of a box that has no picture.',
    format: 2,
    min: 0,
    shownWhen: isPlain,
  }),
  borderWidth: field.number(0, {
    doc: 'The width of a border, which is drawn just inside its edge.',
    format: 2,
    min: 0,
    shownWhen: isPlain,
  }),
  borderColor: field.color([0, 0, 0, 1], {
    doc: 'The colour of the border.',
    shownWhen: (values) => isPlain(values) && values.borderWidth !== 0,
  }),
  ...PLACING_FIELDS,
  ...CLIP_FIELDS,
  ...BLEND_FIELDS,
};

export const PIE_FIELDS = {
  ...PICTURE_FIELDS,
  size: { ...size, default: [100, 100] },
  fillAngle: field.number(360, { doc: 'How much is drawn, counter-clockwise from the right.', unit: '°' }),
  innerRadius: field.number(0, { doc: 'The horizontal radius of its hole. Above 0, it is a ring.', min: 0 }),
  outerBounds: field.choice('ellipse', ['ellipse', 'rectangle'], { doc: 'The shape of its outer edge.' }),
  perimeterVertices: field.number(48, {
    doc: 'How many corners a full circle has. More are smoother.',
    label: 'Corners',
    integer: true,
    min: 2,
    max: 1024,
  }),
  ...PLACING_FIELDS,
  ...CLIP_FIELDS,
  ...BLEND_FIELDS,
};

const { text, markup, font, fontSize, bold, lineBreak, lineHeight, leading, tracking, ...effects } = TEXT_FIELDS;

/** For a component that puts words on a node of another kind, as a button does. */
export const CAPTION_FIELDS = { text: { ...text, default: '', doc: 'The text to show.' }, ...KEY_FIELDS, markup };

/** For a second caption of one component, whose rows in Properties must not read like the first's. */
export const captionFieldsCalled = (name: string, initial = ''): typeof CAPTION_FIELDS => ({
  text: { ...CAPTION_FIELDS.text, default: initial, label: name },
  textKey: { ...CAPTION_FIELDS.textKey, label: 'Its key' },
  textValues: { ...CAPTION_FIELDS.textValues, label: 'Its values' },
  markup: { ...CAPTION_FIELDS.markup, label: 'Its markup' },
});

export const TEXT_NODE_FIELDS = {
  ...{ text: { ...text, default: 'Text' }, ...KEY_FIELDS, markup, font, fontSize, bold, color },
  size: { ...size, doc: 'The box that the text wraps in, and that gui.pick_node tests.', default: [200, 50] },
  ...{ pivot, lineBreak, cutsWords: effects.cutsWords, lineHeight, leading, tracking },
  unicodeLayout: effects.unicodeLayout,
  visibleCharacters: effects.visibleCharacters,
  revealSpeed: effects.revealSpeed,
  outline: { ...effects.outline, section: 'Effects' },
  outlineWidth: effects.outlineWidth,
  shadow: effects.shadow,
  shadowOffset: effects.shadowOffset,
  shadowBlur: effects.shadowBlur,
  ...PLACING_FIELDS,
  ...BLEND_FIELDS,
};

export const PARTICLE_NODE_FIELDS = {
  particles: field.asset(RESOURCE_KINDS.particles, { doc: 'The effect.' }),
  autoplay: field.boolean(false, { doc: 'Plays from the start, with no call to gui.play_particlefx.' }),
  color,
  ...PLACING_FIELDS,
};

export const GROUP_FIELDS = {
  color: { ...color, doc: 'Its alpha fades the nodes in it.' },
  dissolve: field.boolean(false, {
    doc: 'Removes this node as the game starts, after passing its transform, alpha and layer on to its children.',
  }),
  ...PLACING_FIELDS,
};

/** A running node has all of these, whatever its kind. */
export const ALL_NODE_FIELDS = {
  ...GROUP_FIELDS,
  ...PARTICLE_NODE_FIELDS,
  ...TEXT_NODE_FIELDS,
  ...PIE_FIELDS,
  ...BOX_FIELDS,
};

export type NodeData = DataOf<typeof ALL_NODE_FIELDS>;

/** Which of a node's fields a layout can change, along with its transform. */
export function changeableFields(fields: Fields): Fields {
  const own = Object.entries(fields).filter(
    ([name, { kind }]) => kind !== 'asset' && !['constants', 'dissolve', 'autoplay'].includes(name),
  );
  return {
    enabled: field.boolean(true, { doc: 'Whether it and its children are there.' }),
    ...TRANSFORM_FIELDS,
    ...Object.fromEntries(own),
  };
}

export const CHANGEABLE_FIELDS = changeableFields(ALL_NODE_FIELDS);

function changesFault(value: Json): string | undefined {
  if (!isJsonObject(value)) return 'must be like { "position": [100, 200, 0] }';
  const [finding] = checkValues(CHANGEABLE_FIELDS, value);
  return finding && `has a bad value: ${finding.message.replace(' is kept but has no effect', '').replace(/\.$/, '')}`;
}

export const VARIANT_FIELDS = {
  layout: field.string('Portrait', {
    doc: 'One of the layouts in the GUI settings.',
    refersTo: { names: LAYOUT_NAMES, in: 'scene' },
  }),
  node: field.string('', {
    doc: 'On a template: the node in it that differs.',
    objectId: 'inside',
    shownWhen: ({ node }) => node !== '',
  }),
  changes: field.custom<JsonObject>(
    {},
    { doc: 'What is different in that layout.', widget: 'guiChanges', fault: changesFault },
  ),
};

export const SETTINGS_FIELDS = {
  layers: field.list(field.string('layer', { doc: 'Its name.' }), {
    doc: 'From back to front. Nodes with no layer are behind them all.',
    itemLabel: 'Layer',
  }),
  layouts: field.list(
    field.record(
      {
        name: field.string('Portrait', { doc: 'What nodes and scripts call it.' }),
        size: field.vec2([1080, 1920], { doc: 'The screen that it is designed for.', axes: ['w', 'h'], min: 1 }),
        keepsAnchors: field.boolean(false, {
          doc: 'A top node with no position of its own in this layout keeps its distance from the sides that it is anchored to, or else from the centre.',
          format: 2,
          label: 'Keep anchors',
        }),
      },
      { doc: 'An arrangement for screens of another shape.' },
    ),
    {
      doc: 'Arrangements for other screens, such as a portrait one. A Layout variant component on a node holds how it differs in one of them.',
      itemLabel: 'Layout',
      newItem: { keepsAnchors: true },
    },
  ),
  layoutChoice: field.choice('closest', ['closest', 'closestNamed', 'byScript'], {
    doc: 'Closest uses the layout nearest to the screen. Closest named does too, but never the default layout. By script leaves it to gui.set_layout.',
    shownWhen: ({ layouts }) => Array.isArray(layouts) && layouts.length > 0,
  }),
  resources: field.list(
    field.record(
      {
        name: field.string('name', { doc: 'What scripts call it.' }),
        file: field.asset(Object.values(RESOURCE_KINDS).flat(), { doc: 'A picture, atlas, font, material or effect.' }),
      },
      { doc: 'A file under a short name.' },
    ),
    {
      doc: 'Short names for files, which gui.set_texture, gui.set_font and the like take in place of paths.',
      label: 'Named files',
      itemLabel: 'File',
    },
  ),
  adjust: field.choice('eachNode', ['eachNode', 'topNodes', 'none'], {
    doc: "Which nodes adjust to the screen. With none, a unit is one of the window's pixels.",
  }),
  material: field.asset([MATERIAL_SUFFIX], {
    doc: 'The material of nodes that have none of their own. Its tags decide in which pass the GUI is drawn.',
  }),
};

export type SettingsData = DataOf<typeof SETTINGS_FIELDS>;
