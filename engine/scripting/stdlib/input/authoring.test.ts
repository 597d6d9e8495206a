import { expect, it } from 'vitest';
import { createRegistry } from '../../../catalog/catalog';
import { schema } from './schema';

it('a new bindings file starts with bindings, which a game does not carry', () => {
  expect(createRegistry().fileType('/game.bindings.json')?.template).toEqual({
    bindings: expect.arrayContaining([{ trigger: 'Space', action: 'jump' }]),
  });
  expect(schema.files?.[0].template).toBeUndefined();
});
