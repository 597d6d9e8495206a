import { Texture as GpuTexture, LinearFilter, LinearMipmapLinearFilter, NearestFilter, NoColorSpace } from 'three';

/** Premultiplied, with no colour conversion. A crisp texture has nearest filtering and no mipmaps. */
export function createGpuTexture(source: ImageBitmap | OffscreenCanvas, isCrisp: boolean): GpuTexture {
  const gpu = new GpuTexture(source);
  gpu.flipY = false;
  gpu.premultiplyAlpha = true;
  gpu.colorSpace = NoColorSpace;
  gpu.generateMipmaps = !isCrisp;
  gpu.magFilter = isCrisp ? NearestFilter : LinearFilter;
  gpu.minFilter = isCrisp ? NearestFilter : LinearMipmapLinearFilter;
  gpu.needsUpdate = true;
  return gpu;
}

/** A square of 16-pixel cells. `colorAt` takes a cell's column and row. */
export function paintSquare(size: number, colorAt: (x: number, y: number) => string): OffscreenCanvas {
  const canvas = new OffscreenCanvas(size, size);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  for (let y = 0; y < size; y += 16) {
    for (let x = 0; x < size; x += 16) {
      context.fillStyle = colorAt(x / 16, y / 16);
      context.fillRect(x, y, 16, 16);
    }
  }
  return canvas;
}
