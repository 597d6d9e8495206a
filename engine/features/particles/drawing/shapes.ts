import { clamp } from '../../../base/math/scalar';
import type { Texture, Textures } from '../../../render/drawing';
import type { ParticleDesc } from '../descriptor';

const SIZE = 128;

function smooth(value: number): number {
  const t = clamp(value, 0, 1);
  return t * t * (3 - 2 * t);
}

/** The x, y and radius of each billow of a puff. */
const BILLOWS = [
  [0, 0, 0.8],
  [0.36, 0.22, 0.55],
  [-0.3, 0.36, 0.5],
  [-0.4, -0.2, 0.52],
  [0.14, -0.46, 0.48],
  [0.5, -0.22, 0.36],
];

/** The opacity of each built-in picture, at x and y from -1 to 1. */
const OPACITY: Record<Exclude<ParticleDesc['shape'], 'square'>, (x: number, y: number) => number> = {
  soft: (x, y) => smooth((1 - Math.hypot(x, y)) * 1.15) ** 1.5,
  disc: (x, y) => smooth(((1 - Math.hypot(x, y)) * SIZE) / 6),
  star(x, y) {
    const glow = smooth(1 - Math.hypot(x, y));
    return (
      smooth((1 - Math.sqrt(Math.abs(x)) - Math.sqrt(Math.abs(y))) * 2.5 + 0.1) * Math.sqrt(glow) + 0.4 * glow ** 3
    );
  },
  puff: (x, y) =>
    1 - BILLOWS.reduce((clear, [u, v, r]) => clear * (1 - 0.8 * smooth(1 - Math.hypot(x - u, y - v) / r)), 1),
};

function paint(opacity: (x: number, y: number) => number): OffscreenCanvas {
  const canvas = new OffscreenCanvas(SIZE, SIZE);
  const pixels = new ImageData(SIZE, SIZE);
  const centred = (pixel: number): number => (2 * pixel + 1) / SIZE - 1;
  pixels.data.fill(255);
  for (let i = 0; i < SIZE * SIZE; i++)
    pixels.data[i * 4 + 3] = 255 * opacity(centred(i % SIZE), centred(Math.floor(i / SIZE)));
  canvas.getContext('2d')?.putImageData(pixels, 0, 0);
  return canvas;
}

export function textureOf({ sprite, shape }: ParticleDesc, textures: Textures): Texture {
  if (sprite !== '') return textures.image(sprite);
  return shape === 'square' ? textures.white : textures.painted(`particle:${shape}`, () => paint(OPACITY[shape]));
}
