import type { JsonObject } from '../../base/json';
import { createDesc, type ParticleDesc } from './descriptor';

const BURST = { autoDisableWhenFinished: true, simulationSpace: 'world' } as const;

// biome-ignore format: a ramp reads best on one line
const PRESETS = {
  default: {
    emission: { rate: 60 }, lifetime: [1, 1.7], spawnPositionRadius: 12, directionSpreadDegrees: 50,
    speed: [110, 230], friction: 0.5, blendMode: 'add',
    colorOverLifetime: [[0.8, 0.95, 1, 1], [0.3, 0.6, 1, 0.9], [0.55, 0.25, 1, 0]],
    sizeOverLifetime: [[40, 40], [14, 14]], sizeScale: [0.6, 1.3], fadeInSeconds: 0.1,
  },
  shotgun: {
    ...BURST, emission: { burst: 26 }, lifetime: [0.22, 0.45], direction: [1, 0], directionSpreadDegrees: 26,
    speed: [500, 2000], friction: 4, faceDirection: true, blendMode: 'add',
    colorOverLifetime: [[1, 1, 0.85, 1], [1, 0.75, 0.3, 1], [1, 0.35, 0.1, 0]],
    sizeOverLifetime: [[64, 14], [22, 8]],
  },
  firework: {
    ...BURST, emission: { burst: 240 }, lifetime: [1, 1.7], directionSpreadDegrees: 360,
    speed: [140, 480], gravity: [0, -110], friction: 2.2, faceDirection: true, blendMode: 'add',
    colorOverLifetime: [{ at: 0, value: [1, 1, 0.9, 1] }, { at: 0.2, value: [1, 0.4, 0.6, 1] }, { at: 1, value: [0.6, 0.35, 1, 1] }],
    hueVariationDegrees: 110, sizeOverLifetime: [[44, 11], [20, 11], [8, 8]], fadeOutSeconds: 0.6,
  },
  explosion: {
    ...BURST, emission: { burst: 80 }, lifetime: [0.5, 1.2], spawnPositionRadius: 14, directionSpreadDegrees: 360,
    speed: [60, 780], gravity: [0, 70], friction: 4.5, initialRotationDegrees: [0, 360], angularVelocityDegrees: [-70, 70],
    shape: 'puff', blendMode: 'add',
    colorOverLifetime: [
      { at: 0, value: [1, 0.9, 0.6, 0.8] }, { at: 0.18, value: [1, 0.55, 0.15, 0.7] }, { at: 0.4, value: [0.95, 0.28, 0.06, 0.55] },
      { at: 0.65, value: [0.4, 0.14, 0.09, 0.4] }, { at: 1, value: [0.16, 0.15, 0.16, 0] },
    ],
    sizeOverLifetime: [{ at: 0, value: [50, 50] }, { at: 0.25, value: [115, 115] }, { at: 1, value: [140, 140] }],
    sizeScale: [0.6, 1.2],
  },
  sparks: {
    ...BURST, emission: { burst: 48 }, lifetime: [0.35, 0.9], directionSpreadDegrees: 150,
    speed: [250, 720], gravity: [0, -1100], friction: 1.5, faceDirection: true, blendMode: 'add',
    colorOverLifetime: [[1, 1, 0.9, 1], [1, 0.75, 0.25, 1], [1, 0.3, 0.05, 0.8]],
    sizeOverLifetime: [[56, 12], [16, 6]], fadeOutSeconds: 0.15,
  },
  smoke: {
    emission: { rate: 18 }, lifetime: [2.4, 3.4], prewarm: true, simulationSpace: 'world', spawnPositionRadius: 12,
    directionSpreadDegrees: 24, speed: [80, 130], gravity: [14, 10], friction: 0.3,
    initialRotationDegrees: [0, 360], angularVelocityDegrees: [-30, 30], shape: 'puff',
    colorOverLifetime: [[0.72, 0.72, 0.75, 0.55], [0.5, 0.51, 0.56, 0.3], [0.38, 0.39, 0.45, 0]],
    sizeOverLifetime: [[46, 46], [200, 200]], sizeScale: [0.8, 1.2], fadeInSeconds: 0.25,
  },
  dust: {
    ...BURST, emission: { burst: 28 }, lifetime: [0.6, 1.2], spawnRectSize: [90, 6], directionSpreadDegrees: 175,
    speed: [60, 300], gravity: [0, -90], friction: 3.5, initialRotationDegrees: [0, 360], angularVelocityDegrees: [-50, 50],
    shape: 'puff', colorOverLifetime: [[0.82, 0.72, 0.56, 0.65], [0.66, 0.58, 0.47, 0]],
    sizeOverLifetime: [[36, 36], [100, 100]], sizeScale: [0.6, 1.2], fadeInSeconds: 0.04,
  },
  fountain: {
    emission: { rate: 260 }, lifetime: [1.2, 1.5], prewarm: true, spawnPositionRadius: 4, directionSpreadDegrees: 24,
    speed: [560, 720], gravity: [0, -980], faceDirection: true, blendMode: 'add',
    colorOverLifetime: [[0.6, 0.85, 1, 0.7], [0.35, 0.68, 1, 0.9], [0.15, 0.4, 1, 0.7]],
    sizeOverLifetime: [[34, 12], [16, 14], [26, 9]], sizeScale: [0.6, 1.3], fadeOutSeconds: 0.3,
  },
  embers: {
    emission: { rate: 36 }, lifetime: [1.6, 3.2], prewarm: true, simulationSpace: 'world', spawnRectSize: [200, 16],
    directionSpreadDegrees: 70, speed: [30, 110], gravity: [10, 40], friction: 0.4, blendMode: 'add',
    colorOverLifetime: [[1, 0.9, 0.5, 1], [1, 0.5, 0.12, 1], [0.9, 0.15, 0.04, 0.8]],
    sizeOverLifetime: [[22, 22], [13, 13], [19, 19], [10, 10], [13, 13], [4, 4]], sizeScale: [0.5, 1.4],
    fadeInSeconds: 0.2, fadeOutSeconds: 0.6,
  },
  snow: {
    emission: { rate: 45 }, lifetime: [5, 7], prewarm: true, simulationSpace: 'world', spawnRectSize: [800, 20],
    direction: [0.15, -1], directionSpreadDegrees: 40, speed: [50, 110],
    colorOverLifetime: [[1, 1, 1, 1], [0.85, 0.92, 1, 0.85]], sizeOverLifetime: [[18, 18], [16, 16]], sizeScale: [0.4, 1.4],
    fadeInSeconds: 0.5, fadeOutSeconds: 1.2,
  },
  rain: {
    emission: { rate: 280 }, lifetime: [0.5, 0.65], prewarm: true, simulationSpace: 'world', spawnRectSize: [800, 20],
    direction: [-0.18, -1], directionSpreadDegrees: 2, speed: [850, 1150], faceDirection: true,
    colorOverLifetime: [[0.75, 0.86, 1, 1], [0.55, 0.72, 1, 0.85]], sizeOverLifetime: [[80, 8], [90, 8]], sizeScale: [0.6, 1.2],
    fadeInSeconds: 0.06, fadeOutSeconds: 0.12,
  },
  confetti: {
    ...BURST, emission: { burst: 140 }, lifetime: [1.8, 2.8], spawnPositionRadius: 10, directionSpreadDegrees: 80,
    speed: [300, 1150], gravity: [0, -420], friction: 2.8, initialRotationDegrees: [0, 360], angularVelocityDegrees: [-420, 420],
    shape: 'square', colorOverLifetime: [[1, 0.3, 0.35, 1], [1, 0.3, 0.35, 1]], hueVariationDegrees: 360,
    sizeOverLifetime: [[16, 10], [16, 3], [16, 10], [16, 2], [16, 10], [16, 2], [16, 10], [16, 3]], sizeScale: [0.7, 1.2],
    fadeOutSeconds: 0.4,
  },
  magicAura: {
    emission: { rate: 55 }, lifetime: [1.2, 2.2], prewarm: true, spawnPositionRadius: 120, directionSpreadDegrees: 360,
    speed: [5, 35], gravity: [0, 45], angularVelocityDegrees: [-60, 60], shape: 'star', blendMode: 'add',
    colorOverLifetime: [[0.4, 0.85, 1, 1], [0.65, 0.4, 1, 1], [1, 0.35, 0.8, 0.6]], hueVariationDegrees: 40,
    sizeOverLifetime: [{ at: 0, value: [8, 8] }, { at: 0.35, value: [64, 64] }, { at: 1, value: [6, 6] }], sizeScale: [0.4, 1.3],
    fadeInSeconds: 0.2, fadeOutSeconds: 0.4,
  },
} satisfies Record<string, Partial<ParticleDesc>>;

export type PresetName = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

/** A fresh, complete descriptor, safe to change. */
export function preset(name: PresetName): ParticleDesc {
  if (!PRESET_NAMES.includes(name)) throw new Error(`There is no preset "${name}". Use ${PRESET_NAMES.join(', ')}.`);
  return createDesc(PRESETS[name]);
}

/** A preset as a file holds it, with its defaults left out. */
export const presetValues = (name: PresetName): JsonObject => JSON.parse(JSON.stringify(PRESETS[name]));
