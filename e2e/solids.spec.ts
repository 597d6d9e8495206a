import { PNG } from 'pngjs';
import { sampleFile } from '../engine/testing/data';
import { stripModel } from '../engine/testing/gltf';
import { expect } from './support/fixtures';
import { BLACK, BLUE, EYE, GREEN, object, paintedPng, RED, sprite, test, WHITE } from './support/picture';
import { pixelsOf } from './support/pixels';

const model = (more) => ({ id: 'model', type: 'model', mesh: '/strip.glb', ...more });
const mesh = (more) => ({
  id: 'mesh',
  type: 'mesh',
  vertices: '/quad.buffer.json',
  primitive: 'triangleStrip',
  ...more,
});
const QUAD = {
  format: 1,
  streams: [
    { count: 2, data: [-20, -20, 20, -20, -20, 20, 20, 20] },
    { name: 'texcoord0', count: 2, data: [0, 0, 1, 0, 0, 1, 1, 1] },
  ],
};

const SCRIPT = `function init(self)
  local made = buffer.create(3, { { name = "position", type = buffer.VALUE_TYPE_FLOAT32, count = 3 } })
  local positions = buffer.get_stream(made, "position")
  positions[4], positions[8] = 60, 60
  go.set("#mesh", "vertices", resource.create_buffer("/made.bufferc", { buffer = made }))
  local pixels = buffer.create(40 * 20, { { name = "rgb", type = buffer.VALUE_TYPE_UINT8, count = 3 } })
  local channels = buffer.get_stream(pixels, "rgb")
  for i = 3, #channels, 3 do channels[i] = 255 end
  resource.set_texture("/patched.png", { x = 0, y = 0, width = 40, height = 20, format = graphics.TEXTURE_FORMAT_RGB }, pixels)
end`;

test('meshes and models draw with depth, light and run-time resources, beside a model that is broken', async ({
  expectPicture,
  page,
}) => {
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const halves = paintedPng(40, 40, (_, y) => (y < 20 ? RED : GREEN));
  await expectPicture(
    [
      EYE,
      object('ambient', [0, 0], { id: 'light', type: 'light', lightType: 'ambient', intensity: 0.2 }),
      object('sun', [0, 0], { id: 'light', type: 'light', lightType: 'directional', intensity: 0.8 }),
      object('textured', [-260, 120], mesh({ image: '/halves.png' })),
      object('turned', [-200, 120], mesh({ rotation: [0, 60, 0] })),
      object('back', [-140, 120], mesh({ rotation: [0, 180, 0], doubleSided: false })),
      object('line', [-80, 120.5], mesh({ primitive: 'lines', material: '/plain.material.json', tint: [1, 0, 0] })),
      object('scripted', [0, 100], mesh({ primitive: 'triangles', tint: [0, 0, 1] }), { id: 'script', file: '/a.lua' }),
      object('patched', [140, 120], sprite({ image: '/patched.png' })),
      object('mirrored', [-260, -120], model({ scale: [-1, 1, 1] })),
      object('behind', [-260, -100, -5], sprite({ size: [60, 20], tint: [1, 0, 0] })),
      object('before', [-260, -60, 5], sprite({ size: [60, 20], tint: [0, 0, 1] })),
      object('skinned', [0, -120], model({ animation: 'swing', playback: 'onceForward', playbackRate: 10 })),
      object('morphed', [100, -120], model({ animation: 'widen', playback: 'none', offset: 1 })),
      object('off', [200, -120], model({ enabled: false })),
      object('broken', [260, -120], model({ mesh: '/broken.glb' })),
    ],
    {
      '/strip.glb': stripModel().glb,
      '/broken.glb': stripModel().glb.subarray(0, 99),
      '/quad.buffer.json': QUAD,
      '/plain.material.json': { format: 1 },
      '/halves.png': halves,
      '/patched.png': halves,
      '/a.lua': SCRIPT,
    },
    [
      [60, 50, RED],
      [60, 70, GREEN],
      // 0.2 + 0.8 cos 60°.
      [120, 60, [153, 153, 153]],
      [180, 60, BLACK],
      [240, 79, RED],
      [240, 60, BLACK],
      [330, 70, BLUE],
      [370, 30, BLACK],
      [460, 50, RED],
      [460, 70, BLUE],
      [60, 280, GREEN],
      [80, 280, RED],
      [60, 240, BLUE],
      [230, 300, GREEN],
      [320, 220, BLACK],
      [445, 250, GREEN],
      [520, 250, BLACK],
    ],
  );
  expect(errors).toEqual([expect.stringMatching(/broken.glb cannot be loaded.*cut short/)]);
});

test('the Fox sample runs, in its own colours', async ({ expectPicture, page }) => {
  const fox = sampleFile('gltf/Fox.glb');
  test.skip(!fox, 'DIORAMA_TEST_DATA is not set');
  const running = model({ mesh: '/Fox.glb', animation: 'Run', rotation: [0, 90, 0], scale: [2, 2, 2] });
  await expectPicture(
    [EYE, object('fox', [0, -80], running), object('mark', [-300, 0], sprite())],
    { '/Fox.glb': fox },
    [[20, 180, WHITE]],
  );
  const fur = async () => (await pixelsOf(page)).find([200, 120, 40], 50);
  const first = await fur();
  expect(first.count).toBeGreaterThan(3000);
  await expect.poll(async () => Math.abs((await fur()).y - first.y)).toBeGreaterThan(3);
});

test('an older, opaque material shows its picture, clear pixels too, and wraps each way as it says', async ({
  expectPicture,
}) => {
  const picture = new PNG({ width: 2, height: 2 });
  picture.data.set([...RED, 255, ...GREEN, 0, ...BLUE, 255, ...WHITE, 255]);
  const corners = [
    [-40, 40],
    [40, 40],
    [-40, -40],
    [40, -40],
  ];
  const numbers = Float32Array.from([
    ...corners.flatMap((at) => [...at, 0]),
    ...corners.flatMap(([x, y]) => [1 + x / 40, 1 - y / 40]),
  ]);
  const file = {
    asset: { version: '2.0' },
    buffers: [
      { byteLength: 80, uri: `data:application/octet-stream;base64,${Buffer.from(numbers.buffer).toString('base64')}` },
    ],
    bufferViews: [{ buffer: 0, byteLength: 80 }],
    accessors: ['VEC3', 'VEC2'].map((type, i) => ({
      bufferView: 0,
      byteOffset: 48 * i,
      componentType: 5126,
      type,
      count: 4,
    })),
    images: [{ uri: 'a.png' }],
    samplers: [{ magFilter: 9728, wrapS: 10497, wrapT: 33071 }],
    textures: [{ source: 0, sampler: 0 }],
    materials: [
      {
        doubleSided: true,
        extensions: { KHR_materials_unlit: {}, KHR_materials_pbrSpecularGlossiness: { diffuseTexture: { index: 0 } } },
      },
    ],
    meshes: [{ primitives: [{ mode: 5, material: 0, attributes: { POSITION: 0, TEXCOORD_0: 1 } }] }],
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
  };
  await expectPicture(
    [EYE, object('quad', [0, 0], model({ mesh: '/a.gltf' }))],
    { '/a.gltf': file, '/a.png': PNG.sync.write(picture) },
    [
      [290, 150, RED],
      [310, 150, GREEN],
      [330, 150, RED],
      [290, 190, BLUE],
    ],
  );
});
