// Makes one picture of each frame's visible layers, as Aseprite's own export does.

import { type Bitmap, blankBitmap } from '../bitmaps';
import type { ImportJob } from '../job';
import { IMPORT_LIMITS } from '../source';
import { BLEND_MODES, blendPixel, times } from './blending';
import type { Cel, Layer, SpriteFile, SpriteFrame } from './sprite-file';

/** Pixels that one file may have blended, so that a small file cannot take minutes. */
const MOST_WORK = 400_000_000;
/** Looking at a layer costs about as much as this many pixels. */
const LAYER_WORK = 50;

export class Flattener {
  private readonly job: ImportJob;
  private readonly path: string;
  private readonly sprite: SpriteFile;
  private readonly color = new Uint8Array(4);
  private workLeft = MOST_WORK;
  private bytesLeft: number = IMPORT_LIMITS.fileBytes;

  constructor(job: ImportJob, path: string, sprite: SpriteFile) {
    this.job = job;
    this.path = path;
    this.sprite = sprite;
  }

  flatten(frame: SpriteFrame): Bitmap {
    const { width, height, layers } = this.sprite;
    this.bytesLeft -= 4 * width * height;
    return this.compose(layers, frame);
  }

  private spend(work: number): void {
    this.workLeft -= work;
    if (this.workLeft < 0 || this.bytesLeft < 0)
      this.job.fail(
        this.path,
        'It has too many frames and layers for its size. Split it into several files, or make the canvas smaller.',
      );
  }

  /** From the bottom up. Hidden layers count when a cel is moved by so many. */
  private inDrawingOrder(layers: readonly Layer[], { cels }: SpriteFrame): Layer[] {
    const listed: { layer: Layer; place: number; z: number }[] = [];
    let count = 0;
    const add = (layer: Layer, isShown: boolean): void => {
      const z = cels.get(layer)?.zIndex ?? 0;
      count++;
      if (layer.children && !this.sprite.composesGroups)
        for (const child of layer.children) add(child, isShown && child.isShown);
      else if (isShown) listed.push({ layer, place: count + z, z });
    };
    for (const layer of layers) add(layer, layer.isShown);
    this.spend(count * LAYER_WORK);
    const rank = ({ layer }: { layer: Layer }): number => (layer.isBackground ? 0 : 1);
    return listed.sort((a, b) => rank(a) - rank(b) || a.place - b.place || a.z - b.z).map(({ layer }) => layer);
  }

  private compose(layers: readonly Layer[], frame: SpriteFrame): Bitmap {
    const { width, height } = this.sprite;
    this.spend(width * height);
    const canvas = blankBitmap(width, height);
    for (const layer of this.inDrawingOrder(layers, frame)) {
      if (layer.blendMode >= BLEND_MODES.length)
        this.job.unsupported(
          this.path,
          `The blend mode of "${layer.name}", which is not known. It is blended normally.`,
        );
      const cel = frame.cels.get(layer);
      if (layer.children) {
        const { pixels } = this.compose(layer.children, frame);
        for (let at = 0; at < pixels.length; at += 4)
          blendPixel(canvas.pixels, at, pixels, at, layer.opacity, BLEND_MODES[layer.blendMode]);
      } else if (cel) this.draw(canvas, layer, cel, frame);
    }
    return canvas;
  }

  private draw({ width, height, pixels }: Bitmap, layer: Layer, cel: Cel, { palette }: SpriteFrame): void {
    const { color, sprite } = this;
    const { pixelBytes, transparentIndex } = sprite;
    const source = sourceOf(cel, layer, sprite);
    if (!source) return;
    const [left, right] = [Math.max(0, cel.x), Math.min(width, cel.x + source.width)];
    const [top, bottom] = [Math.max(0, cel.y), Math.min(height, cel.y + source.height)];
    const [opacity, mode, { data }] = [times(cel.opacity, layer.opacity), BLEND_MODES[layer.blendMode], source];
    this.spend(Math.max(0, right - left) * Math.max(0, bottom - top) * (mode ? 8 : 1));
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const from = source.indexOf(x - cel.x, y - cel.y) * pixelBytes;
        const at = 4 * (y * width + x);
        if (from < 0 || from >= data.length) continue;
        if (pixelBytes === 4) blendPixel(pixels, at, data, from, opacity, mode);
        else if (pixelBytes === 2) {
          color.fill(data[from], 0, 3)[3] = data[from + 1];
          blendPixel(pixels, at, color, 0, opacity, mode);
        } else if (layer.isBackground || data[from] !== transparentIndex)
          blendPixel(pixels, at, palette, 4 * data[from], opacity, mode);
      }
    }
  }
}

/** A cel as pixels. `indexOf` gives which pixel of `data` is at a place, and is out of range where there is none. */
interface Source {
  width: number;
  height: number;
  data: Uint8Array;
  indexOf(x: number, y: number): number;
}

function sourceOf({ image }: Cel, layer: Layer, { tileSets }: SpriteFile): Source | undefined {
  const { masks } = image;
  if (!masks) return { ...image, indexOf: (x, y) => y * image.width + x };
  const set = tileSets.get(layer.tileSet ?? -1);
  if (!set) return undefined;
  const { width, height, data } = set;
  const tiles = new DataView(image.data.buffer, image.data.byteOffset, image.data.length);
  return {
    ...{ data, width: image.width * width, height: image.height * height },
    indexOf(x, y) {
      const tile = tiles.getUint32(4 * (Math.floor(y / height) * image.width + Math.floor(x / width)), true);
      const across = tile & masks.x ? width - 1 - (x % width) : x % width;
      const down = tile & masks.y ? height - 1 - (y % height) : y % height;
      const [column, row] = tile & masks.diagonal ? [down, across] : [across, down];
      return column < width && row < height ? (((tile & masks.id) >>> 0) * height + row) * width + column : -1;
    },
  };
}
