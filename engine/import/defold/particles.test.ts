import { expect, test } from 'vitest';
import { importDefold } from '../../testing/defold';
import { DEFOLD_SAMPLE } from '../../testing/defold-sample';
import { instance, linked } from '../../testing/defold-text';
import type { Files } from '../../testing/projects';

/** Its points are evenly spaced, and flat at each. */
const curve = (key: string, ...values: number[]) =>
  `properties { key: EMITTER_KEY_${key} ${values.map((y, i) => `points { x: ${i / Math.max(1, values.length - 1)} y: ${y} }`).join(' ')} }`;

async function importEmitter(text: string, files: Files = {}) {
  const { json, notes } = await importDefold(instance('go', linked('fx', '/a.particlefx')), {
    '/a.particlefx': `emitters { duration: 1 max_particle_count: 10 ${curve('PARTICLE_LIFE_TIME', 2)} ${text} }`,
    ...files,
  });
  return { emitter: json('/a.particles.json').emitters[0], note: notes.join() };
}

test.each([
  [10_000, 300],
  [10, 150],
])('at the rate %d, a value is its mean over the time in which particles are born', async (rate, speed) => {
  const { emitter } = await importEmitter(curve('SPAWN_RATE', rate) + curve('PARTICLE_SPEED', 300, 0));
  expect(emitter.speed).toEqual([speed, speed]);
});

test.each([
  [false, 30],
  [true, 50],
])('with stretch_with_velocity %s, a stretched particle is %d high', async (flag, height) => {
  const curves = curve('PARTICLE_SIZE', 10) + curve('PARTICLE_SPEED', 240) + curve('PARTICLE_STRETCH_FACTOR_Y', 2);
  const { emitter, note } = await importEmitter(`${curves} stretch_with_velocity: ${flag}`);
  expect(emitter.sizeOverLifetime[0]).toEqual([10, height]);
  expect(note.includes('stretch with velocity')).toBe(flag);
});

test('a stretch with velocity is gone when a particle has come to rest', async () => {
  const curves = curve('PARTICLE_SIZE', 10) + curve('PARTICLE_SPEED', 240) + curve('PARTICLE_STRETCH_FACTOR_Y', 2);
  const brake =
    'modifiers { type: MODIFIER_TYPE_ACCELERATION properties { key: MODIFIER_KEY_MAGNITUDE points { y: -120 } } }';
  const { emitter } = await importEmitter(`type: EMITTER_TYPE_BOX ${curves} ${brake} stretch_with_velocity: true`);
  expect(emitter.sizeOverLifetime.map(([, height]) => height)).toEqual([50, 10]);
});

test('the report says when a looping emitter has been slowed to keep within its most particles', async () => {
  const noteAt = async (rate: number) =>
    (await importEmitter(`mode: PLAY_MODE_LOOP ${curve('SPAWN_RATE', rate)}`)).note;
  expect(await noteAt(50)).toContain('not in waves');
  expect(await noteAt(5)).not.toContain('not in waves');
});

test.each([
  ['an animation', 'end_tile: 2', 8],
  ['one frame', 'end_tile: 1', 30],
  ['an animation that does not play', 'end_tile: 2 playback: PLAYBACK_NONE', 30],
])("the size mode Auto gives the picture's size only to what is animated: %s", async (_, animation, side) => {
  const { emitter } = await importEmitter(
    `tile_source: "/a.tilesource" animation: "a" size_mode: SIZE_MODE_AUTO ${curve('PARTICLE_SIZE', 30)}`,
    {
      '/a.tilesource': `image: "/tiles.png" tile_width: 8 tile_height: 8 animations { id: "a" start_tile: 1 ${animation} }`,
      '/tiles.png': DEFOLD_SAMPLE['/tiles.png'],
    },
  );
  expect(emitter.sizeOverLifetime[0]).toEqual([side, side]);
});
