import { createRegistry } from '@diorama/engine/catalog/catalog';
import { projectInMemory } from '@diorama/engine/catalog/memory-project';
import { expect, it } from 'vitest';
import { freePaths, splitName } from './typed-name';

it.each([
  ['/Screenshot at 10.15.32.png', 'Screenshot at 10.15.32', '.png'],
  ['/fx/trail.v2.particles.json', 'trail.v2', '.particles.json'],
  ['/level 1.5.scene.json', 'level 1.5', '.scene.json'],
  ['/data.v1.json', 'data.v1', '.json'],
  ['/v1.2/LICENSE', 'LICENSE', ''],
  ['/art/v1.2/', 'v1.2', '/'],
])('the ending of %s is only what says its kind', (path, stem, ending) => {
  expect(splitName(createRegistry(), path)).toEqual([stem, ending]);
});

it('Keep both gives each new file a name of its own', () => {
  const walks = (...numbers) => numbers.map((number) => `/walk${number}.png`);
  const { project } = projectInMemory(Object.fromEntries([...walks(1, 2, 3), '/WALK6.png'].map((path) => [path, ''])));
  expect(freePaths(project, walks(1, 2, 3, 4))).toEqual(walks(5, 7, 8, 4));
});
