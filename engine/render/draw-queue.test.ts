import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { drawing } from '../features/sprite/drawing';
import { spriteType } from '../features/sprite/schema';
import { startGame } from '../testing/projects';
import { defaultView } from '../world/view';
import { lensOf } from './commands';
import { DrawQueue } from './draw-queue';
import { QUAD_MATERIAL } from './quad-material';

const textures = { white: { id: 1, width: 1, height: 1 } };
const square = (id, rest = {}, sprite = {}) => ({
  id,
  ...rest,
  components: [{ id: 's', type: 'sprite', size: [2, 2], ...sprite }],
});

async function queueOf(objects, tags = ['tile']) {
  const { world, step } = await startGame(objects);
  const [drawer] = drawing.drawers;
  const draw = vi.fn(drawer.draw);
  const queue = new DrawQueue(tags, new Map([['sprite', { ...drawer, draw }]]), textures);
  /** The runs of quads that this frame would upload. */
  const frame = (alpha = 1) => {
    queue.update({ worlds: [world], alpha, pixelsPerUnit: 1, epoch: 0 });
    return queue.quads.moved.take(queue.quads.count);
  };
  frame();
  draw.mockClear();
  return {
    world,
    step,
    queue,
    draw,
    frame,
    order: () => queue.items.map(({ component }) => world.idOf(component.entity)),
  };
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

const crowd = (count) => Array.from({ length: count }, (_, i) => square(`o${i}`, { position: [i * 10, 0, 0] }));

test('only what changed is drawn again, and only its part of the buffer is uploaded', async () => {
  const { world, frame, order, queue, draw } = await queueOf(crowd(600));
  expect(frame()).toEqual([]);
  world.transforms.setPosition(world.find('/o300'), 5, 0);
  expect([frame(), draw.mock.calls.length]).toEqual([[[256, 256]], 0]);
  world.transforms.setPosition(world.find('/o590'), 5, 0, 1);
  expect([frame(), order().at(-1), draw.mock.calls.length]).toEqual([[[512, 88]], '/o590', 1]);
  const sprite = world.components.first(world.find('/o1'), spriteType);
  sprite.data.blendMode = 'add';
  world.components.touch(sprite);
  expect([frame(), queue.batches.length]).toEqual([[[0, 256]], 3]);
  draw.mockClear();
  world.destroy(world.find('/o599'));
  expect([frame(), draw.mock.calls.length]).toEqual([[[512, 87]], 0]);
});

test('sprites that come and go in a crowd cost their own part of the buffer, and no draw call', async () => {
  const { world, frame, queue, draw } = await queueOf(crowd(3000));
  const { data } = world.components.first(world.find('/o0'), spriteType);
  const replace = (round) => {
    for (const z of [-1, 0, 1]) {
      world.destroy(world.find(`/new${round - 1}_${z}`));
      const entity = world.spawn(`/new${round}_${z}`);
      world.transforms.setPosition(entity, 0, 0, z);
      world.components.add(entity, spriteType, data);
    }
    world.destroy(world.find(`/o${1500 + round}`));
    draw.mockClear();
    return frame().reduce((sum, [, count]) => sum + count, 0);
  };
  for (const i of [1, 2, 3]) world.destroy(world.find(`/o${i}`));
  replace(1);
  for (let round = 2; round < 20; round++) {
    expect(replace(round)).toBeLessThanOrEqual(4 * 256);
    expect({ drawn: draw.mock.calls.length, batches: queue.batches.length }).toEqual({ drawn: 3, batches: 1 });
  }
});

test('the room that a crowd leaves is given back', async () => {
  const { world, frame, queue } = await queueOf(crowd(3000));
  for (let i = 0; i < 2990; i++) {
    world.destroy(world.find(`/o${i}`));
    if (i % 100 === 0) frame();
  }
  frame();
  expect(queue.quads.count).toBeLessThan(1100);
});

test('a crowd that is placed by shifts is found where it is, and can be drawn with any material', async () => {
  const { world, step, frame, queue } = await queueOf(crowd(4200));
  for (const y of [100, 200]) {
    step();
    for (const entity of world.descendantsOf()) world.transforms.setPosition(entity, entity * 10, y);
    frame();
  }
  const near = () => queue.itemsNear({ left: 69, right: 71, bottom: 199, top: 201 }).map(({ index }) => index);
  expect({ hasShifts: queue.quads.hasShifts, near: near() }).toEqual({ hasShifts: true, near: [7] });
  queue.unshiftedBatches();
  const corner = Array.from(queue.quads.positions.subarray(7 * 12, 7 * 12 + 2));
  expect({ hasShifts: queue.quads.hasShifts, near: near(), corner }).toEqual({
    hasShifts: false,
    near: [7],
    corner: [69, 199],
  });
});

test('quads that rest out of sight are left out, until they move', async () => {
  const { world, frame, queue } = await queueOf(crowd(2000));
  const seen = () =>
    queue.batchesSeenBy(lensOf(defaultView([100, 100]), [100, 100])).map((each) => [each.firstQuad, each.quadCount]);
  frame();
  expect(seen()).toEqual([[0, 256]]);
  world.transforms.setPosition(world.find('/o1999'), 50, 50);
  for (const _ of ['moving', 'at rest']) {
    frame();
    expect(seen()).toEqual([
      [0, 256],
      [1792, 208],
    ]);
  }
});

/** Each letter of `marks` is a quad in one of two styles, or a mesh. */
const markDrawer = (type, rigid) => ({
  type,
  rigid,
  tags: () => ['tile'],
  parts: ({ data }) => (data.marks.length === 3 ? 2 : 1),
  zOffset: (_, part) => (rigid ? 0 : part),
  draw({ data }, painter) {
    for (const [i, mark] of [...data.marks].entries()) {
      painter.use(QUAD_MATERIAL, textures.white, mark === 'a' ? 'add' : 'alpha');
      if (mark === 'm' && !rigid) painter.mesh({ material: QUAD_MATERIAL, uniforms: { id: data.id } });
      else painter.quad(i, 0, i + 1, 2, data.id, 0, 1, 1, [1, 1, 1, 1]);
    }
  },
});

/** Each mesh, and each quad that is not blank, as the graphics card would see it. */
const drawnBy = ({ batches, quads }) =>
  batches.flatMap((batch) => {
    if (batch.mesh) return batch;
    return Array.from({ length: batch.quadCount }, (_, i) => batch.firstQuad + i)
      .filter((quad) => !Number.isNaN(quads.positions[quad * 12]))
      .map((quad) => {
        const shift = [quads.shifts[quad * 2], quads.shifts[quad * 2 + 1], 0];
        const corners = quads.positions.subarray(quad * 12, quad * 12 + 12);
        const placed = Array.from(corners, (value, i) => Math.round((value + shift[i % 3]) * 64) + 0);
        return `${batch.blend} ${placed} ${quads.texcoords.subarray(quad * 8, quad * 8 + 8)}`;
      });
  });

/** What a graphics card holds that is sent only the runs that are said to have changed. */
function uploadedCopy() {
  const copy = { positions: [], texcoords: [], shifts: [] };
  const columns = { positions: ['moved', 12], texcoords: ['repainted', 8], shifts: ['shifted', 2] };
  return ({ batches, quads }) => {
    for (const [name, [changes, width]] of Object.entries(columns)) {
      if (copy[name].length !== quads[name].length) copy[name] = quads[name].slice();
      for (const [first, count] of quads[changes].take(quads.count))
        copy[name].set(quads[name].subarray(first * width, (first + count) * width), first * width);
    }
    return { batches, quads: copy };
  };
}

test.each([
  ['one segment', undefined],
  ['short segments', { long: 3, short: 2 }],
  ['longer segments', { long: 6, short: 4 }],
])('after any changes, a queue of %s holds what a new one would', async (_, sizes) => {
  const { game } = await startGame([]);
  const drawers = new Map([markDrawer('stiff', true), markDrawer('loose', false)].map((each) => [each.type, each]));
  const contentOf = (queue) => ({
    items: queue.items.map(({ component, part }) => [component.data.id, part]),
    drawn: drawnBy(queue),
  });
  const kinds = [
    'spawn',
    'spawn',
    'spawn',
    'march',
    'add',
    'destroy',
    'switch',
    'slide',
    'slide',
    'turn',
    'lift',
    'mark',
    'adopt',
    'step',
    'frame',
    'frame',
  ];
  const marks = fc.string({ unit: fc.constantFrom(...'qqam'), maxLength: 3 });
  const change = fc.tuple(fc.constantFrom(...kinds), fc.nat(99), fc.nat(99), marks);
  const holds = fc.property(fc.array(change, { minLength: 120, maxLength: 200 }), (changes) => {
    const worlds = [0, 1].map(() => game.createWorld({ path: '/test' }));
    const queue = new DrawQueue(['tile'], drawers, textures, [], sizes);
    const upload = uploadedCopy();
    for (const [id, [kind, a, b, marks]] of changes.entries()) {
      const world = worlds[Number(a % 5 === 0)];
      const { transforms, components } = world;
      const all = world.descendantsOf();
      const entity = kind === 'spawn' || all.length === 0 ? world.spawn(`/o${id}`) : all[a % all.length];
      if (kind === 'add' || components.of(entity).length === 0)
        components.add(entity, { name: b % 3 ? 'stiff' : 'loose' }, { id, marks }, `c${id}`);
      const [component] = components.of(entity);
      const parent = all[b % all.length] ?? entity;
      if (kind === 'destroy') world.destroy(entity);
      if (kind === 'switch') components.setEnabled(component, !component.enabled);
      if (kind === 'slide') transforms.setPosition(entity, a, b);
      if (kind === 'march') for (const each of all) transforms.setPosition(each, a + (each % 7), b);
      if (kind === 'lift') transforms.setPosition(entity, a, b, b % 3);
      if (kind === 'turn') transforms.setScale(entity, (b % 4) - 1, 2, 1);
      if (kind === 'mark') components.touch(Object.assign(component, { data: { id, marks } }));
      if (kind === 'adopt' && parent !== entity && !world.descendantsOf(entity).includes(parent))
        world.setParent(entity, parent);
      if (kind === 'step') for (const each of worlds) each.transforms.beginStep();
      if (kind !== 'frame') continue;
      const fresh = new DrawQueue(['tile'], drawers, textures);
      for (const each of [queue, fresh]) each.update({ worlds, alpha: 0.5, pixelsPerUnit: 1, epoch: 0 });
      expect(contentOf(queue)).toEqual(contentOf(fresh));
      expect(drawnBy(upload(queue))).toEqual(drawnBy(fresh));
    }
    for (const world of worlds) game.removeWorld(world);
  });
  fc.assert(holds, { seed: 1, numRuns: Number(process.env.QUEUE_SEEDS ?? 60) });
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

test('a drawer that throws loses none of what was drawn before', async () => {
  const { world, frame, order, queue, draw } = await queueOf(crowd(3));
  world.transforms.setPosition(world.find('/o0'), 0, 0, 1);
  draw.mockImplementationOnce(() => {
    throw new Error('Bad data.');
  });
  expect(frame).toThrow('Bad data.');
  frame();
  const lefts = [0, 1, 2].map((quad) => queue.quads.positions[quad * 12]);
  expect([order(), lefts]).toEqual([
    ['/o1', '/o2', '/o0'],
    [9, 19, -1],
  ]);
});
