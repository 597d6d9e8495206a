import { completeValues } from '../../engine/document/schema/field-values';
import { CORE_SETTINGS } from '../../engine/document/schema/settings';
import { play } from '../../engine/features/particles/control';
import { drawing } from '../../engine/features/particles/drawing';
import { effectTime } from '../../engine/features/particles/effect';
import { PRESET_NAMES, preset } from '../../engine/features/particles/presets';
import { seekEffect } from '../../engine/features/particles/preview';
import { emitterSeed, sampleEmitter } from '../../engine/features/particles/sampler';
import { particleFxType, schema } from '../../engine/features/particles/schema';
import { simulation } from '../../engine/features/particles/simulation';
import { Renderer } from '../../engine/render/renderer';
import { Game } from '../../engine/world/game';
import { defaultView } from '../../engine/world/view';

const SIZE = 400;
const canvas = new OffscreenCanvas(SIZE, SIZE);
const renderer = new Renderer(canvas, [drawing], () => Promise.reject(new Error('There are no assets.')));

/** Plays one emitter, jumps to `time`, and draws three more steps. A world-space emitter moves and turns meanwhile. */
function show(desc, time, halfHeight = SIZE / 2) {
  const bundle = { settings: completeValues(CORE_SETTINGS, { background: [0, 0, 0] }) };
  const game = new Game(bundle, [{ schema, simulation }]);
  const world = game.createWorld({ path: '/bench.scene.json' });
  const effect = world.components.add(world.spawn('/fx'), particleFxType, {
    emitters: [],
    layer: 0,
    zOffset: 0,
    seed: 5,
  });
  play(world, effect, desc);
  seekEffect(world, effect, time);
  world.addSystem('update', {
    name: 'move',
    run() {
      if (desc.simulationSpace !== 'world' || halfHeight !== SIZE / 2) return;
      world.transforms.setPosition(effect.entity, game.state.frame * 15, 0);
      world.transforms.setAngle(effect.entity, game.state.frame * 40);
    },
  });
  const view = { ...defaultView([2 * halfHeight, 2 * halfHeight]), position: [0, 0, 0] };
  for (let i = 0; i < 3; i++) {
    game.step();
    renderer.render(game, { views: [view] });
  }
  const copy = new OffscreenCanvas(SIZE, SIZE).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  return { world, effect, copy };
}

/** Paints the sampler's particles as plain rectangles, and counts the pixels where the shader's picture differs. */
function compare(desc, time) {
  const { world, effect, copy } = show(desc, time);
  const [played] = effect.data.emitters;
  const particles = sampleEmitter(played, emitterSeed(5, played, 0), effectTime(world, effect), effect.state.births[0]);
  const drawn = copy.getImageData(0, 0, SIZE, SIZE).data;
  let [lit, wrong] = [0, 0];
  for (let i = 0; i < SIZE * SIZE; i++) {
    const [x, y] = [(i % SIZE) + 0.5 - SIZE / 2, SIZE / 2 - Math.floor(i / SIZE) - 0.5];
    let expected = [0, 0, 0];
    for (const { position, rotation, size, color } of particles) {
      const [dx, dy, cos, sin] = [x - position[0], y - position[1], Math.cos(rotation), Math.sin(rotation)];
      if (Math.abs(dx * cos + dy * sin) < size[0] / 2 && Math.abs(dy * cos - dx * sin) < size[1] / 2)
        expected = expected.map((under, c) => under * (1 - color[3]) + 255 * color[c] * color[3]);
    }
    if (expected.some((value) => value > 0)) lit++;
    if (expected.some((value, c) => Math.abs(value - drawn[i * 4 + c]) > 4)) wrong++;
  }
  return { lit, wrong, uploadedBytes: renderer.stats.uploadedBytes };
}

/** Adds a picture of each preset to the page, and returns how many pixels each lights. */
function gallery() {
  return PRESET_NAMES.map((name) => {
    const desc = preset(name);
    const { copy } = show(desc, 'burst' in desc.emission ? desc.lifetime[1] * 0.3 - 0.05 : 3, 450);
    const tile = Object.assign(document.createElement('canvas'), { width: 250, height: 250 });
    tile.getContext('2d').drawImage(copy.canvas, 0, 0, 250, 250);
    document.body.append(tile);
    return copy.getImageData(0, 0, SIZE, SIZE).data.filter((value, i) => i % 4 === 0 && value > 20).length;
  });
}

Object.assign(window, { compare, gallery });
