import { expect, test } from 'vitest';
import { scripted, startLua } from '../../testing/lua';
import { startGame } from '../../testing/projects';
import { expectToRewind } from '../../testing/rewinding';
import { toneWav } from '../../testing/sounds';
import { placementOf } from './placement';
import { gainOf, SOUND } from './voices';

const files = { '/a.wav': toneWav(0.3), '/b.wav': toneWav(0.2) };
const music = (name, values = {}) => ({
  id: name,
  type: 'sound',
  sound: `/${name}.wav`,
  music: true,
  looping: true,
  ...values,
});
const levels = (game) =>
  Object.fromEntries(game.resource(SOUND).voices.map((voice) => [voice.path, gainOf(game.resource(SOUND), voice)]));

test('music crosses to other music at an even power, and the old voice then ends', async () => {
  const started = await startLua('function init() timer.delay(1, false, function() sound.play("#b") end) end', {
    components: [music('a', { autoplay: true }), music('b', { crossFade: 0.5 })],
    files,
  });
  const { game, step } = started;
  expect(levels(game)).toEqual({ '/a.wav': 1 });
  step(70);
  const { '/a.wav': a, '/b.wav': b } = levels(game);
  expect([a * a + b * b, b]).toEqual([expect.closeTo(1), expect.closeTo(0.5)]);
  expectToRewind(started, 20);
  expect(levels(game)).toEqual({ '/b.wav': 1 });
});

test.each([
  ['the same music carries on', [music('a', { autoplay: true })], [1], [1]],
  ['other music crosses', [music('b', { autoplay: true })], [1, 2], [2]],
  ['with none, the old fades out', [], [1], []],
])('after a change of scene, %s', async (_, components, during, after) => {
  const { game, step } = await startGame([scripted('a', '/a.lua', [music('a', { autoplay: true })])], {
    ...files,
    '/a.lua': 'function init() scene.change("/next.scene.json", { fade = 0 }) end',
    '/next.scene.json': { format: 1, objects: [{ id: 'music', components }] },
  });
  const ids = () => game.resource(SOUND).voices.map(({ id }) => id);
  step(30);
  expect(ids()).toEqual(during);
  step(35);
  expect(ids()).toEqual(after);
  expect(Object.values(levels(game))).toEqual(after.map(() => 1));
});

test('any sound can be faded in and out', async () => {
  const { game, step, log } = await startLua(
    `function init()
      sound.play("#a", { fade_in = 1 }, function(_, id) print(id == hash("sound_stopped")) end)
      timer.delay(0.5, false, function() sound.stop("#a", { fade_out = 0.5 }) end)
    end`,
    { components: [music('a', { music: false })], files },
  );
  step(30);
  expect([levels(game)['/a.wav'], log]).toEqual([expect.closeTo(Math.SQRT1_2), []]);
  step(15);
  expect([levels(game), log]).toEqual([{}, ['true']]);
});

test('a spatial sound goes by its distance and side from the camera, and stays where its object was deleted', async () => {
  const sound = {
    id: 's',
    type: 'sound',
    sound: '/a.wav',
    autoplay: true,
    spatial: true,
    minDistance: 100,
    maxDistance: 500,
  };
  const { game, world, step } = await startGame(
    [
      { id: 'eye', position: [1000, 0, 0], components: [{ id: 'camera', type: 'camera' }] },
      { id: 'bee', components: [sound] },
    ],
    files,
  );
  const heard = () => placementOf(game, game.resource(SOUND).voices[0]);
  const heardAt = (x, y) => {
    world.transforms.setPosition(world.find('/bee'), x, y);
    step();
    return heard();
  };
  expect(heardAt(1000, 90)).toEqual({ gain: 1, pan: 0 });
  expect(heardAt(3000, 0)).toEqual({ gain: 0, pan: 0.8 });
  expect(heardAt(700, 0)).toEqual({ gain: expect.closeTo(0.25), pan: expect.closeTo(-0.25) });
  world.destroy(world.find('/bee'));
  step();
  expect(heard().gain).toBeCloseTo(0.25);
});
