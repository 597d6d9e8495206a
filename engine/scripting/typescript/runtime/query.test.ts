import { expect, test } from 'vitest';
import { startGame } from '../../../testing/projects';
import { restoreSnapshot, takeSnapshot } from '../../../world/snapshot';

const HEAD = `import { Commands, defineColumn, defineComponent, defineSystem, Query, Res, Time, Transform } from 'diorama';
export const Mover = defineComponent('Mover', { speed: 1 });
export const Rock = defineComponent('Rock');\n`;
const mover = (id, rest = {}, ...more) => ({ id, ...rest, components: [{ id: 'm', type: 'Mover' }, ...more] });
const OBJECTS = [
  mover('a'),
  { id: 'hat', parent: 'a', position: [0, 5, 0] },
  mover('b'),
  mover('rock', {}, { id: 'r', type: 'Rock' }),
];

async function play(code) {
  const started = await startGame(OBJECTS, { '/game.ts': HEAD + code });
  const { world } = started;
  return { ...started, xs: (...ids) => ids.map((id) => world.transforms.worldPosition(world.find(`/${id}`))[0]) };
}

test('columns move objects and their children, and come back with a snapshot', async () => {
  const { game, step, xs, problems } = await play(`const Speed = defineColumn('speed');
    export const fall = defineSystem([Query(Mover).without(Rock).columns(), Speed], ({ slots, positions }, speed) => {
      for (let i = 0; i < slots.length; i++) positions[slots[i] * 3] += ++speed[slots[i]];
    });`);
  step(2);
  const snapshot = takeSnapshot(game);
  step(3);
  restoreSnapshot(game, snapshot);
  step();
  expect([xs('a', 'hat', 'b', 'rock'), problems]).toEqual([[6, 6, 6, 0], []]);
});

test("a new object does not inherit a column's numbers from the last in its slot", async () => {
  const { step, log } = await play(`const Age = defineColumn('age');
    export const age = defineSystem([Query(Mover).columns(), Age, Commands()], (movers, age, commands) => {
      console.log(Array.from(movers.slots, (slot) => ++age[slot]).join());
      commands.despawn(movers.entityAt(movers.slots[2]));
      commands.spawn().insert(Mover);
    });`);
  step(3);
  expect(log.at(-1)).toBe('3,3,1');
});

test('a query follows what comes and goes, in the middle of its loop too', async () => {
  const { step, xs, world } = await play(`
    export const move = defineSystem([Query(Transform, Mover), Commands(), Res(Time)], (movers, commands, time) => {
      for (const [, transform] of movers) {
        transform.position.x++;
        if (time.frameCount === 2 && movers.count() === 3) {
          commands.despawn(movers.toArray()[1][0]);
          commands.spawn('c').insert(Mover);
          commands.spawn('d').insert(Mover);
        }
      }
    });`);
  step(3);
  expect([xs('a', 'rock', 'c'), world.find('/b')]).toEqual([[3, 3, 1], -1]);
});

test('rows that are kept stay apart, for a query of any width', async () => {
  const { step, log } = await play(`
    export const list = defineSystem([Query(Mover), Query(Transform, Mover), Query(Transform, Mover, Rock)], (...all) => {
      for (const rows of all) console.log([...rows].map((row) => row[0] + ':' + row.length).join());
    });`);
  step();
  expect(log).toEqual(['0:2,2:2,3:2', '0:3,2:3,3:3', '3:4']);
});

test('an iterator that is stepped by hand ends with no value', async () => {
  const { step, log } = await play(`export const walk = defineSystem([Query(Mover, Rock)], (rocks) => {
    const rows = rocks[Symbol.iterator]();
    console.log([rows.next(), rows.next()].map(({ value, done }) => value?.[0] + ' ' + typeof value + ' ' + done).join());
  });`);
  step();
  expect(log).toEqual(['3 object false,undefined undefined true']);
});

test('moveBy adds a column to the matching objects, and to no others', async () => {
  const objects = Array.from({ length: 13 }, (_, i) =>
    mover(`o${i}`, {}, ...(i === 6 ? [{ id: 'r', type: 'Rock' }] : [])),
  );
  const code = `const [Flat, Deep] = [defineColumn('flat', 2), defineColumn('deep', 3)];
    export const move = defineSystem([Query(Mover).without(Rock).columns(), Flat, Deep], (movers, flat, deep) => {
      for (let i = 0; i < 26; i++) flat[i] = i;
      movers.moveBy(flat, 0.5);
      movers.moveBy(deep.fill(100));
    });`;
  const { world, step } = await startGame(objects, { '/game.ts': HEAD + code });
  step();
  expect(objects.map(({ id }) => world.transforms.worldPosition(world.find(`/${id}`)))).toEqual(
    objects.map((_, i) => (i === 6 ? [0, 0, 0] : [100 + i, 100.5 + i, 100])),
  );
});

test('rows are never out of date, after a component is replaced or a snapshot is restored', async () => {
  const { game, step, log } = await play(`
    export const speeds = defineSystem([Query(Mover).without(Rock), Commands(), Res(Time)], (movers, commands, time) => {
      const seen = [];
      movers.forEach((entity, mover) => {
        seen.push(mover.speed++);
        if (time.frameCount === 2 && seen.length === 1) commands.entity(entity + 2).remove(Mover).insert(Mover, { speed: 7 });
        if (time.frameCount === 3 && seen.length === 1) commands.entity(entity).insert(Rock);
        commands.spawn();
      });
      console.log(seen.join());
    });`);
  step();
  const snapshot = takeSnapshot(game);
  step(3);
  restoreSnapshot(game, snapshot);
  step();
  expect(log).toEqual(['1,1', '2,7', '3,8', '9', '2,7']);
});

test.each([
  ['a misspelt field', 'for (const [, t] of rows) t.angel = 3;', 'Transform has no field "angel"'],
  ['a position that is no number', 'for (const [, t] of rows) t.position.y /= 0;', 'position.y must be a finite'],
  ['a counted loop with no end', 'for (let i = 0; i < Infinity; i++) {}', 'An endless loop'],
  ['a loop that turns its counter back', 'for (let i = 0; i < 9; i++) i = 0;', 'An endless loop'],
])('%s is an error', async (_, body, message) => {
  const { step, problems } = await play(
    `export const s = defineSystem([Query(Transform, Mover)], (rows) => { ${body} });`,
  );
  step();
  expect(problems).toEqual([expect.stringContaining(message)]);
});
