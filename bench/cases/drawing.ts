import type { FrameTimes, Race } from '../page/race';
import { type Case, type Figure, ratio, type Target, times } from '../report';
import { inPage } from '../workplace';

const race = (name: Race): Promise<FrameTimes> => inPage(`run('${name}')`);

const allTimes = ({ main, whole }: FrameTimes): Figure[] => [
  ...times(main, ', main thread'),
  ...times(whole, ', whole frame'),
];

function lead({ main, whole }: FrameTimes, peer: string, ours: string, onMain: Target, onWhole: Target): Figure[] {
  return [
    ratio(`${peer} / ${ours}, main thread`, main[peer] / main[ours], onMain),
    ratio(`${peer} / ${ours}, whole frame`, whole[peer] / whole[ours], onWhole),
  ];
}

export const movingSprites: Case = {
  name: 'moving-sprites',
  about: '50,000 sprites that all move',
  async run() {
    const frames = await race('movingSprites');
    return [
      ...allTimes(frames),
      ...lead(frames, 'Pixi', 'Diorama', { atLeast: 5 }, { atLeast: 1.5 }),
      ...lead(frames, 'Phaser', 'Diorama', { atLeast: 5 }, { atLeast: 1.5 }),
      ...lead(frames, 'Pixi ParticleContainer', 'Diorama', {}, {}),
    ];
  },
};

export const stillSprites: Case = {
  name: 'still-sprites',
  about: '50,000 sprites that stay where they are',
  async run() {
    const { main, uploadedBytes } = await race('stillSprites');
    return [
      ...times(main, ', main thread'),
      { label: 'uploaded in a still frame', value: uploadedBytes.still, unit: 'bytes', atMost: 0 },
      ratio('still / moving, main thread', main.still / main.moving, { atMost: 0.1 }),
      ratio('ten replaced / still, main thread', main['ten replaced in each frame'] / main.still, { atMost: 2 }),
    ];
  },
};

export const sortedSprites: Case = {
  name: 'sorted-sprites',
  about: "10,000 moving sprites under a Y-sort, against Pixi's sortableChildren",
  async run() {
    const frames = await race('sortedSprites');
    return [...allTimes(frames), ...lead(frames, 'Pixi', 'Diorama', { atLeast: 1 }, { atLeast: 1 })];
  },
};

export const particles: Case = {
  name: 'particles',
  about: '100,000 live particles',
  async run() {
    const frames = await race('particles');
    return [
      ...allTimes(frames),
      ...['Phaser', 'three.quarks'].flatMap((peer) => [
        ...lead(frames, peer, 'Diorama local', { atLeast: 100 }, { atLeast: 2 }),
        ...lead(frames, peer, 'Diorama world', { atLeast: 20 }, { atLeast: 2 }),
      ]),
    ];
  },
};

export const labels: Case = {
  name: 'labels',
  about: '2,000 labels whose text changes in every step',
  async run() {
    const frames = await race('labels');
    return [
      ...allTimes(frames),
      ...lead(frames, 'Pixi BitmapText', 'Diorama', { atLeast: 1 }, { atLeast: 1 }),
      ...lead(frames, 'Pixi BitmapText', 'Diorama from Lua', {}, {}),
      {
        label: 'in the textures that it drew from',
        value: frames.textureBytes.Diorama / 2 ** 20,
        unit: 'MB',
        atMost: 16,
      },
    ];
  },
};
