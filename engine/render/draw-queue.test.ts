import { expect, test } from 'vitest';
import { drawing } from '../features/sprite/drawing';
import { spriteType } from '../features/sprite/schema';
import { startGame } from '../testing/projects';
import { DrawQueue } from './draw-queue';

const textures = { white: { id: 1, width: 1, height: 1 } };
const square = (id, rest = {}, sprite = {}) => ({
  id,
  ...rest,
  components: [{ id: 's', type: 'sprite', size: [2, 2], ...sprite }],
});

async function queueOf(objects, tags = ['tile']) {
  const { world, step } = await startGame(objects);
  const queue = new DrawQueue(tags, new Map(drawing.drawers.map((drawer) => [drawer.type, drawer])), textures);
  /** The range of quads that this frame wrote. */
  const frame = (alpha = 1) => {
    queue.quads.moved.clear();
    queue.update({ worlds: [world], alpha, pixelsPerUnit: 1, epoch: 0 });
    return queue.quads.moved.count === 0 ? [] : [queue.quads.moved.from, queue.quads.moved.to];
  };
  frame();
  return { world, step, queue, frame, order: () => queue.items.map(({ component }) => world.idOf(component.entity)) };
}

test('order is by final z, and equal z keeps outline order', async () => {
  const { order, queue } = await queueOf([
    square('top', { position: [0, 0, 3.6] }),
    { id: 'a', position: [0, 0, 2] },
    square('b', { parent: 'a', position: [0, 0, 1] }, { position: [0, 0, 0.5] }),
    square('tie', { position: [0, 0, 3.5] }),
    square('under', { position: [0, 0, 3.4] }),
  ]);
  expect([order(), queue.batches.length]).toEqual([['/under', '/b', '/tie', '/top'], 1]);
});

test('a batch ends where the blend mode changes, and another pass takes none of it', async () => {
  const objects = [square('a'), square('b'), square('c', {}, { blendMode: 'add' }), square('d')];
  expect((await queueOf(objects)).queue.batches.map(({ quadCount }) => quadCount)).toEqual([2, 1, 1]);
  expect((await queueOf(objects, ['particle'])).queue.batches).toEqual([]);
});

test('only what changed is written again, until a change alters the order or the batches', async () => {
  const { world, frame, order, queue } = await queueOf([square('a'), square('b'), square('c')]);
  expect(frame()).toEqual([]);
  world.transforms.setPosition(world.find('/b'), 5, 0);
  expect(frame()).toEqual([1, 2]);
  world.transforms.setPosition(world.find('/b'), 5, 0, 1);
  expect([frame(), order()]).toEqual([
    [0, 3],
    ['/a', '/c', '/b'],
  ]);
  const sprite = world.components.first(world.find('/c'), spriteType);
  sprite.data.blendMode = 'add';
  world.components.touch(sprite);
  expect([frame(), queue.batches.length]).toEqual([[0, 3], 3]);
});

test('a move is drawn between its steps, a teleport is not, and both come to rest', async () => {
  const { world, step, frame, queue } = await queueOf([square('walker'), square('jumper')]);
  const lefts = () => [queue.quads.positions[0], queue.quads.positions[12]];
  step();
  for (const id of ['/walker', '/jumper']) world.transforms.setPosition(world.find(id), 100, 0);
  world.transforms.teleport(world.find('/jumper'));
  frame(0.25);
  expect(lefts()).toEqual([24, 99]);
  step();
  frame(0.25);
  expect([lefts(), frame(0.5)]).toEqual([[99, 99], []]);
});
