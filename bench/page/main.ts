import { dioramaParticles, dioramaSprites } from './diorama';
import { phaserParticles, phaserSprites, pixiSprites, quarksParticles } from './peers';
import { type FrameTimes, PARTICLES, type Race, type Runner, rehearse, runRace, SPRITES } from './race';

/** Sprites or particles in a rehearsal. */
const FEW = 300;

const RACES: Record<Race, (total: number) => Promise<Record<string, Runner>>> = {
  movingSprites: async (total) => ({
    Diorama: await dioramaSprites(total, 'moving'),
    Pixi: await pixiSprites(total, false),
    Phaser: await phaserSprites(total),
    'Pixi ParticleContainer': await pixiSprites(total, true),
  }),
  stillSprites: async (total) => ({
    still: await dioramaSprites(total, 'still'),
    'ten replaced in each frame': await dioramaSprites(total, 'spawning'),
    moving: await dioramaSprites(total, 'moving'),
  }),
  particles: async (total) => ({
    'Diorama local': await dioramaParticles(total, 'local'),
    'Diorama world': await dioramaParticles(total, 'world'),
    Phaser: await phaserParticles(total),
    'three.quarks': quarksParticles(total),
  }),
};

export async function run(race: Race): Promise<FrameTimes> {
  const total = race === 'particles' ? PARTICLES : SPRITES;
  const runners = await RACES[race](total);
  rehearse(await RACES[race](FEW));
  return runRace(runners, total);
}

export { entities } from './entities';
