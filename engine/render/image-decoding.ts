import pLimit from 'p-limit';
import { toBase64 } from '../base/base64';
import { imageSize } from '../base/image-size';
import { LIMITS } from '../base/limits';
import type { Vec2 } from '../base/math/quaternion';
import { mayBeSvg } from '../base/svg-size';
import { reducedSize } from '../base/texture-size';

export interface DecodedImage {
  bitmap: ImageBitmap;
  /** The picture's own size, which the bitmap is smaller than if it was reduced. */
  size: Vec2;
}

/** A decoder holds all of a picture's pixels even to reduce it, so pictures with more than this take turns. */
const LARGE_PIXELS = 2048 * 2048;
const [smallTurns, largeTurns] = [pLimit(8), pLimit(1)];

function requireWithinLimit([width, height]: Vec2): void {
  if (Math.max(width, height) > LIMITS.pictureSide)
    throw new Error(`It is ${width} by ${height} pixels, over the limit of ${LIMITS.pictureSide}. Make it smaller.`);
}

/** A drawing has an address that holds it, so that it can never be opened as a page of the site that shows it. */
export const pictureUrlOf = (bytes: Uint8Array): string =>
  mayBeSvg(bytes)
    ? `data:image/svg+xml;base64,${toBase64(bytes)}`
    : URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));

/** Browsers decode a drawing only as an image element, in which it runs no script and loads no other file. */
export async function bitmapOf(bytes: Uint8Array, options?: ImageBitmapOptions): Promise<ImageBitmap> {
  const size = mayBeSvg(bytes) && imageSize(bytes);
  if (!size) return createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), options);
  requireWithinLimit(size);
  const image = Object.assign(new Image(...size), { src: pictureUrlOf(bytes) });
  await image.decode();
  const canvas = new OffscreenCanvas(...size);
  canvas.getContext('2d')?.drawImage(image, 0, 0, ...size);
  return createImageBitmap(canvas, options);
}

/** `longestSide` is asked when the picture's turn has come, and a picture over it is reduced. */
export async function decodeImage(
  bytes: Uint8Array,
  longestSide: () => number = () => LIMITS.pictureSide,
  premultiplies = true,
): Promise<DecodedImage> {
  const stored = imageSize(bytes) ?? [1, 1];
  requireWithinLimit(stored);
  return (stored[0] * stored[1] > LARGE_PIXELS ? largeTurns : smallTurns)(async () => {
    const options = { premultiplyAlpha: premultiplies ? 'premultiply' : 'none', colorSpaceConversion: 'none' } as const;
    const whole = await bitmapOf(bytes, options).catch(() => {
      throw new Error('It is damaged, or not a PNG, JPEG, WebP or SVG picture. Export it again.');
    });
    // A browser also decodes kinds of picture whose size is not known beforehand.
    const size: Vec2 = [whole.width, whole.height];
    requireWithinLimit(size);
    const [resizeWidth, resizeHeight] = reducedSize(size, longestSide());
    if (resizeWidth === size[0] && resizeHeight === size[1]) return { bitmap: whole, size };
    const resizing = createImageBitmap(whole, { ...options, resizeWidth, resizeHeight, resizeQuality: 'medium' });
    return { bitmap: await resizing.finally(() => whole.close()), size };
  });
}
