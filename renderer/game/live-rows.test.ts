import { expect, it } from 'vitest';
import { foldsAbove, liveRowsOf } from './live-rows';

const object = (id, depth, prefab?) => ({
  id,
  depth,
  prefab,
  components: [{ id: 'art', type: 'sprite', enabled: true }],
});
const objects = [
  object('/ship', 0),
  object('/gun', 1),
  object('/instance0', 2, '/shot.prefab.json'),
  object('/instance0/trail', 3, '/shot.prefab.json'),
  object('/entity0', 0),
];
const tree = { version: '', worlds: [{ id: 1, path: '/main.scene.json', count: 5, objects }] };

const shown = (folds = {}, search = '') =>
  liveRowsOf(tree, {
    search,
    folds: new Map(Object.entries(folds)),
    isPlaced: (_, id) => ['/ship', '/gun'].includes(id),
  }).map(({ id, component, origin }) => (component ? `#${component}` : `${id} ${origin}`.trim()));

it("shows the scene's objects with their components, and what was spawned folded, with its prefab", () => {
  expect(shown()).toEqual(['/ship', '#art', '/gun', '#art', '/instance0 spawned shot', '/entity0 spawned']);
});

it('a fold hides all beneath it, and a search finds a prefab there', () => {
  expect(shown({ '1 /ship': false, '1 /entity0': true })).toEqual(['/ship', '/entity0 spawned', '#art']);
  expect(shown({ '1 /ship': false }, 'shot')).toEqual(['/instance0 spawned shot', '/instance0/trail spawned shot']);
});

it('lists what hides a selection', () => {
  expect(foldsAbove(tree, { world: 1, id: '/instance0', component: 'art' })).toEqual([
    '1 /instance0',
    '1 /gun',
    '1 /ship',
  ]);
});
