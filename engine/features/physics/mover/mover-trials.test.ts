// Seeded trials of the character mover. `MOVER_SEEDS=500` tries more of them.
import RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { expect, test } from 'vitest';
import { createRandom, nextFloat } from '../../../base/math/random';
import { box, circle, MOVER, object, part, play } from '../../../testing/physics';
import { getVelocity, isGrounded, setVelocity } from '../operations';
import { solverOf } from '../state';

const SEEDS = Array.from({ length: Number(process.env.MOVER_SEEDS ?? 12) }, (_, i) => i + 1);
const tan = (degrees) => Math.tan((degrees * Math.PI) / 180);
const polygon = (...points) => ({ type: 'polygon', points });

/** A random character, step rate and place in the world. `start` puts its lowest point over 0, 0 of the ground. */
function trial(seed) {
  const random = createRandom(seed * 7919);
  const between = (low, high) => low + (high - low) * nextFloat(random);
  const pick = (...options) => options[Math.floor(between(0, options.length))];
  const width = pick(8, 20, between(6, 40));
  const kind = pick('box', 'capsule', 'circle', 'polygon');
  const height = kind === 'circle' ? width : width * between(1.1, 2.5);
  const [x, y] = [width / 2, height / 2];
  const shape = {
    box: box(width, height),
    capsule: { type: 'capsule', radius: x, height },
    circle: circle(x),
    polygon: polygon([-x, -y], [x, -y], [x / 2, y], [-x / 2, y]),
  }[kind];
  const [rate, way] = [pick(30, 60, 60, 144), pick(1, -1)];
  const origin = pick([0, 0], [between(-9000, 9000), between(-9000, 9000)]);
  const evenSpeed = pick(true, false);

  async function start(shapes, mover = {}, lift = 1) {
    const ground = { ...object('ground', origin, part('static', shapes[0], { shapes })), scale: [way, 1, 1] };
    const at = [origin[0], origin[1] + y + lift];
    const hero = object('hero', at, part('kinematic', shape), { ...MOVER, evenSpeed, ...mover });
    const run = await play([ground, hero], { stepsPerSecond: rate, pixelArt: seed % 3 === 0 });
    const { world } = run;
    const entity = run.find('hero');
    return {
      ...run,
      /** Of the middle of its feet, with x counted the way that it goes. */
      feet: () => [(run.at('hero')[0] - origin[0]) * way, run.at('hero')[1] - origin[1] - y],
      isGrounded: () => isGrounded(world, entity),
      go(speed, jump) {
        setVelocity(world, entity, [speed * way, jump ?? getVelocity(world, entity)[1]]);
        run.step();
      },
      /** How far it is inside the ground, as Rapier sees it. */
      depth() {
        const [px, py] = run.at('hero');
        const colliders = solverOf(world).space.colliders.getAll();
        const own = colliders.find((each) => each.parent().isKinematic());
        const gaps = colliders
          .filter((each) => each !== own)
          .map((each) => each.contactShape(own.shape, new RAPIER.Vector2(px, py), 0, 0)?.distance ?? 0);
        return -Math.min(...gaps);
      },
    };
  }
  const speed = () => Math.exp(between(Math.log(15), Math.log(3000)));
  return { between, pick, speed, start, width, height, kind, rate, evenSpeed };
}

const FLAT = box(40_000, 40, { position: [0, -20] });

test.each(SEEDS)('it lands on a slope, up or down, and stays on it: seed %i', async (seed) => {
  const { between, pick, start, width, rate, evenSpeed } = trial(seed);
  const slope = tan(between(-49, 49));
  const hill = polygon([-200, -200 * slope], [9000, 9000 * slope], [9000, -12_000], [-200, -12_000]);
  const hero = await start([hill], {}, width + between(0, 80));
  // Unless its speed is even, it keeps to ground that falls away by its snap distance in a step.
  const speed = between(20, evenSpeed ? 900 : Math.min(900, (7.5 * rate) / Math.abs(slope)));
  for (const jump of [undefined, pick(100, 200, between(20, 500))]) {
    hero.go(speed, jump);
    let steps = 0;
    for (; steps < 4 * rate && !hero.isGrounded(); steps++) hero.go(speed);
    for (let i = 0; i < 10; i++) {
      expect(hero.isGrounded(), `after ${steps} + ${i} steps`).toBe(true);
      const [x, y] = hero.feet();
      hero.go(speed);
      const covered = Math.hypot(hero.feet()[0] - x, hero.feet()[1] - y);
      if (evenSpeed) expect(Math.abs(covered - speed / rate)).toBeLessThan(0.02);
    }
  }
});

test.each(SEEDS)('it climbs the slopes that maxSlope allows and no others, at any speed: seed %i', async (seed) => {
  const { between, pick, speed: anySpeed, start, width, rate } = trial(seed);
  const maxSlope = between(15, 65);
  const isAllowed = pick(true, false);
  const angle = isAllowed ? between(5, maxSlope) : between(maxSlope + 1, 89);
  const [foot, high] = [width + 5, isAllowed ? 30 * tan(angle) : 400];
  const top = foot + high / tan(angle);
  const shapes = [
    FLAT,
    polygon([foot, 0], [top, high], [top, 0]),
    box(9000, high, { position: [top + 4500, high / 2] }),
  ];
  const hero = await start(shapes, { maxSlope });
  const speed = anySpeed();
  for (let i = 0; i < 5; i++) hero.go(0);
  const steps = Math.ceil(((isAllowed ? 8 * (top + width) : 2 * foot) * rate) / speed) + 30;
  for (let i = 0; i < steps && hero.feet()[0] < top + width; i++) {
    hero.go(speed);
    expect(hero.isGrounded(), `at ${hero.feet()}`).toBe(true);
  }
  expect(hero.feet()[1]).toBeCloseTo((isAllowed ? high : 0) + 0.5, 0);
  if (isAllowed) return;
  // Nor does jumping at a steep slope take it higher than the jump, or hold it there.
  hero.go(speed, 200);
  for (let i = 0; i < 3 * rate && !hero.isGrounded(); i++) {
    hero.go(speed);
    expect(hero.feet()[1]).toBeLessThan(22);
  }
  expect(hero.isGrounded()).toBe(true);
});

test.each(SEEDS)('it climbs the stairs that stepHeight allows and no others, at any speed: seed %i', async (seed) => {
  const { between, pick, speed: anySpeed, start, width, kind, rate } = trial(seed);
  const stepHeight = between(2, 14);
  const isAllowed = pick(true, false);
  // A round foot rolls over an edge that it meets at less than maxSlope, which is 50 degrees.
  const rolled = kind === 'capsule' || kind === 'circle' ? (width / 2) * 0.36 : 0;
  const rise = isAllowed ? pick(stepHeight, between(1, stepHeight)) : Math.max(stepHeight, rolled) + between(1, 6);
  const [tread, bevel] = [between(0.6, 2) * width + 4, pick(0, 0, rise / 3)];
  const stairs = [0, 1, 2].map((i) => {
    const [x, y] = [width + i * (tread + bevel), i * rise];
    return polygon([x, y], [9000, y], [9000, y + rise], [x + bevel, y + rise]);
  });
  const hero = await start([FLAT, ...stairs], { stepHeight, snapDistance: 14 });
  const [speed, end] = [anySpeed(), 2 * width + 3 * (tread + bevel)];
  for (let i = 0; i < 5; i++) hero.go(0);
  const steps = Math.ceil(((isAllowed ? 2 * end : width) * rate) / speed) + 5;
  for (let i = 0; i < steps && hero.feet()[0] < end; i++) {
    hero.go(speed);
    expect(hero.isGrounded(), `going up, at ${hero.feet()}`).toBe(true);
  }
  expect(hero.feet()[1]).toBeCloseTo((isAllowed ? 3 * rise : 0) + 0.5, 0);
  while (hero.feet()[0] > 0) {
    hero.go(-Math.min(speed, 2 * rate));
    expect(hero.isGrounded(), `going down, at ${hero.feet()}`).toBe(true);
  }
});

test.each(SEEDS)('it comes to rest between two steep faces, and can jump out: seed %i', async (seed) => {
  const { between, pick, start, width, rate } = trial(seed);
  const sides = [-1, 1].map((side) => {
    const x = (side * 1500) / tan(between(52, 86));
    return polygon([0, -400], [x, 1100], [x + side * 10, -400]);
  });
  const hero = await start(sides, {}, 100);
  const speed = pick(0, between(-300, 300));
  for (let i = 0; i < 3 * rate; i++) hero.go(speed);
  const [, rest] = hero.feet();
  for (let i = 0; i < 20; i++) {
    hero.go(speed);
    expect({ grounded: hero.isGrounded(), width }).toEqual({ grounded: true, width });
  }
  expect(Math.abs(hero.feet()[1] - rest)).toBeLessThan(1);
  hero.go(0, 300);
  for (let i = 0; i < 0.3 * rate; i++) hero.go(0);
  expect(hero.feet()[1] - rest).toBeGreaterThan(40);
});

test.each(SEEDS)('in a cluttered room it never tunnels, sinks in or sticks: seed %i', async (seed) => {
  const { between, pick, speed: anySpeed, start, rate } = trial(seed);
  const walls = [-1, 1].flatMap((side) => [
    box(1, 700, { position: [side * 300, 200] }),
    box(700, 1, { position: [0, 200 + side * 300] }),
  ]);
  const clutter = Array.from({ length: 14 }, () => {
    const position = [pick(-1, 1) * between(90, 300), between(-100, 300)];
    const shape = pick(
      box(between(1, 90), between(1, 40)),
      circle(between(2, 45)),
      polygon([-40, -20], [40, -20], [between(-30, 30), 35]),
    );
    return { ...shape, position, rotation: pick(0, between(0, 360)) };
  });
  const mover = { stepHeight: pick(0, 6), maxSlope: pick(50, between(20, 70)), snapDistance: pick(8, 8, 0) };
  const hero = await start([...walls, ...clutter], mover);
  for (let burst = 0; burst < 12; burst++) {
    const speed = pick(-1, 1) * anySpeed() * pick(1, 1, 20);
    for (let i = 0; i < 12; i++) {
      hero.go(speed, i === 0 ? pick(undefined, 400, between(-30_000, 30_000)) : undefined);
      const [x, y] = hero.feet();
      expect(Math.max(Math.abs(x), Math.abs(y - 200)), `at ${x}, ${y}`).toBeLessThan(300);
      expect(hero.depth(), `at ${x}, ${y}`).toBeLessThan(0.1);
    }
  }
  for (let i = 0; i < 8 * rate && !hero.isGrounded(); i++) hero.go(0);
  expect(hero.isGrounded(), `at ${hero.feet()}`).toBe(true);
});
