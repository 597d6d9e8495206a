import { clamp } from '../../../base/math/scalar';
import { DEFAULT_BINDINGS } from '../../../scripting/stdlib/input/triggers';
import { encodePng } from '../../bitmaps';
import { OLDER_RENDER_SCRIPT } from '../older-cameras';
import { MESHES } from './meshes';
import olderRender from './older-render.lua?raw';
import { SHADERS } from './shaders';

type Maker = () => string | Uint8Array;

/** `colorAt` gets x and y from -1 to 1. */
function picture(side: number, colorAt: (x: number, y: number) => number[]): Uint8Array {
  const pixels = new Uint8Array(side * side * 4);
  const centred = (pixel: number): number => (2 * pixel + 1) / side - 1;
  for (let i = 0; i < side * side; i++)
    pixels.set(
      colorAt(centred(i % side), centred(Math.floor(i / side))).map((part) => Math.round(clamp(part, 0, 1) * 255)),
      i * 4,
    );
  return encodePng({ width: side, height: side, pixels });
}

/** Like Defold's, it has faded out well before the edge, which games count on when they size it. */
const blob: Maker = () =>
  picture(32, (x, y) => {
    const inward = clamp((0.62 - Math.sqrt(x * x + y * y)) / 0.52, 0, 1);
    return [1, 1, 1, inward * inward * (3 - 2 * inward)];
  });

/** A cut gem, where Defold has its logo. */
const gem =
  (color: number[]): Maker =>
  () =>
    picture(256, (x, y) => {
      const reach = Math.abs(x) + Math.abs(y);
      const shade = reach < 0.5 ? 1 : 0.75 - Math.sign(x) * 0.08 - Math.sign(y) * 0.16;
      return [...color.map((part) => part * shade), (0.96 - reach) * 128];
    });

const under = (folder: string, files: Record<string, Maker>): [string, Maker][] =>
  Object.entries(files).map(([name, make]) => [`/builtins/${folder}/${name}`, make]);
const texts = (files: Record<string, string>): Record<string, Maker> =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, () => text]));
const meshes = Object.fromEntries(Object.entries(MESHES).map(([name, make]) => [`${name}.gltf`, make]));

const material = (shaders: string, tag: string, rest: string): string =>
  `tags: "${tag}" vertex_program: "/builtins/materials/${shaders}.vp" fragment_program: "/builtins/materials/${shaders}.fp" ${rest}`;
const TINT = 'fragment_constants { name: "tint" value { x: 1 y: 1 z: 1 w: 1 } }';
const MODEL_CONSTANTS = `samplers { name: "tex0" } vertex_constants { name: "light" value { x: 1 y: 1 z: 1 w: 1 } }
vertex_constants { name: "mtx_worldview" type: WORLDVIEW } vertex_constants { name: "mtx_view" type: VIEW }
vertex_constants { name: "mtx_proj" type: PROJECTION } vertex_constants { name: "mtx_normal" type: NORMAL }`;

/** Every input under its usual name. Our names for triggers are read as they are. */
const ALL_INPUTS = [
  ...DEFAULT_BINDINGS,
  ...['Left', 'Right', 'Middle'].map((side, i) => ({ trigger: `Mouse${side}`, action: `mouse_button_${i + 1}` })),
  { trigger: 'GamepadConnected', action: 'gamepad_connected' },
  { trigger: 'GamepadDisconnected', action: 'gamepad_disconnected' },
];

/** The materials that differ from that of a sprite or a label only in their tag, with that tag. */
export const PASS_MATERIALS: Readonly<Record<string, string>> = {
  '/builtins/materials/gui.material': 'gui',
  '/builtins/materials/particlefx.material': 'particle',
  '/builtins/fonts/font.material': 'gui',
  '/builtins/fonts/font-df.material': 'gui',
  '/builtins/fonts/system_font.material': 'text',
};

/** Our own stand-ins for the files that come with Defold, in its formats. A project gets those that it names. */
export const BUILT_INS: ReadonlyMap<string, Maker> = new Map([
  ...Object.entries(PASS_MATERIALS).map(([path, tag]): [string, Maker] => [path, () => `tags: "${tag}"`]),
  ...under(
    'materials',
    texts({
      ...SHADERS,
      'sprite.material': material('sprite', 'tile', TINT),
      'tile_map.material': material('tile_map', 'tile', TINT),
      'model.material': material('model', 'model', `${TINT} ${MODEL_CONSTANTS}`),
    }),
  ),
  ...under(
    'fonts',
    texts({ 'default.font': 'size: 14', 'system_font.font': 'size: 14', 'debug/always_on_top.font': 'size: 14' }),
  ),
  ...under('graphics', {
    'particle_blob.png': blob,
    'particle_blob.tilesource': () =>
      'image: "/builtins/graphics/particle_blob.png" tile_width: 32 tile_height: 32 animations { id: "anim" }',
  }),
  [OLDER_RENDER_SCRIPT, () => olderRender],
  ...under('assets/gltf', meshes),
  ...under('assets/meshes', meshes),
  ...under('assets/images/logo', { 'logo_256.png': gem([1, 1, 1]), 'logo_blue_256.png': gem([0.3, 0.55, 1]) }),
  ...under('input', {
    'all.input_binding': () =>
      ALL_INPUTS.map(({ trigger, action }) => `key_trigger { input: ${trigger} action: "${action}" }`).join('\n'),
  }),
  ...under(
    'render',
    texts({
      'default.display_profiles':
        'profiles { name: "Landscape" qualifiers { width: 1280 height: 720 } } profiles { name: "Portrait" qualifiers { width: 720 height: 1280 } }',
    }),
  ),
]);
