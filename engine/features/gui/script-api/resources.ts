import { atlasIn, findClip, noSuchClip } from '../../../assets/atlas/atlas';
import { measureWithFont, scriptMetrics } from '../../../assets/text/script-metrics';
import { characterCount } from '../../../assets/text/shown-text';
import { clamp } from '../../../base/math/scalar';
import { hasSuffix } from '../../../base/paths';
import { lasting, type Progress, type ScriptFunction } from '../../../scripting/api/api';
import { readArguments } from '../../../scripting/api/arguments';
import { bytesOfText } from '../../../scripting/api/binary-text';
import { copyAsRgba, MAX_SCRIPT_TEXTURE_SIDE } from '../../../scripting/api/pixels';
import { runtimeOf } from '../../../scripting/api/runtime';
import { hash } from '../../../scripting/api/values';
import { playEffect } from '../effects';
import { type GuiNode, type MadeTexture, nextSerial } from '../nodes';
import { clipOfNode, fitToPicture, rewindFlipbook } from '../pictures';
import { fileNamed, type GuiCall, guiFunction, nameOfFile, nodeFunction, nodeGetter, type ResourceKind } from './calls';

const CHANNELS: Record<string, number> = { l: 1, la: 2, rgb: 3, rgba: 4 };
const PIXELS = {
  texture_id: 'hash',
  width: 'number',
  height: 'number',
  type: 'string',
  buffer: 'string',
  flip: 'boolean?',
} as const;

type Pixels = { width: number; height: number; type: string; buffer: string; flip?: boolean };

/** Undefined when the buffer is not as long as the size says. */
function makeTexture({ world }: GuiCall, { width, height, type, buffer, flip }: Pixels): MadeTexture | undefined {
  if (!Object.hasOwn(CHANNELS, type))
    throw new Error(`type must be one of ${Object.keys(CHANNELS).join(', ')}, not "${type}".`);
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SCRIPT_TEXTURE_SIDE))
    throw new Error(`A texture needs a width and a height from 1 to ${MAX_SCRIPT_TEXTURE_SIDE}.`);
  const [bytes, channels] = [bytesOfText(buffer), CHANNELS[type]];
  if (bytes.length !== width * height * channels) return undefined;
  const pixels = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) {
    const from = flip ? (height - 1 - Math.floor(i / width)) * width + (i % width) : i;
    copyAsRgba(bytes, channels, from, pixels, i);
  }
  return { serial: nextSerial(world), width, height, pixels };
}

function fileAccessors(
  name: string,
  kind: ResourceKind,
  field: 'font' | 'material' | 'particles',
): Record<string, ScriptFunction> {
  return {
    [`get_${name}`]: nodeGetter(
      `The name of a node's ${name}, or its path if it has no name.`,
      'hash',
      (node, { state }) => hash(nameOfFile(state, node[field])),
    ),
    [`set_${name}`]: nodeFunction(
      `Gives a node a ${name}, by its name in the GUI settings or by its path.`,
      { name: 'hash' },
      [],
      (node, call, values) => {
        node[field] = fileNamed(call, kind, values.name);
      },
    ),
  };
}

function requireParticleNode({ kind, id }: GuiNode): void {
  if (kind !== 'particles') throw new Error(`"${id}" is a ${kind} node, not a particle node.`);
}

export const RESOURCE_FUNCTIONS: Record<string, ScriptFunction> = {
  ...fileAccessors('font', 'font', 'font'),
  ...fileAccessors('material', 'material', 'material'),
  ...fileAccessors('particlefx', 'particles', 'particles'),
  reset_material: nodeFunction("Gives a node the GUI's own material again.", {}, [], (node) => {
    Object.assign(node, { material: '', constants: {} });
  }),
  get_font_resource: guiFunction(
    'The path of a named font, for resource.get_text_metrics.',
    { name: 'hash' },
    'hash',
    (call, { name }) => hash(fileNamed(call, 'font', name)),
    true,
  ),
  get_text_metrics: guiFunction(
    'The width, height, max_ascent, max_descent and line_count of some text in a named font.',
    { font: 'hash', text: 'string', width: 'number?', line_break: 'boolean?', leading: 'number?', tracking: 'number?' },
    'table',
    (call, { font, text, ...options }) => measureWithFont(call.game, fileNamed(call, 'font', font), text, options),
    true,
  ),
  get_text_metrics_from_node: nodeGetter(
    "The width, height, max_ascent, max_descent and line_count of a node's own text.",
    'table',
    (node, { game }) => scriptMetrics(game, node, node.size[0]),
  ),
  get_character_count: nodeGetter(
    'How many characters a text node has, as its visible_characters counts them.',
    'number',
    (node, { game }) => characterCount(game, node, node.size[0]),
  ),

  get_texture: nodeGetter(
    "The name of a node's picture or atlas, or its path if it has no name.",
    'hash',
    (node, { state }) => hash(node.madeTexture ?? nameOfFile(state, node.atlas || node.image)),
  ),
  set_texture: nodeFunction(
    'Gives a node a picture, an atlas or a texture from gui.new_texture, or with "" none.',
    { name: 'hash' },
    [],
    (node, call, { name }) => {
      const isMade = call.state.textures.has(name);
      const file = isMade ? '' : fileNamed(call, 'texture', name);
      const isAtlas = hasSuffix(file, ['.atlas.json']);
      Object.assign(node, {
        madeTexture: isMade ? name : undefined,
        image: isAtlas ? '' : file,
        atlas: isAtlas ? file : '',
        animation: '',
      });
      rewindFlipbook(call.world, call.gui, node);
    },
  ),
  new_texture: guiFunction(
    'Makes a texture from a string of "rgb", "rgba" or "l" bytes, top row first. Returns true, or false and one of gui.RESULT_*.',
    PIXELS,
    ['boolean', 'number?'],
    (call, { texture_id: id, ...pixels }) => {
      if (call.state.textures.has(id)) return [false, 1];
      const texture = makeTexture(call, pixels);
      if (texture) call.state.textures.set(id, texture);
      return texture ? [true] : [false, 3];
    },
  ),
  set_texture_data: guiFunction(
    'Replaces the pixels of a texture from gui.new_texture. Returns whether it could.',
    PIXELS,
    'boolean',
    (call, { texture_id: id, ...pixels }) => {
      const { state, bundle } = call;
      const texture = state.textures.has(id) ? makeTexture(call, pixels) : undefined;
      if (texture) state.textures.set(id, texture);
      for (const node of state.nodes.values()) if (node.madeTexture === id) fitToPicture(bundle, state, node);
      return texture !== undefined;
    },
  ),
  delete_texture: guiFunction(
    'Frees a texture from gui.new_texture. Nodes that showed it become plain.',
    { texture_id: 'hash' },
    [],
    ({ state }, { texture_id: id }) => {
      if (!state.textures.delete(id)) throw new Error(`There is no texture "${id}" from gui.new_texture.`);
    },
  ),

  play_flipbook: lasting(
    nodeFunction(
      "Plays an animation of the node's atlas, or shows a frame. One that plays once ends by calling complete_function(self, node). The options are offset and playback_rate.",
      { animation: 'hash', complete_function: 'callback?', options: 'table?' },
      [],
      (node, call, { animation, complete_function: callback, options = {} }) => {
        const atlas = atlasIn(call.bundle, node.atlas);
        if (!atlas) throw new Error(`"${node.id}" has no atlas to play "${animation}" from. Give it one.`);
        const clip = findClip(atlas, animation);
        if (!clip) throw new Error(noSuchClip(node.atlas, atlas, animation));
        const given = { playback_rate: options.playbackRate, ...options };
        const { offset = 0, playback_rate: rate = 1 } = readArguments(
          call,
          { offset: 'number?', playback_rate: 'number?' },
          given,
        ) as Record<string, number>;
        runtimeOf(call.game).release(node.flipbook.callback);
        node.animation = animation;
        node.flipbook = {
          seconds: clamp(offset, 0, 1) * clip.duration,
          rate: Math.max(0, rate),
          isDone: false,
          callback,
        };
        fitToPicture(call.bundle, call.state, node);
        const { flipbook } = node;
        return (): ReturnType<Progress> => {
          if (flipbook.isDone || clip.mode === 'still') return 'finished';
          return node.flipbook === flipbook && call.state.nodes.has(node.handle) ? 'running' : 'stopped';
        };
      },
    ),
  ),
  cancel_flipbook: nodeFunction('Stops a flipbook on the frame that it shows.', {}, [], (node, { game }) => {
    runtimeOf(game).release(node.flipbook.callback);
    node.flipbook = { ...node.flipbook, isDone: true, callback: undefined };
  }),
  get_flipbook: nodeGetter('The animation or frame that a node shows.', 'hash', (node, { bundle }) =>
    hash(clipOfNode(bundle, node)?.name ?? ''),
  ),
  get_flipbook_cursor: nodeGetter(
    'How far through its animation a node is, from 0 to 1.',
    'number',
    (node, { bundle }) => node.flipbook.seconds / (clipOfNode(bundle, node)?.duration ?? 1),
  ),
  set_flipbook_cursor: nodeFunction(
    'Sets how far through its animation a node is.',
    { cursor: 'number' },
    [],
    (node, { bundle, state }, { cursor }) => {
      node.flipbook.seconds = clamp(cursor, 0, 1) * (clipOfNode(bundle, node)?.duration ?? 0);
      fitToPicture(bundle, state, node);
    },
  ),
  get_flipbook_playback_rate: nodeGetter(
    'What multiplies the speed of its animation.',
    'number',
    ({ flipbook }) => flipbook.rate,
  ),
  set_flipbook_playback_rate: nodeFunction(
    'Multiplies the speed of its animation.',
    { rate: 'number' },
    [],
    ({ flipbook }, _, { rate }) => {
      flipbook.rate = Math.max(0, rate);
    },
  ),

  play_particlefx: nodeFunction(
    "Plays a particle node's effect, and calls listener(self, node, emitter, state) as each emitter changes state.",
    { listener: 'callback?' },
    [],
    (node, { world, gui }, { listener }) => {
      requireParticleNode(node);
      playEffect(world, gui, node).listener = listener && { callback: listener, told: [] };
    },
  ),
  stop_particlefx: nodeFunction(
    'Lets its particles finish, or with { clear = true } removes them at once.',
    { options: 'table?' },
    [],
    (node, { world, gui }, { options }) => {
      requireParticleNode(node);
      for (const effect of node.effects)
        effect.end = options?.clear ? -Infinity : (effect.end ?? world.timeOf(gui.entity) - effect.startedAt);
    },
  ),
};
