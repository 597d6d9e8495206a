import { expect, test } from 'vitest';
import { importDefold } from '../../../testing/defold';
import { renderScriptOf } from '../../../testing/defold-rules';
import { embedded, instance } from '../../../testing/defold-text';
import { decodePng } from '../../bitmaps';
import { BUILT_INS } from './files';

const modelWith = (material: string, texture = '') =>
  instance(
    'go',
    embedded(
      'model',
      'model',
      `mesh: "/builtins/assets/gltf/cube.gltf"
materials { name: "a" material: "/builtins/materials/${material}.material" textures { sampler: "tex0" texture: "${texture}" } }`,
    ),
  );

test.each([
  ['model', '/builtins/materials/model.material.json'],
  ['model_skinned_instanced', '/builtins/materials/model.material.json'],
  ['model_lit', undefined],
])("a model with Defold's material %s is shaded by a fixed lamp only if it is there", async (name, material) => {
  const { json, notes, check } = await importDefold(modelWith(name));
  expect([...notes, ...check()]).toEqual([]);
  expect(json('/main.scene.json').objects[0].components[0].material).toBe(material);
});

test("the report says where Defold's logo has been replaced", async () => {
  const { notes, unsupported } = await importDefold(modelWith('model', '/builtins/assets/images/logo/logo_256.png'));
  expect({ notes, unsupported }).toEqual({
    notes: [expect.stringMatching(/main.collection.*A gem is drawn/)],
    unsupported: [],
  });
});

test('the particle blob is solid in its middle, half clear a third of the way out, and clear in its outer third', () => {
  const { width, pixels } = decodePng(BUILT_INS.get('/builtins/graphics/particle_blob.png')() as Uint8Array);
  const alphaAt = (x: number) => Math.round(pixels[(16 * width + 16 + x) * 4 + 3] / 25.5) / 10;
  expect([0, 5, 10].map(alphaAt)).toEqual([1, 0.5, 0]);
});

const labelWith = (material: string) =>
  instance('go', embedded('label', 'label', `font: "/builtins/fonts/default.font" material: "${material}"`));

test.each([
  ['system_font', true, ['text']],
  ['font', true, ['gui']],
  ['label', true, undefined],
  ['system_font', false, undefined],
])(
  "a label with Defold's material %s, where a render script is %s, is drawn by the tags %j",
  async (name, isScripted, tags) => {
    const files = isScripted ? renderScriptOf('') : {};
    const { json, notes, check } = await importDefold(labelWith(`/builtins/fonts/${name}.material`), files);
    expect([...notes, ...check()]).toEqual([]);
    const { material } = json('/main.scene.json').objects[0].components[0];
    expect(material && json(material).tags).toEqual(tags);
  },
);

test("a material with Defold's font shaders comes in whole, and draws text as ours does", async () => {
  const { json, notes, check } = await importDefold(labelWith('/hud.material'), {
    '/hud.material':
      'tags: "hud" vertex_program: "/builtins/fonts/font.vp" fragment_program: "/builtins/fonts/font.fp"',
  });
  expect([...notes, ...check()]).toEqual([]);
  expect(json('/hud.material.json')).toEqual({ format: 1, tags: ['hud'] });
});
