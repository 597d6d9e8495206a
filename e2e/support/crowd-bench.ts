import { completeValues, liveData } from '../../engine/document/schema/field-values';
import { CORE_SETTINGS } from '../../engine/document/schema/settings';
import { drawing as labels } from '../../engine/features/label/drawing';
import { labelType } from '../../engine/features/label/schema';
import { drawing as sprites } from '../../engine/features/sprite/drawing';
import { spriteType } from '../../engine/features/sprite/schema';
import { Renderer } from '../../engine/render/renderer';
import { Game } from '../../engine/world/game';
import { defaultView } from '../../engine/world/view';

const SIZE = [640, 400];
/** It has the usual shaders, but a label with a material of its own is always one picture. */
const PLAIN = '/plain.material.json';

async function createStage() {
  const settings = completeValues(CORE_SETTINGS, { background: [0.4, 0.4, 0.4] });
  const game = new Game({ settings, data: { [PLAIN]: {} }, texts: {} }, []);
  const world = game.createWorld({ path: '/bench.scene.json' });
  const canvas = new OffscreenCanvas(...SIZE);
  const renderer = new Renderer(canvas, [labels, sprites], () => Promise.reject(new Error('There are no assets.')));
  await renderer.textures.settled();
  const copy = new OffscreenCanvas(...SIZE).getContext('2d', { willReadFrequently: true });
  let count = 0;
  const draw = () => renderer.render(game, { views: [defaultView(SIZE)], alpha: 0.5 });
  return {
    world,
    stats: renderer.stats,
    draw,
    add(type, [x, y], values) {
      const entity = world.spawn(`/o${count++}`);
      world.transforms.setPosition(entity, x, y);
      return world.components.add(entity, type, liveData(type.fields, values));
    },
    pixels() {
      draw();
      copy.drawImage(canvas, 0, 0);
      return copy.getImageData(0, 0, ...SIZE).data;
    },
  };
}

/** How many pixels are not the background, and how many differ by more than a quarter of a pixel's shift would make them. */
function difference(a, b) {
  let [lit, wrong] = [0, 0];
  for (let at = 0; at < a.length; at += 4) {
    if (Math.abs(a[at] - 102) > 8) lit++;
    if ([0, 1, 2].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > 72)) wrong++;
  }
  return { lit, wrong };
}

/** Draws each text as a label, from the atlas and as a picture. */
async function compareLabels(texts, style) {
  const { world, add, pixels, stats } = await createStage();
  const all = texts.map((text, i) => add(labelType, [320.3, 370 - i * 50], { ...style, text }));
  const fromAtlas = pixels();
  const { drawCalls } = stats;
  for (const label of all) world.components.touch(Object.assign(label, { data: { ...label.data, material: PLAIN } }));
  return { ...difference(fromAtlas, pixels()), drawCalls };
}

/** One label changes its size in every frame, which fills page after page, and each frame leaves a still label behind. */
async function churnLabels(frames) {
  const { world, add, draw, pixels, stats } = await createStage();
  add(labelType, [320, 350], { text: 'First' });
  const top = (all) => all.slice(0, SIZE[0] * 100 * 4);
  const before = top(pixels());
  const growing = add(labelType, [320, -5000], { text: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ' });
  let mostBytes = 0;
  for (let frame = 0; frame < frames; frame++) {
    growing.data.fontSize = 150 + frame / 10;
    world.components.touch(growing);
    add(labelType, [320, -5000], { text: 'Left behind' });
    draw();
    mostBytes = Math.max(mostBytes, stats.textureBytes);
  }
  return { ...difference(before, top(pixels())), mostBytes };
}

/** A crowd walks while some of it comes and goes. Its last frame is compared with one that is drawn from scratch. */
async function compareCrowd(count) {
  const { world, add, draw, pixels, stats } = await createStage();
  const square = (i) =>
    add(spriteType, [(i * 7) % 600, (i * 13) % 397], { size: [2, 2], tint: [1, (i % 5) / 4, 0, 1] });
  const crowd = Array.from({ length: count }, (_, i) => square(i));
  for (let step = 0; step < 8; step++) {
    world.transforms.beginStep();
    for (const [i, { entity }] of crowd.entries()) {
      const [x, y] = world.transforms.position(entity);
      if (step < 4 || (step < 6 ? i % 2 : i > count * 0.7)) world.transforms.setPosition(entity, x + 2 * (i % 3), y);
    }
    if (step === 3 || step === 4) {
      for (const { entity } of crowd.splice(step * 500, 40)) world.destroy(entity);
      for (let i = 0; i < 60; i++) world.transforms.setPosition(square(i).entity, i * 9, 200, -1);
    }
    draw();
  }
  const { uploadedBytes, drawCalls } = stats;
  const kept = pixels();
  world.revisions.invalidate();
  return { ...difference(kept, pixels()), uploadedBytes, drawCalls };
}

Object.assign(window, { compareLabels, churnLabels, compareCrowd });
