import { expect, test } from 'vitest';
import { importDefold } from '../../../testing/defold';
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
