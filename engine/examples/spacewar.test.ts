import { expect, test } from 'vitest';
import { headingOf } from '../base/math/affine';
import { getVelocity, setVelocity } from '../features/physics/operations';
import { exampleFiles } from '../testing/examples';
import { MAIN, startGame } from '../testing/projects';
import { hashGame } from '../world/hash';
import { eventsByFrame } from '../world/run';
import { restoreSnapshot, takeSnapshot } from '../world/snapshot';

const FILES = exampleFiles('spacewar');
const REPLAY = JSON.parse(String(FILES['/replays/curve.replay.json']));

/** `edits` are values for components, by an address like `red#pilot`. */
async function start(edits = {}, seed = 1) {
  const scene = JSON.parse(String(FILES[MAIN]));
  for (const { id, components = [] } of scene.objects)
    for (const component of components) Object.assign(component, edits[`${id}#${component.id}`]);
  const started = await startGame([], { ...FILES, [MAIN]: scene }, seed);
  const { game, world, step } = started;
  const entity = (id) => (typeof id === 'number' ? id : world.find(`/${id}`));
  const part = (id, component) => world.components.byId(entity(id), component);
  return {
    ...started,
    part,
    at: (id) => world.transforms.worldPosition(entity(id)).slice(0, 2),
    heading: (id) => headingOf(world.transforms.worldMatrix(entity(id))),
    /** In pixels a step. */
    velocity: (id) => getVelocity(world, entity(id)).map((speed) => speed / 60),
    place(id, [x, y], [vx, vy] = [0, 0]) {
      world.transforms.setWorldPosition(entity(id), x, y);
      setVelocity(world, entity(id), [vx * 60, vy * 60]);
    },
    shots: (group = 'blue_shot') =>
      world.childrenOf(entity('shots')).filter((shot) => part(shot, 'body').data.group === group),
    /** Holds keys for some steps. They come up before the next step. */
    hold(keys, steps = 1) {
      game.step([...this.held.map((up) => ({ up })), ...keys.map((down) => ({ down }))]);
      this.held = keys;
      step(steps - 1);
    },
    held: [],
    until(isDone, limit) {
      for (let i = 0; i < limit && !isDone(); i++) step();
      expect(isDone()).toBe(true);
    },
    score: () => ['blue_score', 'red_score'].map((id) => Number(part(id, 'points').data.text)),
    title: () => part('banner', 'title').data.text,
  };
}

const PEACE = { 'red#pilot': { enabled: false } };
/** With no pull, blue coasts straight down from -220, 0 at 2.5 pixels a step, facing that way. */
const FREE_FLIGHT = { ...PEACE, 'pulsar#well': { enabled: false } };
const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));

test('Left and Right turn 5 degrees a step, and each control shows its frame', async () => {
  const play = await start(FREE_FLIGHT);
  const seen = [];
  for (const [keys, steps] of [
    [['ArrowLeft'], 12],
    [['ArrowRight'], 3],
    [[], 2],
    [['ArrowLeft', 'ArrowUp'], 1],
  ]) {
    play.hold(keys, steps);
    seen.push([Math.round(play.heading('blue')), play.part('blue', 'sprite').data.animation]);
  }
  expect(seen).toEqual([
    [-30, 'left'],
    [-45, 'right'],
    [-45, 'idle'],
    [-40, 'thrust'],
  ]);
});

test('Up adds 0.05 pixels a step along the heading', async () => {
  const play = await start(FREE_FLIGHT);
  play.hold(['ArrowLeft'], 18);
  play.hold(['ArrowUp'], 20);
  expect(play.velocity('blue')).toEqual(near([1, -2.5]));
  // 0.05 times the sum of 1 to 20 is 10.5.
  expect(play.at('blue')).toEqual(near([-209.5, -95], 2));
});

test("a shot starts 16 pixels ahead, and adds the ship's speed but not its direction", async () => {
  const play = await start(FREE_FLIGHT);
  play.hold(['ArrowLeft'], 18);
  play.place('blue', [-400, 100], [-3, 4]);
  play.hold(['Space']);
  const [shot] = play.shots();
  expect(play.velocity(shot)).toEqual(near([2 + 5, 0]));
  expect(play.at(shot)).toEqual(near([-400 + 16 + 7, 100]));
});

test('a press fires once however long it is held, and the gun needs 20 steps', async () => {
  const play = await start(FREE_FLIGHT);
  const counts = [60, 19, 20].map((steps) => {
    play.hold(['Space'], steps - 1);
    play.hold([]);
    return play.shots().length;
  });
  // The third press came 19 steps after the second.
  expect(counts).toEqual([1, 2, 2]);

  const other = await start(FREE_FLIGHT);
  other.hold(['Space'], 19);
  other.hold([]);
  other.hold(['Space']);
  expect(other.shots()).toHaveLength(2);
});

test('a ship wraps once it is a quarter of its 80 pixels past an edge', async () => {
  const play = await start(FREE_FLIGHT);
  play.place('blue', [655, -377], [4, -2]);
  play.step();
  expect(play.at('blue')).toEqual(near([659, -379]));
  play.step();
  expect(play.at('blue')).toEqual(near([663 - 1320, -381 + 760]));
});

test('the pull is 22,500 over the distance', async () => {
  const play = await start(PEACE);
  play.place('blue', [-125, 0]);
  play.place('red', [0, 250]);
  play.step();
  expect([...play.velocity('blue'), ...play.velocity('red')]).toEqual(near([0.05, 0, 0, -0.025], 5));
});

test('left alone, both ships hold their orbits for 10,000 steps', async () => {
  const play = await start();
  let [drift, laps] = [0, 0];
  for (let i = 0; i < 10_000; i++) {
    const [, before] = play.at('red');
    play.step();
    if (before < 0 && play.at('red')[1] >= 0) laps++;
    for (const id of ['blue', 'red']) drift = Math.max(drift, Math.abs(Math.hypot(...play.at(id)) - 220));
  }
  expect(drift).toBeLessThan(2);
  // 25,000 pixels, round a circle of 1,382.
  expect([laps, play.problems]).toEqual([18, []]);
});

test('in the replay, a shot curves round the pulsar and hits, and a second one scores', async () => {
  const play = await start({}, REPLAY.seed);
  const events = eventsByFrame(REPLAY);
  const advance = () => play.game.step(events.get(play.game.state.frame + 1));
  const path = [];
  while (play.part('red', 'shield').enabled && play.game.state.frame < 200) {
    advance();
    path.push(...play.shots().map(play.at));
  }
  const [shot] = play.shots();
  const [red, [from, next]] = [play.at('red'), path];
  const angle = ([x, y], [toX, toY]) => Math.atan2(toY - y, toX - x);
  const aim = angle(from, next);
  const asideOfAim = ([x, y]) => (y - from[1]) * Math.cos(aim) - (x - from[0]) * Math.sin(aim);
  expect(Math.abs(Math.sin(angle(path.at(-4), path.at(-3)) - aim)), 'a bend of 25 degrees').toBeGreaterThan(0.42);
  expect(Math.abs(asideOfAim(red)), 'what a straight shot misses by').toBeGreaterThan(80);
  expect(Math.sign(asideOfAim(red)), 'toward the pulsar').toBe(Math.sign(asideOfAim([0, 0])));
  expect(Math.hypot(path.at(-1)[0] - red[0], path.at(-1)[1] - red[1])).toBeLessThan(22 + 5 + 1);
  expect([play.part('red', 'shield').enabled, play.part(shot, 'sprite').enabled]).toEqual([false, false]);

  for (let i = 0; i < 20; i++) advance();
  expect(play.part(shot, 'trail').enabled, 'the trail outlives the shot').toBe(true);
  while (play.game.state.frame < 300) advance();
  expect([play.world.isAlive(shot), play.score(), play.problems]).toEqual([false, [1, 0], []]);
});

test('a snapshot in the middle of a fight resumes to the uninterrupted hash', async () => {
  const events = eventsByFrame(REPLAY);
  const runTo = ({ game }, frame) => {
    while (game.state.frame < frame) game.step(events.get(game.state.frame + 1));
    return hashGame(game);
  };
  const [whole, first, second] = [await start(), await start(), await start()];
  const expected = runTo(whole, 500);
  expect(runTo(first, 70)).not.toBe(expected);
  expect(first.shots()).toHaveLength(1);
  const snapshot = takeSnapshot(first.game);
  runTo(first, 260);
  for (const play of [first, second]) {
    restoreSnapshot(play.game, snapshot);
    expect(runTo(play, 500)).toBe(expected);
  }
});

test('the opponent beats a pilot who does nothing, and Enter starts again', async () => {
  const play = await start({ 'match#script': { points_to_win: 2 } });
  play.hold(['ArrowLeft']);
  play.hold([]);
  play.until(() => play.title() === 'DEFEAT', 5000);
  expect([play.score(), play.part('blue', 'sprite').enabled]).toEqual([[0, 2], false]);
  play.hold(['Enter']);
  expect([play.score(), play.title(), play.part('blue', 'sprite').enabled]).toEqual([[0, 0], 'ROUND 1', true]);
  expect(play.at('blue')).toEqual(near([-220, -2.5], 1));
  expect(play.problems).toEqual([]);
});

test.each([
  ['crashes with no pilot', PEACE, 'VICTORY'],
  ['is saved by the opponent', {}, 'ROUND 1'],
])('a ship that falls toward the pulsar %s', async (_, edits, title) => {
  const play = await start({ ...edits, 'match#script': { points_to_win: 1 } });
  play.hold(['ArrowLeft']);
  play.place('red', [300, 0]);
  play.step(240);
  expect([play.title(), play.problems]).toEqual([title, []]);
});

test('ships that collide make a draw', async () => {
  const play = await start(PEACE);
  play.hold(['ArrowLeft']);
  play.place('red', [-220, -70]);
  play.until(() => play.title() === 'DRAW', 30);
  expect(play.score()).toEqual([0, 0]);
});
