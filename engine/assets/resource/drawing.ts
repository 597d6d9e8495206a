import type { Drawing, Replacement } from '../../render/drawing';
import { resourcesIn, type ScriptTexture } from './state';

function paint(
  { width, height, pieces, written }: ScriptTexture,
  original: (path: string) => CanvasImageSource,
): OffscreenCanvas {
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  for (const { image, rect, at } of pieces) context.drawImage(original(image), ...rect, ...at, rect[2], rect[3]);
  if (!written) return context.canvas;
  const picture = context.getImageData(0, 0, width, height);
  const [to, from] = [new Uint32Array(picture.data.buffer), new Uint32Array(written.pixels.buffer)];
  for (let i = 0; i < to.length; i++) if (written.mask[i]) to[i] = from[i];
  context.putImageData(picture, 0, 0);
  return context.canvas;
}

export const drawing: Drawing = {
  prepare(game, { textures }) {
    const replacements = new Map<string, Replacement>();
    for (const [path, texture] of resourcesIn(game)?.textures ?? [])
      replacements.set(path, { version: texture, paint: (original) => paint(texture, original) });
    textures.replace(replacements);
    return undefined;
  },
};
