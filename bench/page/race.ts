import { check, interleave, timed } from '../measure';

export const [WIDTH, HEIGHT] = [800, 600];
export const SPRITES = 50_000;
export const SORTED_SPRITES = 10_000;
export const PARTICLES = 100_000;
export const LABELS = 2000;
/** Pixels. */
export const FONT_SIZE = 12;
/** Pixels. Small, since filling pixels costs every engine the same. */
export const SIDE = 4;
/** Seconds that a particle lives. */
export const LIFETIME = 1;

export type Race = 'movingSprites' | 'stillSprites' | 'sortedSprites' | 'particles' | 'labels';

/** One engine, on a black canvas of its own. */
export interface Runner {
  canvas: HTMLCanvasElement;
  /** Advances by a sixtieth of a second, and draws. */
  frame(): void;
  /** How many sprites, particles or labels it has now. */
  count(): number;
  isStill?: boolean;
  uploadedBytes?(): number;
  textureBytes?(): number;
}

/** Medians in milliseconds, by runner. */
export interface FrameTimes {
  /** Until `frame` returns. */
  main: Record<string, number>;
  /** Until its pixels can be read. */
  whole: Record<string, number>;
  uploadedBytes: Record<string, number>;
  textureBytes: Record<string, number>;
}

export function createCanvas(width = WIDTH, height = HEIGHT): HTMLCanvasElement {
  return Object.assign(document.createElement('canvas'), { width, height });
}

export function whiteSquare(): HTMLCanvasElement {
  const canvas = createCanvas(SIDE, SIDE);
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.fillStyle = 'white';
  context.fillRect(0, 0, SIDE, SIDE);
  return canvas;
}

/** It waits for the drawing to finish. */
function readPixels({ canvas }: Runner, width: number, height: number): Uint8Array {
  const gl = (canvas.getContext('webgl2') ?? canvas.getContext('webgl')) as WebGL2RenderingContext;
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

function checkPicture(name: string, runner: Runner, count: number): void {
  const [first, second] = [0, 1].map(() => {
    runner.frame();
    return readPixels(runner, WIDTH, HEIGHT).filter((_, i) => i % 4 === 0);
  });
  const lit = first.filter((red) => red > 0).length / first.length;
  check(Math.abs(runner.count() / count - 1) < 0.05, `${name} has ${count} things (${runner.count()})`);
  check(lit > 0.25 && lit < 0.99, `${name} drew them over much of the canvas (${lit})`);
  check(first.every((red, i) => red === second[i]) === (runner.isStill ?? false), `${name} moved only if it should`);
}

/**
 * Twenty seconds of a small game in each engine. What runs once a frame is then compiled, as it is in any game that has
 * been played for a while. At full size, software WebGL would take an hour over as many frames.
 */
export function rehearse(runners: Record<string, Runner>): void {
  for (const runner of Object.values(runners)) {
    for (let frame = 1; frame <= 1200; frame++) {
      runner.frame();
      if (frame % 100 === 0) readPixels(runner, 1, 1);
    }
  }
}

export async function runRace(runners: Record<string, Runner>, count: number): Promise<FrameTimes> {
  const all = Object.entries(runners);
  const turns = all.flatMap(([name, runner]): [string, () => number | Promise<number>][] => {
    let whole = 0;
    const frame = async (): Promise<number> => {
      await new Promise((resolve) => setTimeout(resolve));
      const main = timed(runner.frame);
      whole = main + timed(() => readPixels(runner, 1, 1));
      return main;
    };
    return [
      [name, frame],
      [`${name} whole`, () => whole],
    ];
  });
  const ms = await interleave(Object.fromEntries(turns), { warmUps: 12, rounds: 21 });
  for (const [name, runner] of all) checkPicture(name, runner, count);
  const byName = (figureOf: (name: string) => number): Record<string, number> =>
    Object.fromEntries(all.map(([name]) => [name, figureOf(name)]));
  return {
    main: byName((name) => ms[name]),
    whole: byName((name) => ms[`${name} whole`]),
    uploadedBytes: byName((name) => runners[name].uploadedBytes?.() ?? Number.NaN),
    textureBytes: byName((name) => runners[name].textureBytes?.() ?? Number.NaN),
  };
}
