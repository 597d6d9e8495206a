import { expect, test } from 'vitest';
import { importDefold } from '../../../testing/defold';
import { embedded, instance } from '../../../testing/defold-text';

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
