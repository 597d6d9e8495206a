import { hashGame } from '@diorama/engine/world/hash';
import { restoreSnapshot, takeSnapshot } from '@diorama/engine/world/snapshot';
import { gameOf, many } from '../games';
import { check, interleave, timed } from '../measure';
import { type Case, ratio, times } from '../report';

const MOVERS = 10;
/** Steps in one sample, since one is too short for the clock. */
const STEPS = 50;

const MOVE = `
import { defineComponent, defineSystem, Query, Transform } from 'diorama';
export const Mover = defineComponent('Mover', { speed: 1 });
export const move = defineSystem([Query(Transform, Mover)], (movers) => {
  for (const [, { position }, mover] of movers) position.x += mover.speed;
});`;

const SPRITE = { id: 'sprite', type: 'sprite' };
const WALL = { id: 'body', type: 'collisionObject', bodyType: 'static', shapes: [{ size: [8, 8] }] };

/** The movers are spread evenly, so that no two share a page of the larger world. */
async function crowd(count: number): Promise<{ sample(): number; verify(): void }> {
  const objects = many(count, (i) => ({
    id: `o${i}`,
    position: [i, 0, 0],
    components: i % (count / MOVERS) === 0 ? [SPRITE, { id: 'mover', type: 'Mover' }] : [SPRITE],
  }));
  const { game } = await gameOf(objects, { '/move.ts': MOVE });
  const save = (): void => {
    takeSnapshot(game);
    hashGame(game);
  };
  return {
    sample(): number {
      let total = 0;
      for (let i = 0; i < STEPS; i++) {
        game.step();
        total += timed(save);
      }
      return total / STEPS;
    },
    verify(): void {
      const [snapshot, hash] = [takeSnapshot(game), hashGame(game)];
      game.step();
      check(hashGame(game) !== hash, 'a step changes the hash');
      restoreSnapshot(game, snapshot);
      check(hashGame(game) === hash, 'the snapshot, hashed from scratch, has the same hash');
    },
  };
}

async function hashOfWalls(count: number): Promise<() => number> {
  const { game } = await gameOf(many(count, (i) => ({ id: `o${i}`, position: [i * 10, 0, 0], components: [WALL] })));
  game.step();
  return () => timed(() => hashGame(game));
}

export const snapshots: Case = {
  name: 'snapshots',
  about: 'a snapshot and a hash after a step in which 10 sprites moved',
  async run() {
    const [few, lots] = [await crowd(100), await crowd(10_000)];
    const ms = await interleave({ 'among 100': few.sample, 'among 10,000': lots.sample }, { warmUps: 40, rounds: 41 });
    for (const { verify } of [few, lots]) verify();
    const walls = await interleave(
      { 'a hash of 500 colliders': await hashOfWalls(500), 'a hash of 5,000': await hashOfWalls(5000) },
      { warmUps: 10, rounds: 21 },
    );
    return [
      ...times(ms),
      ratio('10,000 / 100', ms['among 10,000'] / ms['among 100'], { atMost: 2 }),
      ...times(walls),
      ratio('5,000 / 500 colliders', walls['a hash of 5,000'] / walls['a hash of 500 colliders'], { atMost: 15 }),
    ];
  },
};
