import { dioramaLabels, dioramaParticles, dioramaSprites } from './diorama';
import { phaserParticles, phaserSprites, pixiLabels, pixiSortedSprites, pixiSprites, quarksParticles } from './peers';
import {
  type FrameTimes,
  LABELS,
  PARTICLES,
  type Race,
  type Runner,
  rehearse,
  runRace,
  SORTED_SPRITES,
  SPRITES,
} from './race';

/** Sprites, particles or labels in a rehearsal. */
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
  sortedSprites: async (total) => ({
    Diorama: await dioramaSprites(total, 'sorted'),
    Pixi: await pixiSortedSprites(total),
  }),
  particles: async (total) => ({
    'Diorama local': await dioramaParticles(total, 'local'),
    'Diorama world': await dioramaParticles(total, 'world'),
    Phaser: await phaserParticles(total),
    'three.quarks': quarksParticles(total),
  }),
  labels: async (total) => ({
    Diorama: await dioramaLabels(total, 'ts'),
    'Diorama from Lua': await dioramaLabels(total, 'lua'),
    'Pixi BitmapText': await pixiLabels(total),
  }),
};

const TOTALS: Record<Race, number> = {
  movingSprites: SPRITES,
  stillSprites: SPRITES,
  sortedSprites: SORTED_SPRITES,
  particles: PARTICLES,
  labels: LABELS,
};

export async function run(race: Race): Promise<FrameTimes> {
  const total = TOTALS[race];
  const runners = await RACES[race](total);
  rehearse(await RACES[race](FEW));
  return runRace(runners, total);
}

export { entities } from './entities';
