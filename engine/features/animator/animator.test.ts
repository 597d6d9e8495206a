import { expect, test } from 'vitest';
import { startLua } from '../../testing/lua';
import { createProject, startGame } from '../../testing/projects';
import { eventsBetween, timeIn } from './playback';
import { sample } from './tracks';

const keys = (...rows) => rows.map(([time, value, easing = 'linear']) => ({ time, value, easing }));
const animator = (clip, more = {}) => ({ id: 'animator', type: 'animator', clips: [clip], ...more });

test('keys are eased toward the next, in the order of their times, and hold at either end', () => {
  const track = keys([3, [0, 0]], [1, [0, 10], 'inQuad'], [2, [8, 2], 'hold']);
  expect([0, 1.5, 2.9, 3, 9].map((time) => sample(track, time))).toEqual([
    [0, 10],
    [2, 8],
    [8, 2],
    [0, 0],
    [0, 0],
  ]);
});

test('a ping-pong goes back, and tells of an event at its turn only once', () => {
  const clip = {
    duration: 2,
    playback: 'pingpong',
    events: [
      { time: 2, name: 'far' },
      { time: 0.5, name: 'near' },
    ],
  };
  expect([1, 3, 4.5].map((elapsed) => timeIn(clip, elapsed))).toEqual([1, 1, 0.5]);
  expect(eventsBetween(clip, 0, 4.5)).toEqual(['near', 'far', 'near', 'near']);
});

test('it changes transforms, colours and parts of vectors, on its own object and on others, within their ranges', async () => {
  const tracks = [
    { keys: keys([0, [0, 0]], [1, [100, 50]]) },
    { object: 'lamp', field: 'rotation', keys: keys([0, 0], [1, 180]) },
    { object: 'lamp', component: 'glow', field: 'tint', keys: keys([0, [1, 1, 1, 1], 'outBack'], [1, [1, 0, 0, 0]]) },
    { object: 'lamp', component: 'glow', field: 'size[1]', keys: keys([0, 10], [1, 20]) },
    { object: 'lamp', component: 'glow', field: 'scale[0]', keys: keys([0, 1], [1, 3]) },
  ];
  const { world, step } = await startGame([
    { id: 'lift', position: [0, 0, 7], components: [animator({ tracks })] },
    { id: 'lamp', components: [{ id: 'glow', type: 'sprite', size: [5, 5] }] },
  ]);
  const [glow] = world.components.of(world.find('/lamp'));
  expect(glow.data.size).toEqual([5, 10]);
  step(30);
  const rounded = (values) => values.map((value) => Number(value.toFixed(6)));
  expect(rounded(world.transforms.position(world.find('/lift')))).toEqual([50, 25, 7]);
  expect(rounded(world.transforms.rotation(world.find('/lamp')))).toEqual(rounded([0, 0, Math.SQRT1_2, Math.SQRT1_2]));
  expect([glow.data.tint, rounded(glow.data.size), rounded(glow.pose.scale)]).toEqual([
    [1, 0, 0, 0],
    [5, 15],
    [2, 1, 1],
  ]);
});

test('scripts play clips, hear events and the end, and have their own properties keyed', async () => {
  const clip = {
    name: 'open',
    events: [{ name: 'go' }, { time: 0.5, name: 'creak' }],
    tracks: [{ component: 'script', field: 'power', keys: keys([0, 0], [1, 60]) }],
  };
  const { log, step, problems } = await startLua(
    `go.property("power", 0)
    function init() animator.play("#animator", "open") end
    function on_message(self, id, message) print(math.floor(self.power + 0.5), id, message.id) end`,
    { components: [animator(clip, { autoplay: false })] },
  );
  step(100);
  expect(problems).toEqual([]);
  expect(log.map((line) => line.replace(/hash: |[[\]]/g, ''))).toEqual([
    '1\tanimation_event\tgo',
    '30\tanimation_event\tcreak',
    '60\tanimation_done\topen',
  ]);
});

test('a disabled animator stands still', async () => {
  const { world, step } = await startGame([
    { id: 'a', components: [animator({ tracks: [{ keys: keys([0, [5, 5]]) }] }, { enabled: false })] },
  ]);
  step(5);
  expect(world.transforms.position(world.find('/a'))).toEqual([0, 0, 0]);
});

test('a track with nothing to change is named', () => {
  const tracks = [
    { component: 'sprit', field: 'tint' },
    { component: 'sprite', field: 'imag' },
  ];
  const { index } = createProject([{ id: 'a', components: [{ id: 'sprite', type: 'sprite' }, animator({ tracks })] }]);
  expect(index.problems().map(({ message }) => message)).toEqual([
    expect.stringContaining('a#sprit, which does not exist. Did you mean "sprite"?'),
    expect.stringContaining('"imag" of a, which has no such value'),
  ]);
});

test('a clip that has ended does not end again when it is unpaused', async () => {
  const { log, step } = await startLua('function on_message() print("done") animator.pause("#animator", false) end', {
    components: [animator({ duration: 0.1 })],
  });
  step(20);
  expect(log).toEqual(['done']);
});
