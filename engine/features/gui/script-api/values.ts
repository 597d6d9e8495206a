import { shownText, textValuesOf } from '../../../assets/text/keys';
import { constants, lasting, type ScriptFunction, type TypeName } from '../../../scripting/api/api';
import { hash } from '../../../scripting/api/values';
import { fromNodeOptions } from '../../../scripting/stdlib/animation';
import { animationConstants } from '../../../scripting/stdlib/curves';
import { cancelAnimations, startAnimation } from '../animation';
import { ALL_NODE_FIELDS } from '../fields';
import type { GuiNode } from '../nodes';
import { fitToPicture } from '../pictures';
import { NUMERIC_PROPERTIES, nodeProperty } from '../properties';
import { nodeFunction, nodeGetter } from './calls';

type Functions = Record<string, ScriptFunction>;

const words = (name: string): string => name.replaceAll('_', ' ');

export const NUMERIC_TYPES: Record<keyof typeof NUMERIC_PROPERTIES, TypeName> = {
  position: 'vector3',
  rotation: 'quat',
  euler: 'vector3',
  scale: 'vector3',
  color: 'vector4',
  outline: 'vector4',
  shadow: 'vector4',
  size: 'vector3',
  slice9: 'vector4',
  fill_angle: 'number',
  inner_radius: 'number',
  leading: 'number',
  tracking: 'number',
  visible_characters: 'number',
  reveal_speed: 'number',
};

function numeric(name: string, path: string, type: TypeName): Functions {
  return {
    [`get_${name}`]: nodeGetter(`A node's ${words(name)}.`, type, (node, { bundle, state }) =>
      nodeProperty(bundle, state, node, path).get(),
    ),
    [`set_${name}`]: nodeFunction(
      `Sets a node's ${words(name)}.`,
      { value: type === 'number' ? 'number' : 'any' },
      [],
      (node, { bundle, state }, { value }) => nodeProperty(bundle, state, node, path).set(value),
    ),
  };
}

function plain(name: string, field: keyof GuiNode, type: 'boolean' | 'string', what: string): Functions {
  return {
    [`get_${name}`]: nodeGetter(`${what[0].toUpperCase()}${what.slice(1)}.`, type, (node) => node[field]),
    [`set_${name}`]: nodeFunction(
      `Sets ${what}.`,
      { value: type === 'boolean' ? 'any' : type },
      [],
      (node, _, { value }) =>
        // As in Lua, anything but false and nil is true.
        Reflect.set(node, field, type === 'boolean' ? value !== false && value !== undefined : value),
    ),
  };
}

function choice(name: string, field: keyof typeof ALL_NODE_FIELDS, prefix: string): Functions {
  const { options } = ALL_NODE_FIELDS[field] as { options: readonly string[] };
  return {
    [`get_${name}`]: nodeGetter(`One of gui.${prefix}_*.`, 'string', (node) => node[field]),
    [`set_${name}`]: nodeFunction(
      `Takes one of gui.${prefix}_*.`,
      { value: 'string' },
      [],
      (node, { bundle, state }, { value }) => {
        if (!options.includes(value))
          throw new Error(`"${value}" is not one of ${options.join(', ')}. Use gui.${prefix}_*.`);
        Reflect.set(node, field, value);
        fitToPicture(bundle, state, node);
      },
    ),
  };
}

const cancel = nodeFunction(
  "Stops a node's animations of one property, or all of them, where they are.",
  { property: 'hash?' },
  [],
  (node, { world, gui, bundle, state }, { property }) => {
    if (property !== undefined) nodeProperty(bundle, state, node, property);
    cancelAnimations(world, gui, node.handle, property);
  },
);

export const VALUE_FUNCTIONS: Functions = {
  ...Object.assign({}, ...Object.entries(NUMERIC_TYPES).map(([name, type]) => numeric(name, name, type))),
  ...numeric('alpha', 'color.w', 'number'),
  get_text: nodeGetter('What a text node says.', 'string', (node, { game }) => shownText(game, node)),
  set_text: nodeFunction('Sets what a text node says.', { value: 'string' }, [], (node, _, { value }) =>
    Object.assign(node, { text: value, textKey: '' }),
  ),
  set_text_key: nodeFunction(
    'Has a node show a key of a string table, with these values in its placeholders. It follows the language.',
    { key: 'hash', values: 'table?' },
    [],
    (node, _, { key, values }) => Object.assign(node, { text: '', textKey: key, textValues: textValuesOf(values) }),
  ),
  ...plain('markup', 'markup', 'boolean', 'whether tags in its text are read'),
  ...plain('unicode_layout', 'unicodeLayout', 'boolean', "whether its text is laid out by Unicode's rules"),
  ...plain('line_break', 'lineBreak', 'boolean', 'whether its text wraps'),
  ...plain('visible', 'visible', 'boolean', 'whether the node itself is drawn'),
  ...plain('inherit_alpha', 'inheritAlpha', 'boolean', 'whether it fades with its parent'),
  ...plain('clipping_inverted', 'clipInverted', 'boolean', 'whether it clips away the inside'),
  ...plain('clipping_visible', 'clipVisible', 'boolean', 'whether it is drawn while it clips'),
  ...choice('pivot', 'pivot', 'PIVOT'),
  ...choice('xanchor', 'xAnchor', 'ANCHOR'),
  ...choice('yanchor', 'yAnchor', 'ANCHOR'),
  ...choice('adjust_mode', 'adjustMode', 'ADJUST'),
  ...choice('blend_mode', 'blendMode', 'BLEND'),
  ...choice('size_mode', 'sizeMode', 'SIZE_MODE'),
  ...choice('outer_bounds', 'outerBounds', 'PIEBOUNDS'),
  get_clipping_mode: nodeGetter('One of gui.CLIPPING_MODE_*.', 'string', ({ clip }) => (clip ? 'stencil' : 'none')),
  set_clipping_mode: nodeFunction(
    'Takes one of gui.CLIPPING_MODE_*.',
    { value: 'string' },
    [],
    (node, _, { value }) => {
      if (value !== 'stencil' && value !== 'none') throw new Error(`"${value}" is not one of gui.CLIPPING_MODE_*.`);
      node.clip = value === 'stencil';
    },
  ),
  get_perimeter_vertices: nodeGetter("A pie's corners in a full turn.", 'number', (node) => node.perimeterVertices),
  set_perimeter_vertices: nodeFunction(
    "Sets a pie's corners in a full turn.",
    { value: 'number' },
    [],
    (node, _, { value }) => {
      if (value < 2 || value > 1024) throw new Error(`A pie has from 2 to 1024 corners, not ${value}.`);
      node.perimeterVertices = Math.floor(value);
    },
  ),
  get_layer: nodeGetter("A node's layer.", 'hash', ({ layer }) => hash(layer)),
  set_layer: nodeFunction(
    'Puts a node on one of the layers, or with "" on its parent\'s.',
    { layer: 'hash' },
    [],
    (node, { state }, { layer }) => {
      if (layer !== '' && !state.settings.layers.includes(layer))
        throw new Error(`There is no layer "${layer}". Add it in the GUI settings.`);
      node.layer = layer;
    },
  ),
  get: nodeFunction(
    'Reads one of gui.PROP_*, a part such as "color.w", or a constant of the material.',
    { property: 'hash' },
    'any',
    (node, { bundle, state }, { property }) => nodeProperty(bundle, state, node, property).get(),
    true,
  ),
  set: nodeFunction(
    'Writes what gui.get reads.',
    { property: 'hash', value: 'any' },
    [],
    (node, { bundle, state }, { property, value }) => nodeProperty(bundle, state, node, property).set(value),
  ),
  animate: {
    rearrange: fromNodeOptions,
    ...lasting(
      nodeFunction(
        'Moves what gui.get reads to a value over time, then calls complete_function(self, node). In place of all that follows property it takes the table of options that go.animate does.',
        {
          property: 'hash',
          to: 'any',
          easing: 'any',
          duration: 'number',
          delay: 'number?',
          complete_function: 'callback?',
          playback: 'number?',
        },
        [],
        (node, { world, gui }, { complete_function: callback, delay = 0, playback = 1, ...rest }) =>
          startAnimation(world, gui, { ...rest, node: node.handle, callback, delay, playback }),
      ),
    ),
  },
  cancel_animations: cancel,
  cancel_animation: { ...cancel, doc: 'The older name of cancel_animations.' },
};

const prefixed = (prefix: string, doc: string, values: Record<string, string | number>): ReturnType<typeof constants> =>
  constants(
    doc,
    Object.fromEntries(Object.entries(values).map(([name, value]) => [`${prefix}_${name.toUpperCase()}`, value])),
  );

const named = (...names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, name]));

const ANIMATION = animationConstants('gui');

export const GUI_CONSTANTS = {
  ...ANIMATION,
  ...prefixed('EASING', 'An older name of a curve.', {
    none: ANIMATION.EASING_LINEAR.value,
    in: ANIMATION.EASING_INCUBIC.value,
    out: ANIMATION.EASING_OUTCUBIC.value,
    inout: ANIMATION.EASING_INOUTCUBIC.value,
  }),
  ...prefixed('PROP', 'A property for gui.get, gui.set and gui.animate.', named(...Object.keys(NUMERIC_PROPERTIES))),
  ...prefixed('PIVOT', 'A pivot, by the compass.', {
    center: 'center',
    n: 'top',
    ne: 'topRight',
    e: 'right',
    se: 'bottomRight',
    s: 'bottom',
    sw: 'bottomLeft',
    w: 'left',
    nw: 'topLeft',
  }),
  ...prefixed('ANCHOR', 'An anchor.', named('none', 'left', 'right', 'top', 'bottom')),
  ...prefixed('ADJUST', 'An adjust mode.', named('fit', 'zoom', 'stretch')),
  ...prefixed('BLEND', 'A blend mode.', { ...named('alpha', 'add', 'screen'), add_alpha: 'add', mult: 'multiply' }),
  ...prefixed('SIZE_MODE', 'A size mode.', named('manual', 'auto')),
  ...prefixed('CLIPPING_MODE', 'Whether a node clips its children.', named('none', 'stencil')),
  ...prefixed('PIEBOUNDS', 'The outer edge of a pie.', named('ellipse', 'rectangle')),
  ...prefixed('TYPE', 'A kind of node.', { ...named('box', 'text', 'pie', 'custom'), particlefx: 'particles' }),
  ...prefixed('KEYBOARD_TYPE', 'For gui.show_keyboard.', named('default', 'email', 'number_pad', 'password')),
  ...prefixed('SAFE_AREA', 'For gui.set_safe_area_mode.', named('none', 'long', 'short', 'both')),
  ...prefixed('RESULT', 'Why gui.new_texture failed.', {
    texture_already_exists: 1,
    out_of_resources: 2,
    data_error: 3,
  }),
};
