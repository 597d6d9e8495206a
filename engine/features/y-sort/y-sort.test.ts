import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DrawQueue } from '../../render/draw-queue';
import { scripted } from '../../testing/lua';
import { startGame } from '../../testing/projects';
import { drawing as sprites } from '../sprite/drawing';
import { drawing } from './drawing';
import { DescendingOrder } from './drawing/descending-order';
import { ySortType } from './schema';

const sprite = (values = {}) => ({ id: 'sprite', type: 'sprite', size: [2, 2], ...values });
const at = (id, parent, y, ...more) => ({ id, parent, position: [0, y, 0], components: [sprite(), ...more] });
const sorting = (id, rest = {}, values = {}) => ({
  id,
  ...rest,
  components: [{ id: 'sort', type: 'ySort', ...values }],
});
const point = (offset) => ({ id: 'point', type: 'sortPoint', offset });

async function passOf(objects, files = {}, sizes = undefined) {
  const started = await startGame(objects, files);
  const { world } = started;
  const textures = { white: { id: 1, width: 1, height: 1 } };
  const queue = new DrawQueue(['tile'], new Map([['sprite', sprites.drawers[0]]]), textures, [], sizes);
  queue.sorter = drawing.createSorter();
  /** The ids of what the draw calls draw, in order. Picking must agree with them. */
  const drawn = (alpha = 1) => {
    queue.update({ worlds: [world], alpha, pixelsPerUnit: 1, epoch: 0 });
    const { capacity, sorted } = queue.quads;
    const byQuad = new Map(
      queue.items.map((item) => [item.segment.base + item.segment.firstQuads[item.segment.items.indexOf(item)], item]),
    );
    const items = queue.batches
      .flatMap(({ firstQuad, quadCount }) => Array.from({ length: quadCount }, (_, i) => firstQuad + i))
      .flatMap((quad) => byQuad.get(quad < capacity ? quad : sorted.indices[(quad - capacity) * 6] / 4) ?? []);
    const ids = (list) => list.map(({ component }) => world.idOf(component.entity).slice(1));
    expect(ids(queue.items)).toEqual(ids(items));
    return ids(items);
  };
  return { ...started, queue, drawn };
}

test('the lower of its descendants draws in front, while z and all else stay as they are', async () => {
  const { drawn, queue } = await passOf([
    at('before', undefined, -50),
    sorting('world'),
    at('low', 'world', -10),
    { id: 'folder', parent: 'world', position: [0, 100, 0] },
    at('high', 'folder', -90),
    at('level', 'world', -10),
    { ...at('bird', 'world', 80), position: [0, 80, 0.5] },
    at('after', undefined, 50),
  ]);
  expect(drawn()).toEqual(['before', 'high', 'low', 'level', 'after', 'bird']);
  expect(queue.batches.length).toBeLessThanOrEqual(4);
});

test('a prefab is sorted whole, where its one top object has moved to, or by its sort point', async () => {
  const files = {
    '/hero.prefab.json': { format: 1, objects: [at('body', undefined, 0), at('hat', 'body', 20)] },
    '/tree.prefab.json': { format: 1, objects: [at('trunk', undefined, 30, point(-30)), at('crown', undefined, 60)] },
  };
  const { drawn, world } = await passOf(
    [
      sorting('world'),
      { id: 'hero', parent: 'world', prefab: '/hero.prefab.json' },
      { id: 'tree', parent: 'world', prefab: '/tree.prefab.json', position: [0, 10, 0] },
    ],
    files,
  );
  expect(drawn()).toEqual(['tree/trunk', 'tree/crown', 'hero/body', 'hero/hat']);
  world.transforms.setPosition(world.find('/hero/body'), 0, 11);
  expect(drawn()).toEqual(['hero/body', 'hero/hat', 'tree/trunk', 'tree/crown']);
});

test('a sort point takes its children along, and a Y-sort in a prefab sorts them among the rest', async () => {
  const room = { format: 1, objects: [sorting('things'), at('chair', 'things', -5), at('shelf', 'things', 50)] };
  const { drawn } = await passOf(
    [
      sorting('world'),
      { ...at('giant', 'world', 40, point(-10)), scale: [4, 4, 1] },
      at('club', 'giant', 20),
      { id: 'room', parent: 'world', prefab: '/room.prefab.json' },
      at('cat', 'world', 10),
    ],
    { '/room.prefab.json': room },
  );
  expect(drawn()).toEqual(['room/shelf', 'cat', 'giant', 'club', 'room/chair']);
});

test('what is spawned is sorted too, until that is turned off, and so is everything once the Y-sort is', async () => {
  const { drawn, world } = await passOf(
    [
      sorting('world'),
      at('low', 'world', 0),
      at('high', 'world', 20),
      scripted('nest', '/nest.lua', [{ id: 'factory', type: 'factory', prototype: '/bat.prefab.json' }]),
    ],
    {
      '/nest.lua': 'function init() factory.create("#factory", vmath.vector3(0, 10, 0)) end',
      '/bat.prefab.json': { format: 1, objects: [at('bat', undefined, 0), at('wing', 'bat', 30)] },
    },
  );
  expect(drawn()).toEqual(['high', 'instance0', 'instance0/wing', 'low']);
  const [sort] = world.components.all(ySortType);
  sort.data.includesSpawned = false;
  expect(drawn()).toEqual(['high', 'low', 'instance0', 'instance0/wing']);
  world.components.setEnabled(sort, false);
  expect(drawn()).toEqual(['low', 'high', 'instance0', 'instance0/wing']);
});

test('between two steps the order is that of the places drawn, and a still frame uploads none', async () => {
  const { drawn, world, step, queue } = await passOf([sorting('world'), at('a', 'world', 0), at('b', 'world', 5)]);
  step(2);
  world.transforms.setPosition(world.find('/a'), 0, 10);
  expect([drawn(0.4), drawn(0.6)]).toEqual([
    ['b', 'a'],
    ['a', 'b'],
  ]);
  queue.quads.sorted.hasChanged = false;
  drawn(0.9);
  expect(queue.quads.sorted.hasChanged).toBe(false);
});

test('after any moves, spawns and deletes, each sprite is drawn once, by z and then from the top down', async () => {
  const edits = fc.array(fc.tuple(fc.nat(3), fc.nat(99), fc.integer({ min: -9, max: 9 })), { maxLength: 40 });
  const crowd = Array.from({ length: 30 }, (_, i) => ({
    ...at(`o${i}`, 'world', (i * 7) % 11),
    components: [sprite({ blendMode: i % 3 ? 'alpha' : 'add' })],
  }));
  const spawner = scripted('code', '/code.lua', [{ id: 'f', type: 'factory', prototype: '/a.prefab.json' }]);
  const files = { '/code.lua': '', '/a.prefab.json': { format: 1, objects: [at('a', undefined, 0)] } };
  await fc.assert(
    fc.asyncProperty(edits, async (list) => {
      const { drawn, world } = await passOf([sorting('world'), ...crowd, spawner], files, { long: 8, short: 4 });
      const root = world.find('/world');
      const { data } = world.components.of(world.find('/o0'))[0];
      for (const [i, [kind, which, value]] of list.entries()) {
        const entity = world.childrenOf(root).at(which % 20) ?? world.spawn(`/spare${i}`, root);
        if (kind === 0) world.transforms.setPosition(entity, 0, value);
        if (kind === 1) world.transforms.setPosition(entity, 0, value, value % 2);
        if (kind === 2) world.destroy(entity);
        if (kind === 3) world.components.add(world.spawn(`/new${i}`, root), { name: 'sprite' }, structuredClone(data));
        const place = (each) => world.transforms.position(each);
        const expected = world
          .childrenOf(root)
          .filter((each) => world.components.of(each).length > 0)
          .sort((a, b) => place(a)[2] - place(b)[2] || place(b)[1] - place(a)[1]);
        expect(drawn()).toEqual(expected.map((each) => world.idOf(each).slice(1)));
      }
    }),
    { seed: 1, numRuns: 15 },
  );
});

test('the radix sort agrees with a stable sort of the same numbers', () => {
  const order = new DescendingOrder();
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.float({ noNaN: true }), fc.constantFrom(0, -0, 1, Infinity))), (keys) => {
      order.reserve(keys.length);
      order.keys.set(keys);
      const expected = [...keys.keys()].sort((a, b) => Number(keys[a] < keys[b]) - Number(keys[a] > keys[b]));
      expect([...order.sort(keys.length)]).toEqual(expected);
    }),
    { seed: 1 },
  );
});
