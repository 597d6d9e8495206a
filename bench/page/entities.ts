import { addComponent, addEntity, createWorld, query } from 'bitecs';
import { World } from 'miniplex';
import { gameOf, many } from '../games';
import { check, interleave, timed } from '../measure';

const COUNT = 100_000;
/** Five seconds of play first, so that every side is compiled. */
const ROUNDS = { warmUps: 300, rounds: 61 };

const MOVER = `
import { addStartupSystem, defineColumn, defineComponent, defineSystem, Query, Transform } from 'diorama';
export const Mover = defineComponent('Mover', { vx: 0.5, vy: 0.25 });`;

const VELOCITY = `${MOVER}
const Velocity = defineColumn('velocity', 2);
addStartupSystem(defineSystem([Query(Mover).columns(), Velocity], ({ slots }, velocity) => {
  for (const slot of slots) velocity.set([0.5, 0.25], slot * 2);
}));`;

const COLUMNS = `${VELOCITY}
export const move = defineSystem([Query(Mover).columns(), Velocity], (movers, velocity) => movers.moveBy(velocity));`;

const OWN_LOOP = `${VELOCITY}
export const move = defineSystem([Query(Mover).columns(), Velocity], ({ slots, positions }, velocity) => {
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i];
    positions[slot * 3] += velocity[slot * 2];
    positions[slot * 3 + 1] += velocity[slot * 2 + 1];
  }
});`;

const ROWS = `${MOVER}
export const move = defineSystem([Query(Transform, Mover)], (movers) => {
  for (const [, { position }, mover] of movers) {
    position.x += mover.vx;
    position.y += mover.vy;
  }
});`;

const FOR_EACH = `${MOVER}
export const move = defineSystem([Query(Transform, Mover)], (movers) => {
  movers.forEach((_, { position }, mover) => {
    position.x += mover.vx;
    position.y += mover.vy;
  });
});`;

interface Side {
  /** Returns the time of one pass. */
  pass(): number;
  lastX(): number;
}

/** The pass is the system's time within a real step, as the profiler sees it. */
async function diorama(source: string): Promise<Side & { step(): number }> {
  const objects = many(COUNT, (i) => ({ id: `o${i}`, components: [{ id: 'mover', type: 'Mover' }] }));
  const { game, world } = await gameOf(objects, { '/mover.ts': source });
  let [inSystems, inStep] = [0, 0];
  game.measure = (name, work): void => {
    if (name === 'TypeScript update') inSystems += timed(work);
    else work();
  };
  return {
    pass(): number {
      inSystems = 0;
      inStep = timed(() => game.step());
      return inSystems;
    },
    step: () => inStep,
    lastX: () => world.transforms.worldPosition(world.find(`/o${COUNT - 1}`))[0],
  };
}

const filled = (value: number): Float64Array => new Float64Array(COUNT + 1).fill(value);

function rawLoop(): Side {
  const [x, y, vx, vy] = [0, 0, 0.5, 0.25].map(filled);
  const move = (): void => {
    for (let i = 0; i < COUNT; i++) {
      x[i] += vx[i];
      y[i] += vy[i];
    }
  };
  return { pass: () => timed(move), lastX: () => x[COUNT - 1] };
}

function bitecs(): Side {
  const world = createWorld();
  const Position = { x: filled(0), y: filled(0) };
  const Velocity = { x: filled(0.5), y: filled(0.25) };
  for (const entity of many(COUNT, () => addEntity(world)))
    for (const type of [Position, Velocity]) addComponent(world, entity, type);
  const move = (): void => {
    for (const entity of query(world, [Position, Velocity])) {
      Position.x[entity] += Velocity.x[entity];
      Position.y[entity] += Velocity.y[entity];
    }
  };
  return { pass: () => timed(move), lastX: () => Position.x[COUNT - 1] };
}

function miniplex(): Side {
  const world = new World<Record<'position' | 'velocity', { x: number; y: number }>>();
  const all = many(COUNT, () => world.add({ position: { x: 0, y: 0 }, velocity: { x: 0.5, y: 0.25 } }));
  const movers = world.with('position', 'velocity');
  const move = (): void => {
    for (const { position, velocity } of movers) {
      position.x += velocity.x;
      position.y += velocity.y;
    }
  };
  return { pass: () => timed(move), lastX: () => all[COUNT - 1].position.x };
}

/** Medians in milliseconds, by side. */
export async function entities(): Promise<Record<string, number>> {
  const [columns, ownLoop] = [await diorama(COLUMNS), await diorama(OWN_LOOP)];
  const [rows, forEach] = [await diorama(ROWS), await diorama(FOR_EACH)];
  const [raw, bit, mini] = [rawLoop(), bitecs(), miniplex()];
  const ms = await interleave(
    {
      'raw loop': raw.pass,
      bitecs: bit.pass,
      miniplex: mini.pass,
      'Diorama columns': columns.pass,
      'Diorama columns, whole step with world matrices': columns.step,
      'Diorama columns, by a loop of its own': ownLoop.pass,
      'Diorama query': rows.pass,
      'Diorama query, by forEach': forEach.pass,
    },
    ROUNDS,
  );
  for (const side of [columns, ownLoop, rows, forEach, raw, bit, mini])
    check(side.lastX() === (ROUNDS.warmUps + ROUNDS.rounds) / 2, 'every side moved its last entity in every pass');
  return ms;
}
