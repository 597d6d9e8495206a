import Phaser from 'phaser';
import * as Pixi from 'pixi.js';
import * as THREE from 'three';
import * as Quarks from 'three.quarks';
import { many, scatter } from '../games';
import { createCanvas, FONT_SIZE, HEIGHT, LIFETIME, type Runner, SIDE, WIDTH, whiteSquare } from './race';

const FRAMES_TO_FILL = LIFETIME * 60 + 5;

const startOf = (i: number): { x: number; y: number } => ({ x: scatter(i, 1) * WIDTH, y: scatter(i * i, 2) * HEIGHT });

/** A function of its own for each engine, so that none is slowed by having seen another's objects. */
function createMover(): (sprites: { x: number }[]) => void {
  const body = `for (let i = 0; i < sprites.length; i++) {
    const x = sprites[i].x + 1 + (i & 3);
    sprites[i].x = x < ${WIDTH} ? x : 0;
  } // ${Math.random()}`;
  return new Function('sprites', body) as (sprites: { x: number }[]) => void;
}

export async function pixiSprites(total: number, asParticles: boolean): Promise<Runner> {
  const canvas = createCanvas();
  const renderer = await Pixi.autoDetectRenderer({ canvas, width: WIDTH, height: HEIGHT, preference: 'webgl' });
  const texture = Pixi.Texture.from(whiteSquare());
  const sprites = many(total, (i) => new (asParticles ? Pixi.Particle : Pixi.Sprite)({ texture, ...startOf(i) }));
  const stage = asParticles
    ? new Pixi.ParticleContainer({ dynamicProperties: { position: true } })
    : new Pixi.Container();
  for (const sprite of sprites) {
    if (sprite instanceof Pixi.Sprite) stage.addChild(sprite);
    else (stage as Pixi.ParticleContainer).addParticle(sprite);
  }
  const move = createMover();
  return {
    canvas,
    frame(): void {
      move(sprites);
      renderer.render(stage);
    },
    count: () => sprites.length,
  };
}

export async function pixiSortedSprites(total: number): Promise<Runner> {
  const canvas = createCanvas();
  const renderer = await Pixi.autoDetectRenderer({ canvas, width: WIDTH, height: HEIGHT, preference: 'webgl' });
  const texture = Pixi.Texture.from(whiteSquare());
  const sprites = many(total, (i) => new Pixi.Sprite({ texture, ...startOf(i) }));
  const stage = new Pixi.Container({ children: sprites, sortableChildren: true });
  return {
    canvas,
    frame(): void {
      for (let i = 0; i < total; i++) {
        const y = sprites[i].y + 1 + (i & 3);
        sprites[i].zIndex = sprites[i].y = y < HEIGHT ? y : 0;
      }
      renderer.render(stage);
    },
    count: () => sprites.length,
  };
}

export async function pixiLabels(total: number): Promise<Runner> {
  const canvas = createCanvas();
  const renderer = await Pixi.autoDetectRenderer({ canvas, width: WIDTH, height: HEIGHT, preference: 'webgl' });
  const style = new Pixi.TextStyle({ fontFamily: 'sans-serif', fontSize: FONT_SIZE, fill: 'white' });
  const texts = many(total, (i) => new Pixi.BitmapText({ text: '', style, anchor: 0.5, ...startOf(i) }));
  const stage = new Pixi.Container({ children: texts });
  let frames = 0;
  return {
    canvas,
    frame(): void {
      frames++;
      for (let i = 0; i < total; i++) texts[i].text = `HP ${(i * 37 + frames * 7) % 10_000}`;
      renderer.render(stage);
    },
    count: () => texts.length,
  };
}

/** Its own loop is stopped, and `step` stands in for it. */
async function startPhaser(): Promise<{ canvas: HTMLCanvasElement; scene: Phaser.Scene; step(): void }> {
  const canvas = createCanvas();
  const scene = await new Promise<Phaser.Scene>((resolve) => {
    function create(this: Phaser.Scene): void {
      resolve(this);
    }
    const quiet = { banner: false, audio: { noAudio: true }, antialiasGL: false };
    new Phaser.Game({ type: Phaser.WEBGL, canvas, width: WIDTH, height: HEIGHT, ...quiet, scene: { create } });
  });
  await new Promise((resolve) => setTimeout(resolve));
  scene.game.loop.stop();
  scene.textures.addCanvas('square', whiteSquare());
  let frames = 0;
  return { canvas, scene, step: () => scene.game.step((++frames * 1000) / 60, 1000 / 60) };
}

export async function phaserSprites(total: number): Promise<Runner> {
  const { canvas, scene, step } = await startPhaser();
  const images = many(total, startOf).map(({ x, y }) => scene.add.image(x, y, 'square'));
  const move = createMover();
  return {
    canvas,
    frame(): void {
      move(images);
      step();
    },
    count: () => scene.children.length,
  };
}

export async function phaserParticles(total: number): Promise<Runner> {
  const { canvas, scene, step } = await startPhaser();
  const emitter = scene.add.particles(WIDTH / 2, HEIGHT / 2, 'square', {
    quantity: Math.round(total / LIFETIME / 60),
    lifespan: LIFETIME * 1000,
    speed: { min: 50, max: 400 },
    alpha: { start: 1, end: 0 },
    reserve: total,
  });
  for (let i = 0; i < FRAMES_TO_FILL; i++) emitter.preUpdate(0, 1000 / 60);
  return { canvas, frame: step, count: () => emitter.getAliveParticleCount() };
}

export function quarksParticles(total: number): Runner {
  const canvas = createCanvas();
  const renderer = new THREE.WebGLRenderer({ canvas });
  const camera = new THREE.OrthographicCamera(-WIDTH / 2, WIDTH / 2, HEIGHT / 2, -HEIGHT / 2, -10, 10);
  const map = new THREE.CanvasTexture(whiteSquare());
  const system = new Quarks.ParticleSystem({
    looping: true,
    startLife: new Quarks.ConstantValue(LIFETIME),
    startSpeed: new Quarks.IntervalValue(50, 400),
    startSize: new Quarks.ConstantValue(SIDE),
    emissionOverTime: new Quarks.ConstantValue(total / LIFETIME),
    shape: new Quarks.CircleEmitter({ radius: 1 }),
    material: new THREE.MeshBasicMaterial({ map, transparent: true, depthWrite: false }),
  });
  const white = new Quarks.Vector3(1, 1, 1);
  const fade = new Quarks.Gradient(
    [
      [white, 0],
      [white, 1],
    ],
    [
      [1, 0],
      [0, 1],
    ],
  );
  system.addBehavior(new Quarks.ColorOverLife(fade));
  const batches = new Quarks.BatchedRenderer();
  const scene = new THREE.Scene().add(batches, system.emitter);
  batches.addSystem(system);
  for (let i = 0; i < FRAMES_TO_FILL; i++) batches.update(1 / 60);
  return {
    canvas,
    frame(): void {
      batches.update(1 / 60);
      renderer.render(scene, camera);
    },
    count: () => system.particleNum,
  };
}
