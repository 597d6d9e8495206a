import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createProject, startGame } from '../../testing/projects';
import { getDesc, play, restart, stop } from './control';
import {
  createDesc,
  EMITTER_FIELDS,
  getParticleCount,
  overLifetimeV2,
  overLifetimeV4,
  rangeFloat,
  sizeFromSpriteHeight,
} from './descriptor';
import { effectTime, liveCount } from './effect';
import { PRESET_NAMES, preset } from './presets';
import { previewEffects, seekEffect } from './preview';
import { emitterSeed, sampleEmitter } from './sampler';
import { particleFxType } from './schema';
import { tryValidate, validationError } from './validation';

const FILE = '/fx.particles.json';
const STILL = { speed: [0, 0], lifetime: [1, 1] };

async function start(emitters, overrides = {}) {
  const objects = [{ id: 'fx', components: [{ id: 'fx', file: FILE, ...overrides }] }];
  const run = await startGame(objects, { [FILE]: { format: 1, emitters } });
  return { ...run, effect: run.world.components.all(particleFxType)[0] };
}

test('there are 13 presets, each valid and fresh', () => {
  expect(PRESET_NAMES.map((name) => validationError(preset(name)))).toEqual(Array(13).fill(''));
  preset('smoke').lifetime[0] = 99;
  expect(preset('smoke').lifetime[0]).toBeLessThan(99);
});

test.each([0, 1e-7, 0.06, 0.07, 3])('the closed form agrees with numeric integration at friction %f', (friction) => {
  const desc = createDesc({
    emission: { burst: 1 },
    lifetime: [2, 2],
    direction: [3, 4],
    directionSpreadDegrees: 0,
    speed: [500, 500],
    gravity: [40, -980],
    friction,
  });
  const [particle] = sampleEmitter(desc, 1, 1.5);
  [300, 400].forEach((start, axis) => {
    let [p, v] = [0, start];
    for (let i = 0; i < 15000; i++) {
      const middle = v + (desc.gravity[axis] - friction * v) * 0.5e-4;
      p += middle * 1e-4;
      v += (desc.gravity[axis] - friction * middle) * 1e-4;
    }
    expect(particle.position[axis]).toBeCloseTo(p, 3);
    expect(particle.velocity[axis]).toBeCloseTo(v, 3);
  });
});

test('life n of slot i is born at (n * slots + i) / rate, and ten hours take the same few slots', () => {
  expect(getParticleCount(createDesc({ emission: { rate: 100 }, lifetime: [1, 1.1] }))).toBe(110);
  const lives = (values, time) =>
    sampleEmitter(createDesc({ ...STILL, emission: { rate: 2 }, ...values }), 1, time).map(({ slot, life, age }) => [
      slot,
      life,
      age,
    ]);
  expect(lives({}, 0.25)).toEqual([[0, 0, 0.25]]);
  expect(lives({}, 1.25)).toEqual([
    [1, 0, 0.75],
    [0, 1, 0.25],
  ]);
  expect(lives({ prewarm: true }, 0.25)).toEqual(lives({}, 1.25));
  expect(lives({}, 36000.25)).toEqual([
    [1, 35999, 0.75],
    [0, 36000, 0.25],
  ]);
  expect(lives({ startDelay: 1 }, 0.9)).toEqual([]);
  expect(lives({ startDelay: 1, duration: 1 }, 2.25)).toEqual([[1, 0, 0.75]]);
});

test('ramps interpolate between stops, and fades multiply alpha', () => {
  const desc = createDesc({
    ...STILL,
    emission: { burst: 1 },
    fadeOutSeconds: 0.5,
    colorOverLifetime: [
      { at: 0, value: [1, 0, 0] },
      { at: 0.5, value: [0, 1, 0, 1] },
      { at: 1, value: [0, 0, 1, 0.2] },
    ],
    sizeOverLifetime: sizeFromSpriteHeight({ width: 64, height: 32 }, 20, 60),
  });
  const [{ color, size }] = sampleEmitter(desc, 1, 0.75);
  expect(color).toEqual([0, 0.5, 0.5, 0.3].map((part) => expect.closeTo(part)));
  expect(size).toEqual([100, 50]);
});

test.each([
  [{ emission: { burst: 8 }, prewarm: true }, /^prewarm .*Turn prewarm off/],
  [{ autoDisableWhenFinished: true }, /^autoDisableWhenFinished/],
  [{ speed: [5, 2] }, /^speed is reversed/],
  [{ lifetime: [0, 1] }, /^lifetime/],
  [{ emission: { rate: 0 } }, /^emission/],
  [{ emission: { burst: 200001 } }, /^emission .*200000/],
  [
    {
      sizeOverLifetime: [
        [-1, 1],
        [1, 1],
      ],
    },
    /^sizeOverLifetime/,
  ],
  [{ friction: Number.NaN }, /^friction/],
  [{ friction: -1 }, /^friction/],
  [{ emission: { burst: 0 } }, /^emission/],
  [{ spawnPositionRadius: -1 }, /^spawnPositionRadius/],
  [{ spawnRectSize: [-1, 0] }, /^spawnRectSize/],
  [{ fadeInSeconds: -1 }, /^fadeInSeconds/],
  [{ fadeOutSeconds: -1 }, /^fadeOutSeconds/],
  [{ emission: { burst: 8 }, repeatSeconds: 1 }, /^repeatSeconds must be at least 1.5/],
  [{ emission: { burst: 8 }, repeatSeconds: 2, autoDisableWhenFinished: true }, /^autoDisableWhenFinished/],
])('%j is refused by name', (desc, message) => expect(validationError(desc)).toMatch(message));

test('a file names the field and its quick fix', () => {
  const { index } = createProject([], {
    [FILE]: { format: 1, emitters: [{ emission: { burst: 32 } }, { emission: { burst: 32 }, prewarm: true }] },
  });
  const field = 'emitters[1].prewarm';
  expect(index.problemsOfFile(FILE)).toMatchObject([{ field, quickFix: { set: [{ field, value: false }] } }]);
});

test('tryValidate never throws, and what it accepts samples to finite values', () => {
  const number = fc.oneof(fc.double(), fc.integer({ min: 0, max: 40 }));
  const pair = fc.tuple(number, number);
  const value = fc.oneof(
    number,
    pair,
    fc.array(pair),
    fc.boolean(),
    fc.record({ rate: number }),
    fc.anything({ withBigInt: true }),
  );
  const changes = fc.dictionary(fc.constantFrom(...Object.keys(EMITTER_FIELDS)), value, { maxKeys: 2 });
  let sampled = 0;
  fc.assert(
    fc.property(
      fc.constantFrom(...PRESET_NAMES),
      changes,
      fc.anything(),
      fc.constantFrom(0, 0.2, 36000),
      (name, change, junk, time) => {
        tryValidate(junk);
        const desc = { ...preset(name), ...change };
        if (!tryValidate(desc).ok) return;
        const particles = sampleEmitter(createDesc(desc), 7, time, {
          stride: Math.ceil(getParticleCount(createDesc(desc)) / 5),
        });
        sampled += particles.length;
        expect(particles.flatMap((particle) => Object.values(particle).flat()).every(Number.isFinite)).toBe(true);
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
  expect(sampled).toBeGreaterThan(500);
});

test('a bare component is inert until played, and a burst disables it after its longest lifetime', async () => {
  const { world, effect, step } = await start([]);
  step(5);
  expect([liveCount(world, effect), getDesc(effect)]).toEqual([0, undefined]);
  expect(() => play(world, effect, { ...preset('smoke'), emission: { burst: 4 } })).toThrow(/prewarm/);
  play(world, effect, { emission: { burst: 32 }, lifetime: [0.2, 0.5], autoDisableWhenFinished: true });
  const { seed } = effect.state;
  getDesc(effect).emission.burst = 1;
  expect(liveCount(world, effect)).toBe(32);
  step(29);
  expect(effect.enabled).toBe(true);
  step();
  expect(effect.enabled).toBe(false);
  restart(world, effect);
  expect([liveCount(world, effect), effect.state.seed === seed]).toEqual([32, false]);
  stop(world, effect);
  expect(liveCount(world, effect)).toBe(0);
});

test('world-space particles stay where they were born, spread along the path within a step', async () => {
  const { world, effect, step } = await start([{ ...STILL, emission: { rate: 120 }, simulationSpace: 'world' }, {}]);
  for (const x of [10, 20]) {
    world.addSystem('update', { name: 'move', run: () => world.transforms.setPosition(effect.entity, x, 0) });
    step();
  }
  const particles = sampleEmitter(effect.data.emitters[0], 1, effectTime(world, effect), effect.state.births[0]);
  expect(particles.map(({ position }) => position[0])).toEqual([0, 5, 10, 15, 20].map((x) => expect.closeTo(x)));
  expect(effect.state.births[1]).toBeUndefined();
});

test('a preview plays, loops, seeks backwards, and keeps its clock through an edit', async () => {
  const { world, effect, step } = await start([{ ...STILL, emission: { burst: 5 }, autoDisableWhenFinished: true }], {
    autoplay: false,
  });
  expect(liveCount(world, effect)).toBe(0);
  previewEffects(world);
  step(90);
  expect([liveCount(world, effect), effectTime(world, effect)]).toEqual([5, expect.closeTo(0.1)]);
  seekEffect(world, effect, 1.2);
  expect(liveCount(world, effect)).toBe(0);
  seekEffect(world, effect, 0.5);
  world.components.remove(effect);
  expect(effectTime(world, world.components.add(effect.entity, particleFxType, effect.data, 'fx'))).toBeCloseTo(0.5);
});

test('a repeating burst fires in a new pattern each time, from where its emitter then is', async () => {
  const { world, effect, step } = await start([
    { ...STILL, emission: { burst: 3 }, repeatSeconds: 2, spawnPositionRadius: 10, simulationSpace: 'world' },
  ]);
  const [desc] = effect.data.emitters;
  const at = (time) => sampleEmitter(desc, 1, time);
  expect([at(0.5).length, at(1.5).length, at(36000.5).length]).toEqual([3, 0, 3]);
  expect(at(2.25)[0]).toMatchObject({ life: 1, age: 0.25 });
  expect(at(2.25)[0].position).not.toEqual(at(0.25)[0].position);
  world.transforms.setPosition(effect.entity, 500, 0);
  step(135);
  const placed = sampleEmitter(desc, 1, 2.25, effect.state.births[0]);
  expect(placed.map(({ position }) => Math.abs(position[0] - 500) <= 10)).toEqual([true, true, true]);
});

test('particles fill the spawn area, and set off within the spread', () => {
  const sample = (values) => sampleEmitter(createDesc({ emission: { burst: 2000 }, ...values }), 1, 0);
  const extremes = (numbers) => [Math.min(...numbers), Math.max(...numbers)].map(Math.round);
  const inRect = sample({ spawnOffset: [100, -50], spawnRectSize: [40, 10] });
  expect([0, 1].flatMap((axis) => extremes(inRect.map(({ position }) => position[axis])))).toEqual([80, 120, -55, -45]);
  const radii = sample({ spawnPositionRadius: 20 }).map(({ position }) => Math.hypot(...position));
  expect(extremes(radii)[1]).toBe(20);
  expect(radii.filter((radius) => radius < 10).length / 2000).toBeCloseTo(0.25, 1);
  const fan = sample({ direction: [5, 5], directionSpreadDegrees: 60, speed: rangeFloat(200, 300) });
  expect(extremes(fan.map(({ velocity: [x, y] }) => (Math.atan2(y, x) * 180) / Math.PI))).toEqual([15, 75]);
  expect(extremes(fan.map(({ velocity }) => Math.hypot(...velocity)))).toEqual([200, 300]);
});

test('a particle spins or faces its way, and follows its helpers and fade-in', () => {
  const values = {
    emission: { burst: 1 },
    lifetime: [2, 2],
    direction: [1, 0],
    directionSpreadDegrees: 0,
    speed: [100, 100],
    gravity: [0, -100],
    initialRotationDegrees: [30, 30],
    angularVelocityDegrees: [60, 60],
    fadeInSeconds: 2,
    sizeOverLifetime: overLifetimeV2([20, 6], [4, 2]),
    colorOverLifetime: overLifetimeV4([1, 1, 1, 0.8], [1, 1, 1, 0]),
  };
  const [spinning] = sampleEmitter(createDesc(values), 1, 1);
  expect([spinning.rotation, spinning.size, spinning.color[3]]).toEqual([expect.closeTo(Math.PI / 2), [12, 4], 0.2]);
  const [facing] = sampleEmitter(createDesc({ ...values, faceDirection: true }), 1, 1);
  expect(facing.rotation).toBeCloseTo((-15 * Math.PI) / 180);
});

test('sampling repeats exactly, and the seed and its salt each change the pattern', () => {
  const pattern = (seed, seedSalt) => {
    const desc = createDesc({ seedSalt });
    return sampleEmitter(desc, emitterSeed(seed, desc, 0), 1);
  };
  expect(pattern(1, 0)).toEqual(pattern(1, 0));
  expect(pattern(1, 0)).not.toEqual(pattern(2, 0));
  expect(pattern(1, 0)).not.toEqual(pattern(1, 1));
});
