import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { createRegistry } from '../../catalog/catalog';
import { EXAMPLE_NAMES, exampleFiles } from '../../testing/examples';
import { createProject } from '../../testing/projects';
import { jsonSchemas } from './json-schema';

const ajv = new Ajv({ strictTypes: false });
for (const [ending, schema] of jsonSchemas(createRegistry())) ajv.addSchema(JSON.parse(JSON.stringify(schema)), ending);

test.each(EXAMPLE_NAMES)('every JSON file of %s fits its schema', (name) => {
  for (const [path, bytes] of Object.entries(exampleFiles(name)).filter(([path]) => path.endsWith('.json'))) {
    ajv.validate(/\w+\.json$/.exec(path)![0], JSON.parse(String(bytes)));
    expect(ajv.errors, path).toBeNull();
  }
});

test.each([
  { id: 'a', position: [1] },
  { id: 'a/b' },
  { id: 'a', components: [{ id: 's' }] },
  { id: 'a', components: [{ id: 's', type: 'sprite', blendMode: 'ad' }] },
  { id: 'a', components: [{ id: 's', type: 'collisionObject', shapes: [{ radius: 0 }] }] },
])('%j fits neither the schema nor the checker', (object) => {
  expect(ajv.validate('scene.json', { format: 1, objects: [object] })).toBe(false);
  expect(createProject([object]).index.problems()).toContainEqual(expect.objectContaining({ severity: 'error' }));
});

test('a file may name its schema', () => {
  const files = { '/diorama.json': { $schema: 'x', format: 1 }, '/b.scene.json': { $schema: 'y', format: 1 } };
  expect(createProject([], files).index.problems()).toEqual([]);
});
