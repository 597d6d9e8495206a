import { dioramaParticles, dioramaSprites } from './diorama';
import { phaserParticles, phaserSprites, pixiSprites, quarksParticles } from './peers';
import { type FrameTimes, PARTICLES, type Race, type Runner, runRace, SPRITES } from './race';

const RACES: Record<Race, () => Promise<Record<string, Runner>>> = {
  movingSprites: async () => ({
    Diorama: await dioramaSprites(false),
    Pixi: await pixiSprites(false),
    Phaser: await phaserSprites(),
    'Pixi ParticleContainer': await pixiSprites(true),
  }),
  stillSprites: async () => ({ still: await dioramaSprites(true), moving: await dioramaSprites(false) }),
  particles: async () => ({
    'Diorama local': await dioramaParticles('local'),
    'Diorama world': await dioramaParticles('world'),
    Phaser: await phaserParticles(),
    'three.quarks': quarksParticles(),
  }),
};

export async function run(race: Race): Promise<FrameTimes> {
  return runRace(await RACES[race](), race === 'particles' ? PARTICLES : SPRITES);
}
