import { type Effect, liveCount } from '@diorama/engine/features/particles/effect';
import type { Drawing } from '@diorama/engine/render/drawing';
import { Renderer } from '@diorama/engine/render/renderer';
import type { Files } from '@diorama/engine/testing/projects';
import { byFeature } from '../../engine/catalog/folders';
import { gameOf, many, type Started, scatter } from '../games';
import { createCanvas, FONT_SIZE, HEIGHT, LIFETIME, type Runner, SIDE, SPRITES, WIDTH, whiteSquare } from './race';

const DRAWINGS = byFeature(
  import.meta.glob<Drawing>('../../engine/{assets,features}/*/drawing.ts', { import: 'drawing', eager: true }),
);
const CAMERA = {
  id: 'eye',
  position: [WIDTH / 2, HEIGHT / 2, 0],
  components: [{ id: 'camera', type: 'camera', orthoSize: HEIGHT / 2 }],
};

const MOVE = `
import { defineSystem, Query, Sprite } from 'diorama';
export const move = defineSystem([Query(Sprite).columns()], ({ slots, positions }) => {
  for (let i = 0; i < slots.length; i++) {
    const x = positions[slots[i] * 3] + 1 + (i & 3);
    positions[slots[i] * 3] = x < ${WIDTH} ? x : 0;
  }
});`;

const REPLACE = `
import { Commands, defineResource, defineSystem, Res, Sprite, Transform } from 'diorama';
const Last = defineResource({ entities: [] });
export const replace = defineSystem([Commands(), Res(Last)], (commands, { entities }) => {
  for (const entity of entities.splice(0)) commands.despawn(entity);
  for (let i = 0; i < 10; i++) {
    const position = { x: Math.random() * ${WIDTH}, y: Math.random() * ${HEIGHT}, z: Math.random() - 0.5 };
    entities.push(commands.spawn().insert(Transform, { position }).insert(Sprite, { image: '/square.png' }).id());
  }
});`;

/** Each at one of four speeds, so that the order changes all the time. */
const CLIMB = MOVE.replaceAll('* 3]', '* 3 + 1]').replace(String(WIDTH), String(HEIGHT));

const CODE = { still: undefined, moving: MOVE, sorted: CLIMB, spawning: REPLACE };

/** The number of digits changes too, now and then. */
const COUNTERS = {
  ts: `
import { defineSystem, Label, Query, Res, Time } from 'diorama';
export const count = defineSystem([Query(Label), Res(Time)], (labels, { frameCount }) => {
  let i = 0;
  for (const [, label] of labels) label.text = 'HP ' + ((i++ * 37 + frameCount * 7) % 10000);
});`,
  lua: `
go.property("total", 0)
function init(self)
  self.urls, self.frames = {}, 0
  for i = 1, self.total do self.urls[i] = msg.url("/o" .. i - 1 .. "#label") end
end
function update(self)
  self.frames = self.frames + 1
  for i, url in ipairs(self.urls) do label.set_text(url, "HP " .. (i * 37 + self.frames * 7) % 10000) end
end`,
};

const placeOf = (i: number): number[] => [scatter(i, 1) * WIDTH, scatter(i * i, 2) * HEIGHT, 0];

async function runnerOf(objects: object[], files: Files, count: (started: Started) => number): Promise<Runner> {
  const image = new Uint8Array(await (await fetch(whiteSquare().toDataURL())).arrayBuffer());
  const settings = {
    format: 1,
    name: 'Bench',
    designSize: [WIDTH, HEIGHT],
    background: [0, 0, 0, 1],
    maxCounts: { objects: 2 * SPRITES, sprite: 2 * SPRITES },
  };
  const started = await gameOf([CAMERA, ...objects], { ...files, '/diorama.json': settings, '/square.png': image });
  const { game } = started;
  const canvas = createCanvas();
  // Like an export, it has only the features that it uses.
  const drawings = game.bundle.features.flatMap((name) => DRAWINGS.get(name) ?? []);
  const renderer = new Renderer(canvas, drawings, async () => image);
  renderer.render(game);
  await renderer.textures.settled();
  return {
    canvas,
    frame(): void {
      game.step();
      // Between two steps, as on a real display.
      renderer.render(game, { alpha: 0.5 });
    },
    count: () => count(started),
    uploadedBytes: () => renderer.stats.uploadedBytes,
    textureBytes: () => renderer.stats.textureBytes,
  };
}

export async function dioramaSprites(total: number, kind: keyof typeof CODE): Promise<Runner> {
  const sprites = many(total, (i) => ({
    id: `o${i}`,
    ...(kind === 'sorted' && { parent: 'crowd' }),
    position: placeOf(i),
    components: [{ id: 'sprite', type: 'sprite', image: '/square.png' }],
  }));
  const crowd = kind === 'sorted' ? [{ id: 'crowd', components: [{ id: 'ySort', type: 'ySort' }] }] : [];
  const logic = CODE[kind] ? [{ id: 'logic', components: [{ id: 'code', file: '/game.ts' }] }] : [];
  const count = ({ world }: Started): number => world.components.all({ name: 'sprite' }).length;
  return {
    ...(await runnerOf([...crowd, ...sprites, ...logic], { '/game.ts': CODE[kind] ?? '' }, count)),
    isStill: kind === 'still',
  };
}

export function dioramaLabels(total: number, language: keyof typeof COUNTERS): Promise<Runner> {
  const components = [{ id: 'label', type: 'label', fontSize: FONT_SIZE }];
  const labels = many(total, (i) => ({ id: `o${i}`, position: placeOf(i), components }));
  const file = `/count.${language}`;
  const logic = { id: 'logic', components: [{ id: 'code', file, ...(language === 'lua' && { total }) }] };
  const count = ({ world }: Started): number => world.components.all({ name: 'label' }).length;
  return runnerOf([...labels, logic], { [file]: COUNTERS[language] }, count);
}

export function dioramaParticles(total: number, simulationSpace: 'local' | 'world'): Promise<Runner> {
  const emitter = {
    emission: { rate: total / LIFETIME },
    lifetime: [LIFETIME, LIFETIME],
    prewarm: true,
    simulationSpace,
    directionSpreadDegrees: 360,
    speed: [50, 400],
    sprite: '/square.png',
    sizeOverLifetime: many(2, () => [SIDE, SIDE]),
    colorOverLifetime: [
      [1, 1, 1, 1],
      [1, 1, 1, 0],
    ],
  };
  const components = [{ id: 'fx', type: 'particleFx', emitters: [emitter] }];
  return runnerOf([{ id: 'fountain', position: [WIDTH / 2, HEIGHT / 2, 0], components }], {}, ({ world }) =>
    liveCount(world, world.components.all({ name: 'particleFx' })[0] as Effect),
  );
}
