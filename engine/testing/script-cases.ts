// A stage for each module of the script API, and arguments for each of its functions, in no particular language.

import { spineArm, spineFiles } from './extensions';
import { atlasFiles, flipbook } from './flipbooks';
import { stripModel } from './gltf';
import { blankPng } from './imports';
import { area, tileFiles, wall } from './navigation';
import { box, MOVER, object, part } from './physics';
import type { Files } from './projects';
import { BOX_RIV } from './riv';
import { toneWav } from './sounds';
import { box as guiBox } from './widgets';

/** The first result of another call. */
export class Call {
  name: string;
  values: unknown[];

  constructor(name: string, values: unknown[]) {
    this.name = name;
    this.values = values;
  }
}
/** A function that reports what it is called with. */
export const CALLBACK = Symbol('callback');

export interface Stage {
  /** Beside the script, on the object `/hero`. */
  components?: object[];
  objects?: object[];
  /** With these nodes, the script is a GUI's. */
  nodes?: object[];
  files?: Files;
  settings?: object;
  /** By the name of a parameter, or `name:type`, for every function. */
  given?: Record<string, unknown>;
  /** By function: arguments in place of those. */
  cases?: Record<string, Record<string, unknown>>;
  /** These are called after the others, in this order, since they undo or end what the others do. */
  last?: string[];
  /** By function: a part of the error that both languages give, where the stage has nothing for it to act on. */
  refusals?: Record<string, string>;
}

const call = (name: string, ...values: unknown[]) => new Call(name, values);
const node = (id: string) => call('gui.get_node', id);
const each = (names: string, values: Record<string, unknown>) =>
  Object.fromEntries(names.split(' ').map((name) => [name, values]));

/** For a parameter that its stage does not name. Tables, lists and `any` have none, so each needs a case. */
export const BY_TYPE: Record<string, unknown> = {
  number: 1,
  boolean: true,
  vector3: { x: 3, y: 4, z: 0 },
  vector4: [1, 0.5, 0.25, 1],
  quat: [0, 0, 1, 0],
  matrix4: call('go.get_world_transform'),
  callback: CALLBACK,
  object: '.',
};

const TINT = { name: 'tint', value: [1, 0, 0, 1] };
const CONSTANTS = each('set_constant reset_constant', TINT);
const PICTURE = blankPng(8, 4);
const BUFFER = call('buffer.create', 4, [{ name: 'data', type: 0, count: 4 }]);
const TEXTURE = { width: 2, height: 2, format: 'rgba' };
const ATLAS = { texture: '/a.png', geometries: [{ uvs: [0, 0, 4, 0, 4, 4] }], animations: [{ id: 'a', frames: [1] }] };
const SCENE = { '/b.scene.json': { format: 1, objects: [{ id: 'head' }] } };
const PREFAB = { '/a.prefab.json': { format: 1, objects: [{ id: 'head' }] } };
const FLIPBOOK = atlasFiles([{ name: 'hit', playback: 'onceForward' }]);
const SOUND = { components: [{ id: 'sound', type: 'sound', sound: '/a.wav' }], files: { '/a.wav': toneWav(0.1) } };
const SPAWN = { prototype: '/a.prefab.json', scale: 2 };
const STRINGS = { '/a.strings.csv': 'key,en,de\nhi,Hello {name},Hallo {name}\n' };
const BINDINGS = {
  settings: { inputBindings: '/a.bindings.json' },
  files: { '/a.bindings.json': { format: 1, bindings: [{ trigger: 'KeyW', action: 'up' }] } },
};
const FAR = { from: { x: 0, y: 50 }, to: { x: 400, y: 50 } };
const AROUND = { x: 200, y: 50 };

export const STAGES: Record<string, Stage> = {
  animator: {
    components: [{ id: 'a', type: 'animator', clips: [{ name: 'rise', duration: 0.2, playback: 'once' }] }],
    given: { url: '#a', clip: 'rise', pause: false, time: 0.1 },
    last: ['stop', 'play'],
  },
  buffer: {
    given: { buffer: BUFFER, name: 'data', declaration: [{ name: 'data', type: 0, count: 1 }] },
    cases: {
      copy_stream: {
        target: call('buffer.get_stream', BUFFER, 'data'),
        source: call('buffer.get_stream', BUFFER, 'data'),
      },
      copy_buffer: { target: BUFFER, source: BUFFER },
    },
  },
  camera: {
    components: [{ id: 'camera', type: 'camera' }],
    given: { camera: '#camera', mode: 'fit', automatic: false },
    cases: {
      set_far_z: { value: 500 },
      set_view_target: { options: { time: 0.5 } },
      shake: { options: { amplitude: 4 } },
    },
  },
  collectionfactory: {
    components: [{ id: 'f', type: 'collectionFactory', prototype: '/a.prefab.json', dynamicPrototype: true }],
    files: PREFAB,
    given: { url: '#f', ...SPAWN, properties: {} },
  },
  collectionproxy: {
    components: [{ id: 'p', type: 'collectionProxy', collection: '/b.scene.json' }],
    files: SCENE,
    given: { url: '#p', path: '/b.scene.json' },
  },
  factory: {
    components: [{ id: 'f', type: 'factory', prototype: '/a.prefab.json', dynamicPrototype: true }],
    files: PREFAB,
    given: { url: '#f', ...SPAWN, properties: {} },
  },
  go: {
    objects: [{ id: 'parent', position: [5, 6, 0] }, { id: 'one' }, { id: 'two' }],
    given: { url: '.', property: 'position.x', value: 7, options: {}, scale: 2, path: 'parent', parent_id: 'parent' },
    cases: {
      animate: { to: 50, easing: 2, duration: 0.1, delay: 0 },
      delete: { id: 'one' },
      delete_all: { ids: ['two'] },
    },
    last: ['get_parent', 'animate'],
  },
  gui: {
    nodes: [
      guiBox('box', {}, [40, 20]),
      guiBox('spare', {}, [40, 20]),
      guiBox('slider', {}, [40, 20], { guiSlider: { max: 10 } }),
      guiBox('list', {}, [40, 20], { guiList: { items: ['a'] } }),
      guiBox('row', { parent: 'list' }, [40, 20]),
      { id: 'text', components: [{ id: 'text', type: 'guiText', text: 'Hi' }] },
      { id: 'pie', components: [{ id: 'pie', type: 'guiPie' }] },
      { id: 'dust', components: [{ id: 'dust', type: 'guiParticles', particles: '/a.particles.json' }] },
    ],
    files: {
      ...FLIPBOOK,
      ...STRINGS,
      '/a.particles.json': { format: 1, emitters: [{}] },
      '/a.material.json': { format: 1 },
    },
    given: {
      ...{ node: node('box'), parent: node('pie'), reference: node('pie'), id: 'box', text: 'Hello', enabled: true },
      ...{
        pos: [1, 2],
        size: [8, 4],
        position: [5, 6],
        'value:any': [1, 0.5, 0.25, 1],
        property: 'color.w',
        layout: '',
      },
      ...{
        layer: '',
        font: '',
        name: '',
        particlefx: '/a.particles.json',
        texture_id: 'made',
        type: 'rgb',
        buffer: 'abc',
      },
      ...{ animation: 'hit', options: {}, mode: 'none', field: 'max', items: ['a', 'b'], to: 0, easing: 0 },
      ...{ duration: 0.1, delay: 0 },
    },
    cases: {
      ...each('set_markup set_unicode_layout set_line_break set_visible set_inherit_alpha', { value: true }),
      ...each('set_clipping_inverted set_clipping_visible', { value: true }),
      ...each('get_text set_text get_text_metrics_from_node get_character_count get_font set_font', {
        node: node('text'),
        value: 'Ho',
      }),
      ...each('get_value set_value get_widget set_widget set_focus', { node: node('slider'), value: 5 }),
      ...each('set_items get_item scroll_to_item get_scroll set_scroll', { node: node('list') }),
      ...each('get_particlefx set_particlefx play_particlefx stop_particlefx', {
        node: node('dust'),
        name: '/a.particles.json',
      }),
      ...each('set_xanchor set_yanchor set_clipping_mode', { value: 'none' }),
      ...each('move_above move_below', { node: node('spare') }),
      ...each('clone clone_tree delete_node', { node: node('spare') }),
      set_id: { node: call('gui.new_box_node', [0, 0], [1, 1]), id: 'renamed' },
      show_keyboard: { type: 'default', autoclose: true },
      set: { value: 0.5 },
      set_text_key: { node: node('text'), key: 'hi', values: { name: 'Ada' } },
      set_pivot: { value: 'top' },
      set_adjust_mode: { value: 'zoom' },
      set_blend_mode: { value: 'add' },
      set_size_mode: { value: 'manual' },
      set_outer_bounds: { value: 'rectangle' },
      set_perimeter_vertices: { value: 8 },
      set_material: { name: '/a.material.json' },
      set_texture: { name: '/hero.atlas.json' },
    },
    last: ['delete_node', 'animate'],
  },
  image: {
    files: { '/a.png': PICTURE },
    given: { bytes: call('sys.load_resource', '/a.png'), options: { flip_vertically: true } },
  },
  input: { ...BINDINGS, given: { action_id: 'up' } },
  label: {
    components: [{ id: 'label', type: 'label' }],
    files: STRINGS,
    given: { url: '#label', text: 'Hi', key: 'hi', values: { name: 'Ada' } },
  },
  locale: { files: STRINGS, given: { key: 'hi', values: { name: 'Ada' }, code: 'de' }, last: ['text'] },
  tables: { files: { '/a.table.csv': 'key,price:number\nsword,5\n' }, given: { path: '/a.table.csv', key: 'sword' } },
  markup: {
    files: { '/a.png': PICTURE },
    given: { text: '[b]', template: '{a}', values: { a: '[' }, path: '/a.png', frame: 'a' },
  },
  mesh: {
    components: [{ id: 'mesh', type: 'mesh', vertices: '/a.buffer.json' }],
    files: { '/a.buffer.json': { format: 1, streams: [{ data: [0, 0, 0, 1, 0, 0, 0, 1, 0] }] } },
    given: { url: '#mesh', ...TINT },
  },
  metadata: {
    components: [{ id: 'meta', type: 'metadata', class: 'door', values: { key: { colour: 'red' } } }],
    given: { url: '#meta', class_name: 'door', name: 'key' },
  },
  model: {
    components: [{ id: 'model', type: 'model', mesh: '/a.glb' }],
    files: { '/a.glb': stripModel().glb },
    given: {
      url: '#model',
      anim_id: 'swing',
      options: { offset: 0.9 },
      bone_id: 'tip',
      mesh_id: 'strip',
      weights: [0.5],
      ...TINT,
    },
    last: ['play_anim'],
  },
  motion: { given: { 'to:vector3': [9, 1], min: [10, 10], max: [20, 20], degrees: 30 } },
  msg: {
    given: {
      receiver: '#',
      message_id: 'hit',
      message: { by: [1, 2] },
      address_or_socket: '',
      path: '/hero',
      fragment: 'a',
    },
  },
  navigation: {
    components: [{ id: 'agent', type: 'navigationAgent' }],
    objects: [area(1000, 1000), wall('wall', [200, 50], 20, 100)],
    given: { url: '#agent', ...FAR, position: AROUND, options: { radius: 5 }, target: 'wall' },
    last: ['move_to', 'get_path'],
  },
  path: { components: [{ id: 'way', type: 'path' }], given: { url: '#way', distance: 50 } },
  particlefx: {
    components: [{ id: 'fx', type: 'particleFx', emitters: [{}] }],
    given: {
      url: '#fx',
      descriptor: call('particlefx.preset_sparks'),
      options: {},
      emitter: 1,
      constant: 'tint',
      sprite: '',
    },
    cases: {
      burst: { count: 5 },
      continuous: { rate: 5 },
      range_float: { min: 1, max: 2 },
      over_lifetime_v2: { start: [1, 2], finish: [3, 4] },
      over_lifetime_v4: { start: [1, 1, 1, 1], finish: [0, 0, 0, 0] },
    },
  },
  physics: {
    components: [part('dynamic', box(10, 10, { name: 'box' }))],
    objects: [
      wall('wall', [200, 50], 20, 100),
      wall('floor', [0, -10], 100, 10),
      object('walker', [-200, 0], part('kinematic', box(8, 8)), MOVER),
    ],
    given: {
      ...{ url: '#body', ...FAR, position: AROUND, groups: ['default'], options: {}, shape: 'box', group: 'default' },
      ...{ joint_type: 'rope', joint_id: 'tie', b: 'wall', properties: { length: 300 } },
    },
    cases: {
      ...each('is_grounded is_on_wall is_on_ceiling drop_through', { id: 'walker' }),
      overlap: { shape: { type: 'circle', radius: 9 } },
      shape_cast: { shape: { type: 'circle', radius: 9 }, options: { all: true } },
      set_shape: { table: { dimensions: [12, 12] } },
    },
    last: ['destroy_joint', 'set_event_listener'],
  },
  rebind: { ...BINDINGS, given: { action_id: 'up', device: 'keyboard', input: 'KeyQ', options: { slot: 1 } } },
  resource: {
    components: [...SOUND.components, { id: 'label', type: 'label' }],
    files: { ...SOUND.files, '/a.png': PICTURE, '/a.txt': 'abc' },
    given: { path: '', buffer: BUFFER, table: TEXTURE, options: {}, font: '', text: 'Hello' },
    cases: {
      load: { path: '/a.txt' },
      ...each('create_buffer get_buffer set_buffer release', { path: '/made.bufferc', table: { buffer: BUFFER } }),
      ...each('create_texture set_texture get_texture_info', { path: '/made.texturec' }),
      create_texture_async: { path: '/later.texturec' },
      ...each('create_atlas get_atlas set_atlas', { path: '/made.texturesetc', table: ATLAS }),
      set_sound: { path: '/a.wav', contents: call('sys.load_resource', '/a.wav') },
    },
    last: ['release'],
  },
  rive: {
    components: [{ id: 'rive', type: 'rive', scene: '/a.riv' }],
    settings: { rive: true },
    files: { '/a.riv': BOX_RIV },
    given: {
      url: '#rive',
      anim_id: 'slide',
      options: {},
      state_machine_id: 'machine',
      name: 'speed',
      value: 4,
      text: 'Hi',
      nested_artboard: undefined,
    },
    last: ['cancel'],
    refusals: { set_text_run: 'speed', get_text_run: 'speed' },
  },
  scene: { files: SCENE, given: { path: '/b.scene.json', options: { fade: 5 } } },
  sound: {
    ...SOUND,
    given: { url: '#sound', options: {}, pause: false, group: 'master' },
    last: ['play', 'is_playing'],
  },
  spine: {
    components: [spineArm()],
    settings: { spineRuntime: '/spine-core.min.js' },
    files: spineFiles(PICTURE),
    given: {
      url: '#spine',
      anim_id: 'raise',
      bone_id: 'hand',
      skin: 'other',
      slot: 'arm',
      attachment: 'arm',
      ik_constraint_id: 'look',
      target: '.',
      options: {},
    },
    cases: { ...CONSTANTS, play_anim: { options: { offset: 0.9 } } },
    last: ['play_anim'],
  },
  sprite: { components: [flipbook()], files: FLIPBOOK, given: { url: '#sprite', id: 'hit', options: {}, ...TINT } },
  statemachine: {
    components: [
      {
        id: 'm',
        type: 'stateMachine',
        parameters: [{ name: 'speed' }, { name: 'fire', type: 'trigger' }],
        states: [{ name: 'idle' }, { name: 'run' }],
      },
    ],
    given: { url: '#m', parameter: 'speed', value: 3, state: 'run' },
    cases: { trigger: { parameter: 'fire' } },
  },
  store: { given: { name: 'gold', default_value: 2, value: 5, values: { lives: 3 } }, last: ['get', 'get_all'] },
  sys: {
    files: { '/a.txt': 'abc' },
    given: {
      key: 'display.width',
      default_value: undefined,
      application_id: 'game',
      file_name: 'slot',
      filename: 'slot',
      table: { a: [1, 2] },
      text: '{"a":1}',
      path: '/a',
      url: 'https://example.com',
      attributes: {},
      prefix: 's',
      name: 'stat.get',
      argument: { id: 'wins' },
      id: 'won',
      '...ignored': 1,
    },
    cases: { load_resource: { filename: '/a.txt' } },
  },
  tilemap: {
    components: [{ id: 'map', file: '/a.tilemap.json' }],
    files: tileFiles(['#~', '##']),
    given: { url: '#map', layer: 'layer', transform: 1, ...TINT },
  },
  time: { given: { scale: 0.5, seconds: 0.1 } },
  debug: { given: { seconds: 0.5, text: 'here' } },
  timer: { given: { delay: 0.1, repeating: false, handle: call('timer.delay', 5, true, CALLBACK) } },
  window: { given: { '...ignored': 1, shape: 'pointer' } },
  zlib: { given: { bytes: 'abcabc' }, cases: { inflate: { bytes: call('zlib.deflate', 'abcabc') } } },
};
