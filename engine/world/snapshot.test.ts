import fc from 'fast-check';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { EXAMPLE_NAMES, exampleFiles } from '../testing/examples';
import { startGame } from '../testing/projects';
import { hashGame } from './hash';
import { cloneState } from './plain-state';
import { restoreSnapshot, takeSnapshot } from './snapshot';

const LUA = `
local ecs = require "ecs"
local function target() return "/o" .. math.random(0, 59) end
local writes = {
  function(id) go.set_position(vmath.vector3(math.random(100), math.random(100), 0), id) end,
  function(id) go.set_scale(math.random() + 1, id) end,
  function(id) go.set(id .. "#sprite", "tint.x", math.random()) end,
  function(id) label.set_text(id .. "#label", math.random(1000)) end,
  function(id) sprite.play_flipbook(id .. "#sprite", "boom", function() end) end,
  function(id) sprite.set_hflip(id .. "#sprite", math.random() < 0.5) end,
  function(id) msg.post(id .. "#label", math.random() < 0.5 and "disable" or "enable") end,
  function(id) go.animate(id .. "#sprite", "tint.w", go.PLAYBACK_ONCE_FORWARD, 0, go.EASING_LINEAR, 0.1) end,
  function(id) go.animate(id, "euler.z", go.PLAYBACK_ONCE_FORWARD, 90, go.EASING_LINEAR, 0.1) end,
  function(id) go.set(id .. "#Health", "points", math.random(9)) end,
  function(id) go.set_parent(id, target()) end,
  function(id) go.set_parent(id) end,
  function(id) if math.random() < 0.3 then go.delete(id) end end,
  function() factory.create("#factory", vmath.vector3(math.random(90), 60, 0)) end,
  function() ecs.new_entity().components.label = { text = "new" } end,
  function() tilemap.set_tile("/level#map", "ground", math.random(-2, 9), math.random(2), math.random(0, 1)) end,
  function() tilemap.set_visible("/level#map", "ground", math.random() < 0.5) end,
}
function update() for _ = 1, 2 do pcall(writes[math.random(#writes)], target()) end end`;

const TYPESCRIPT = `
import { defineColumn, defineComponent, defineResource, defineScript, defineSystem, GetWorld, Label, Query, Res, Sprite, Transform, Tween } from 'diorama';
export const Health = defineComponent('Health', { points: 3, home: { x: 0, y: 0 } });
export const Marked = defineComponent('Marked', { notes: '' });
const Kept = defineResource({ healths: [], notes: [] });
const Heat = defineColumn('heat', 2);
const below = (count) => Math.floor(Math.random() * count);
export const write = defineSystem([GetWorld(), Res(Kept), Res(Tween), Query(Marked).columns(), Heat], (world, kept, tween, marked, heat) => {
  const entity = world.find('o' + below(60));
  // What was handed out in an earlier step is written to with no word to the engine.
  if (kept.healths.length > 0) kept.healths[below(kept.healths.length)].home.x++;
  if (kept.notes.length > 0) kept.notes[below(kept.notes.length)].push(1);
  if (!world.valid(entity)) return;
  const writes = [
    () => { world.get(entity, Transform).position.x += 1; },
    () => { world.get(entity, Transform).angle = below(90); },
    () => { world.get(entity, Sprite).tint[1] = Math.random(); },
    () => { kept.healths.push(world.get(entity, Health)); },
    () => { kept.notes.push([]); world.insert(entity, Marked, { notes: kept.notes.at(-1) }); },
    () => world.insert(entity, Health, { points: below(9) }),
    () => world.remove(entity, Marked),
    () => world.remove(entity, Label),
    () => world.setEnabled(entity, Sprite, below(2) === 0),
    () => tween.to(entity, 'sprite.tint[2]', 0, 0.1),
    () => world.insert(world.spawn(), Sprite),
    () => { heat[below(heat.length)] = below(3) - 1; },
    // A slot that the query does not match.
    () => { marked.positions[below(60) * 3 + 1] = -below(2); },
    () => { marked.scales[below(60) * 3] = 2; },
    () => marked.moveBy(heat),
  ];
  writes[below(writes.length)]();
});
export default defineScript({ update(self) { self.steps = (self.steps ?? 0) + 1; } });`;

const body = { id: 'body', type: 'collisionObject', shapes: [{ size: [8, 8] }] };
const frames = ['cell_1', 'cell_2'];
const FILES = {
  '/diorama.json': { format: 1, name: 'Test', maxCounts: { objects: 200, sprite: 200, label: 200 } },
  '/write.lua': LUA,
  '/write.ts': TYPESCRIPT,
  '/cell.png': new Uint8Array(PNG.sync.write(new PNG({ width: 8, height: 4 }))),
  '/a.atlas.json': {
    format: 1,
    sheets: [{ image: '/cell.png', columns: 2 }],
    animations: [
      { name: 'still', frames: ['cell_1'], playback: 'none' },
      { name: 'boom', frames, fps: 10, playback: 'onceForward' },
    ],
  },
  '/a.tileset.json': { format: 1, tileSize: [16, 16], tiles: [{ tile: 1, solid: true }] },
  '/box.prefab.json': { format: 1, objects: [{ id: 'box', components: [body, { id: 'sprite', type: 'sprite' }] }] },
};
const OBJECTS = [
  ...Array.from({ length: 60 }, (_, i) => ({
    id: `o${i}`,
    components: [
      { id: 'sprite', type: 'sprite', atlas: '/a.atlas.json', animation: 'still' },
      { id: 'label', type: 'label' },
      { id: 'Health', type: 'Health' },
    ],
  })),
  {
    id: 'level',
    components: [
      {
        id: 'map',
        type: 'tileMap',
        tileSets: [{ tileSet: '/a.tileset.json' }],
        layers: [{ id: 'ground', rows: ['0,0: 1*8'] }],
      },
      { ...body, bodyType: 'static', shapes: [{ type: 'tiles' }] },
      { id: 'factory', type: 'factory', prototype: '/box.prefab.json' },
      { id: 'lua', file: '/write.lua' },
      { id: 'ts', file: '/write.ts' },
    ],
  },
];

/** A copy of all that a game knows, read from scratch. */
const wholeStateOf = (game) =>
  cloneState([
    game.state,
    ...game.worlds.map((world) => {
      const { objects, lists, loose: _, ...rest } = world.state;
      const outline = world.descendantsOf();
      return {
        ...rest,
        outline: outline.map((entity) => [world.find(world.idOf(entity)), objects.components[entity % 2 ** 20]]),
        ids: objects.ids,
        counters: objects.counters,
        columns: objects.numberColumns(),
        lists: [...lists.keys()].map((name) => world.components.all({ name })),
      };
    }),
  ]);

/** Functions count as equal, since two games make their own. */
const textOf = (game) =>
  JSON.stringify(wholeStateOf(game), (_, value) => {
    if (value instanceof Map || value instanceof Set || ArrayBuffer.isView(value)) return Array.from(value);
    return Object.is(value, -0) ? '-0' : value;
  });

test('over random play, snapshots and hashes miss no kind of write, and change nothing', async () => {
  const action = fc.record({
    steps: fc.integer({ min: 1, max: 6 }),
    kind: fc.constantFrom('hash', 'hash', 'snapshot', 'snapshot', 'restore'),
    choice: fc.nat(),
  });
  const actions = fc.array(action, { minLength: 30, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(fc.nat(), actions, async (seed, all) => {
      const [play, other] = [await startGame(OBJECTS, FILES, seed), await startGame(OBJECTS, FILES, seed)];
      const { game } = play;
      const saved = [];
      for (const { steps, kind, choice } of all) {
        play.step(steps);
        if (kind === 'restore' && saved.length > 0) {
          const { snapshot, text } = saved[choice % saved.length];
          restoreSnapshot(game, snapshot);
          expect(textOf(game)).toBe(text);
        } else if (kind === 'hash') hashGame(game);
        else {
          saved.push({ snapshot: takeSnapshot(game), text: textOf(game) });
          // A restored game is hashed from scratch.
          restoreSnapshot(other.game, saved.at(-1).snapshot);
          expect(textOf(other.game)).toBe(saved.at(-1).text);
          expect(hashGame(other.game)).toBe(hashGame(game));
        }
      }
      const straight = await startGame(OBJECTS, FILES, seed);
      straight.step(game.state.frame);
      expect(textOf(game)).toBe(textOf(straight.game));
      expect({ hash: hashGame(game), halted: game.state.halted }).toEqual({
        hash: hashGame(straight.game),
        halted: false,
      });
    }),
    { seed: 3, numRuns: Number(process.env.SNAPSHOT_SEEDS ?? 4), endOnFailure: true },
  );
});

test.each(EXAMPLE_NAMES)('%s: a hash that follows the changes is the hash of everything', async (name) => {
  const { game } = await startGame([], exampleFiles(name));
  for (let frame = 1; frame <= 90; frame++) {
    game.step(frame % 30 === 1 ? [{ down: 'Enter' }, { down: 'Space' }, { down: 'ArrowRight' }] : []);
    const hash = hashGame(game);
    if (frame % 15 !== 0) continue;
    for (const world of game.worlds) world.changes.noteAll();
    expect(hashGame(game), `at step ${frame}`).toBe(hash);
  }
});

test.each(['positions', 'rotations', 'scales'])(
  'a write anywhere in %s, long after it was taken, is seen',
  async (name) => {
    const objects = Array.from({ length: 40 }, (_, i) => ({ id: `o${i}` }));
    const { game, step } = await startGame([...objects, { id: 'code', components: [{ id: 'm', type: 'Mark' }] }], {
      '/mark.ts': `import { defineComponent, defineSystem, Query } from 'diorama';
      export const Mark = defineComponent('Mark');
      let column;
      export const write = defineSystem([Query(Mark).columns()], (columns) => { (column ??= columns.${name})[1]++; });`,
    });
    for (let i = 0; i < 3; i++) {
      step();
      hashGame(game);
      takeSnapshot(game);
    }
    const [hash, text] = [hashGame(game), textOf(game)];
    restoreSnapshot(game, takeSnapshot(game));
    expect({ hash: hashGame(game), text: textOf(game) }).toEqual({ hash, text });
  },
);

test('a snapshot shares all but the page that moved, and the hash sees each kind of change', async () => {
  const objects = Array.from({ length: 320 }, (_, i) => ({ id: `o${i}`, components: [{ id: 's', type: 'sprite' }] }));
  const { game, world } = await startGame(objects);
  const entity = world.find('/o100');
  const hashes = new Set([hashGame(game)]);
  const changes = [
    () => world.transforms.setPosition(entity, -0, 0),
    () => world.transforms.setScale(entity, 1, 2, 1),
    () => Object.assign(world.components.of(entity)[0].data, { flipX: true }),
    () => world.components.setEnabled(world.components.of(entity)[0], false),
    () => world.setParent(entity, world.find('/o3')),
    () => world.destroy(entity),
  ];
  for (const change of changes) {
    const before = takeSnapshot(game).worlds[0].table.pages;
    change();
    expect(takeSnapshot(game).worlds[0].table.pages.filter((page, i) => page !== before[i])).toHaveLength(1);
    hashes.add(hashGame(game));
  }
  expect(hashes.size).toBe(changes.length + 1);
});
