import { createRegistry } from '@diorama/engine/catalog/catalog';
import { expect, test } from 'vitest';
import { withFreeName } from './list-items';

const registry = createRegistry();

test.each([
  ['a tile layer', registry.componentType('tileMap').fields.layers, { id: 'layer3' }],
  ['a GUI layer', registry.componentType('guiSettings').fields.layers, 'layer3'],
  ['a constant', registry.fileType('/a.material.json').fields.constants, { name: expect.stringMatching(/3$/) }],
  ['a shape, which has no name,', registry.componentType('collisionObject').fields.shapes, {}],
])('%s is added under a name of its own', (_, { item }, third) => {
  const items = [];
  for (let i = 0; i < 3; i++) items.push(withFreeName(item, item.default, items));
  expect(items[2]).toEqual(third);
});
