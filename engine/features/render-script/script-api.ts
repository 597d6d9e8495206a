import { followsDefold } from '../../compat/defold/rules';
import type { Color } from '../../document/schema/fields';
import {
  type CallContext,
  constants,
  type ScriptApi,
  type ScriptFunction,
  scriptFunction,
} from '../../scripting/api/api';
import { readArgument } from '../../scripting/api/arguments';
import { numbersOf, type ScriptTable, type ScriptValue, textOf, vector4 } from '../../scripting/api/values';
import {
  BLEND_FACTORS,
  COMPARISONS,
  FACES,
  type GpuStates,
  STENCIL_OPERATIONS,
  SWITCHES,
} from '../../world/gpu-states';
import { BUFFERS, FILTERS, FORMATS, graphicsConstants } from './constants';
import { receive } from './messages';
import {
  constantsIn,
  fractionsOf,
  materialNamed,
  oneOf,
  record,
  recorderOf,
  setPen,
  setStates,
  sizeOf,
  targetOf,
  targetSize,
} from './recording';
import { RENDER_STATE } from './state';

const MAX_TARGETS = 64;

/** In the units of `set_viewport`. */
function buffersIn(table: ScriptTable): ScriptTable {
  for (const key of Object.keys(table)) oneOf(key, BUFFERS, 'BUFFER_TYPE_');
  return table;
}

function slotOf(binding: ScriptValue): string {
  const slot = Number.isInteger(binding) ? String(binding) : textOf(binding);
  if (slot === undefined) throw new Error("The binding must be a sampler's name or its index.");
  return slot;
}

const switcher = (isOn: boolean, doc: string): ScriptFunction =>
  scriptFunction(doc, { state: 'any' }, [], (context, { state }) =>
    setStates(context, {
      enabled: { ...recorderOf(context).pen.states.enabled, [oneOf(state, SWITCHES, 'STATE_')]: isOn },
    }),
  );

const sides = (prefix: string, doc: string, read: (context: CallContext) => number[]): Record<string, ScriptFunction> =>
  Object.fromEntries(
    ['width', 'height'].map((side, i) => [
      prefix + side,
      scriptFunction(`The ${side} of ${doc}.`, {}, 'number', (context) => read(context)[i]),
    ]),
  );

const drawing = {
  predicate: scriptFunction(
    'Selects whatever has a material with all of these tags.',
    { tags: 'list' },
    'table',
    (context, { tags }) => ({
      tags: tags.map((tag) => readArgument(context, 'A tag', 'hash', tag)),
    }),
  ),
  draw: scriptFunction(
    'Draws what a predicate selects, from back to front. The option constants takes a constant buffer.',
    { predicate: 'table', options: 'table?' },
    [],
    (context, { predicate, options }) => {
      const tags = readArgument(context, "The predicate's tags", 'list', predicate.tags) as string[];
      record(context, { op: 'draw', tags: tags.map(String), constants: constantsIn(options) });
    },
  ),
  draw_scene: scriptFunction(
    'Clears the target and draws the world in the default order, through every active camera.',
    {},
    [],
    (context) => record(context, { op: 'scene' }),
  ),
  draw_screen: scriptFunction(
    'Covers the viewport with the texture bound to 0, through a material if one is named. The options are those of draw.',
    { material: 'hash?', options: 'table?' },
    [],
    (context, { material, options }) =>
      record(context, {
        op: 'screen',
        material: material && materialNamed(context, material),
        constants: constantsIn(options),
      }),
  ),
  draw_debug3d: scriptFunction(
    "Has this step's lines, as posted to @render:, seen through the present view. They are still drawn last.",
    { options: 'table?' },
    [],
    ({ game }) => {
      const { lines, pen, isRecording } = game.resource(RENDER_STATE);
      if (isRecording && lines.frame === game.state.frame && lines.items.length > 0 && pen.camera !== 'main')
        lines.pen = pen;
    },
  ),
  clear: scriptFunction(
    'Clears buffers: a table from graphics.BUFFER_TYPE_ constants to values.',
    { buffers: 'table' },
    [],
    (context, { buffers }) => {
      const { color, depth, stencil } = buffersIn(buffers);
      if (depth !== undefined && depth !== 1) throw new Error('Depth can be cleared only to 1.');
      record(context, {
        op: 'clear',
        color: numbersOf(readArgument(context, 'The colour', 'vector4?', color)) as Color | undefined,
        depth: depth !== undefined,
        stencil: readArgument(context, 'The stencil', 'number?', stencil) as number | undefined,
      });
    },
  ),
  get_clear_color: scriptFunction(
    "The project's background, or the last clear_color posted to @render:.",
    {},
    'vector4',
    ({ game }) => vector4(game.resource(RENDER_STATE).clearColor ?? game.bundle.settings.background),
  ),
  constant_buffer: scriptFunction(
    'A table for uniforms by name, which override those of materials in a draw.',
    {},
    'table',
    () => ({}),
  ),
  enable_material: scriptFunction(
    'Draws with this material in place of their own.',
    { material: 'hash' },
    [],
    (context, { material }) => setPen(context, { material: materialNamed(context, material) }),
  ),
  disable_material: scriptFunction('Gives everything its own material again.', {}, [], (context) =>
    setPen(context, { material: undefined }),
  ),
  ...sides('get_', 'the design size', ({ game }) => game.bundle.settings.designSize),
  ...sides('get_window_', 'the window, in CSS pixels', ({ game }) => game.state.input.screen),
};

const viewing = {
  set_view: scriptFunction('Sets the view matrix.', { matrix: 'matrix4' }, [], (context, { matrix }) => {
    const { camera } = recorderOf(context).pen;
    setPen(context, { view: matrix.elements, camera: camera === 'main' ? undefined : camera });
  }),
  set_projection: scriptFunction('Sets the projection matrix.', { matrix: 'matrix4' }, [], (context, { matrix }) => {
    const { camera } = recorderOf(context).pen;
    setPen(context, { projection: matrix.elements, camera: camera === 'main' ? undefined : camera });
  }),
  set_camera: scriptFunction(
    'Sees through a camera, whatever the matrices are, until it is called with nil.',
    { camera: 'component:camera?', options: 'table?' },
    [],
    (context, { camera }) =>
      setPen(context, {
        camera: camera && { world: camera.world.id, entity: camera.entity, component: camera.component.id },
      }),
  ),
  use_main_camera: scriptFunction(
    "Sees through the game's main view, with its blends and shake, until a matrix or a camera is set.",
    {},
    [],
    (context) => setPen(context, { camera: 'main' }),
  ),
  set_viewport: scriptFunction(
    'Limits drawing to a rectangle, in pixels from the bottom left of the window or of the render target.',
    { x: 'number', y: 'number', width: 'number', height: 'number' },
    [],
    (context, { x, y, width, height }) => {
      if (width < 0 || height < 0) throw new Error('A viewport cannot have a negative size.');
      const pixels = { x, y, w: width, h: height };
      setPen(
        context,
        followsDefold(context.game, 'viewportsKeepPixels') ? { pixels } : { viewport: fractionsOf(context, pixels) },
      );
    },
  ),
};

const states = {
  enable_state: switcher(true, 'Turns on one of the graphics.STATE_ constants.'),
  disable_state: switcher(false, 'Turns off one of the graphics.STATE_ constants.'),
  set_blend_func: scriptFunction(
    'Sets the blend factors for draw_screen and for whatever is drawn with enable_material. All else keeps its own blend mode.',
    { source: 'any', destination: 'any' },
    [],
    (context, { source, destination }) =>
      setStates(context, {
        blend: [oneOf(source, BLEND_FACTORS, 'BLEND_FACTOR_'), oneOf(destination, BLEND_FACTORS, 'BLEND_FACTOR_')],
      }),
  ),
  set_color_mask: scriptFunction(
    'Whether colour is written. Red, green and blue must agree, and alpha follows them.',
    { red: 'boolean', green: 'boolean', blue: 'boolean', alpha: 'boolean' },
    [],
    (context, { red, green, blue }) => {
      if (red !== green || red !== blue) throw new Error('Masking single channels is not supported.');
      setStates(context, { colorMask: red });
    },
  ),
  set_depth_mask: scriptFunction('Whether depth is written.', { write: 'boolean' }, [], (context, { write }) =>
    setStates(context, { depthMask: write }),
  ),
  set_depth_func: scriptFunction('Sets the depth test.', { test: 'any' }, [], (context, { test }) =>
    setStates(context, { depthFunc: oneOf(test, COMPARISONS, 'COMPARE_FUNC_') }),
  ),
  set_cull_face: scriptFunction(
    'Which face is left out while culling is on.',
    { face: 'any' },
    [],
    (context, { face }) => setStates(context, { cullFace: oneOf(face, FACES, 'FACE_TYPE_') }),
  ),
  set_polygon_offset: scriptFunction(
    'Shifts depth.',
    { factor: 'number', units: 'number' },
    [],
    (context, { factor, units }) => setStates(context, { polygonOffset: [factor, units] }),
  ),
  set_stencil_mask: scriptFunction('Which stencil bits are written.', { mask: 'number' }, [], (context, { mask }) =>
    setStates(context, { stencilMask: mask }),
  ),
  set_stencil_func: scriptFunction(
    'Sets the stencil test.',
    { test: 'any', reference: 'number', mask: 'number' },
    [],
    (context, { test, reference, mask }) =>
      setStates(context, { stencilFunc: [oneOf(test, COMPARISONS, 'COMPARE_FUNC_'), reference, mask] }),
  ),
  set_stencil_op: scriptFunction(
    'What becomes of the stencil when its test fails, when the depth test does, and when both pass.',
    { stencil_fails: 'any', depth_fails: 'any', passes: 'any' },
    [],
    (context, values) =>
      setStates(context, {
        stencilOp: Object.values(values).map((name) =>
          oneOf(name, STENCIL_OPERATIONS, 'STENCIL_OP_'),
        ) as GpuStates['stencilOp'],
      }),
  ),
};

const targets = {
  render_target: scriptFunction(
    "Makes a picture to draw into, from a table of buffers that a name may precede. With no width and height it has the screen's own pixels.",
    { name_or_buffers: 'any?', buffers: 'table?' },
    'number',
    (context, { name_or_buffers: first, buffers }) => {
      const state = recorderOf(context);
      if (state.targets.size >= MAX_TARGETS)
        throw new Error(`There can be at most ${MAX_TARGETS} render targets. Make them in init.`);
      const given =
        buffers ?? readArgument(context, 'buffers', 'table?', textOf(first) === undefined ? first : undefined);
      const { color, depth, stencil } = buffersIn((given ?? {}) as ScriptTable);
      const options = (readArgument(context, 'A buffer', 'table?', color ?? depth) ?? {}) as ScriptTable;
      const { width, height, format = 'rgba', mag_filter: filter = 'linear' } = options;
      oneOf(format, FORMATS, 'TEXTURE_FORMAT_');
      const size = width === undefined && height === undefined ? undefined : targetSize(width, height);
      const isCrisp = oneOf(filter, FILTERS, 'TEXTURE_FILTER_') === 'nearest';
      const id = ++state.lastTargetId;
      state.targets.set(id, { id, size, isCrisp, hasDepth: (depth ?? stencil) !== undefined });
      return id;
    },
  ),
  delete_render_target: scriptFunction('Frees a render target.', { target: 'any' }, [], (context, { target }) => {
    const { pen, targets: all } = recorderOf(context);
    const { id } = targetOf(context, target);
    all.delete(id);
    if (pen.target === id) setPen(context, { target: undefined });
  }),
  set_render_target: scriptFunction(
    'Draws into a render target, which may be named in the project settings, or with render.RENDER_TARGET_DEFAULT onto the screen.',
    { target: 'any?', options: 'table?' },
    [],
    (context, { target }) => setPen(context, { target: target ? targetOf(context, target).id : undefined }),
  ),
  set_render_target_size: scriptFunction(
    'Resizes a render target, which empties it.',
    { target: 'any', width: 'number', height: 'number' },
    [],
    (context, { target, width, height }) => {
      targetOf(context, target).size = targetSize(width, height);
    },
  ),
  get_render_target_width: scriptFunction(
    'In pixels.',
    { target: 'any', buffer: 'any?' },
    'number',
    (context, { target }) => sizeOf(context, target)[0],
  ),
  get_render_target_height: scriptFunction(
    'In pixels.',
    { target: 'any', buffer: 'any?' },
    'number',
    (context, { target }) => sizeOf(context, target)[1],
  ),
  enable_texture: scriptFunction(
    "Gives the colours or the depth of a render target to a sampler, by its name or its index. Index 0 is a component's own picture.",
    { binding: 'any', target: 'any', buffer: 'any?' },
    [],
    (context, { binding, target, buffer = 'color' }) => {
      const { id, hasDepth } = targetOf(context, target);
      if (buffer !== 'color' && buffer !== 'depth')
        throw new Error('Only the colour and the depth of a render target can be read.');
      if (buffer === 'depth' && !hasDepth) throw new Error('This render target has no depth buffer to read.');
      setPen(context, {
        textures: { ...recorderOf(context).pen.textures, [slotOf(binding)]: buffer === 'depth' ? -id : id },
      });
    },
  ),
  disable_texture: scriptFunction('Takes back enable_texture.', { binding: 'any' }, [], (context, { binding }) => {
    const { [slotOf(binding)]: _, ...textures } = recorderOf(context).pen.textures;
    setPen(context, { textures });
  }),
};

export const scriptApi: ScriptApi = {
  feature: 'render-script',
  systemMessages: {
    toggle_physics_debug({ game }) {
      const state = game.resource(RENDER_STATE);
      state.showsOutlines = !state.showsOutlines;
    },
  },
  modules: [
    {
      name: 'render',
      doc: 'What a render script draws with.',
      luaOnly: true,
      functions: { ...drawing, ...viewing, ...states, ...targets },
      constants: {
        ...graphicsConstants(true),
        ...constants('The screen.', { RENDER_TARGET_DEFAULT: 0 }),
        ...constants('Taken by render.draw, which culls nothing.', { FRUSTUM_PLANES_SIDES: 4, FRUSTUM_PLANES_ALL: 6 }),
        ...constants('Taken by render.draw, which keeps its own order.', {
          SORT_BACK_TO_FRONT: 1,
          SORT_FRONT_TO_BACK: 2,
          SORT_NONE: 3,
        }),
        ...constants('Taken by render.render_target, whose depth can always be read.', { TEXTURE_BIT: 1 }),
      },
    },
    {
      name: 'graphics',
      doc: 'Constants for render scripts.',
      luaOnly: true,
      functions: {},
      constants: graphicsConstants(false),
    },
  ],
  sockets: { '@render': receive },
};
