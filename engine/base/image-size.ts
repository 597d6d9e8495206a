import type { Vec2 } from './math/quaternion';
import { mayBeSvg, svgSize } from './svg-size';

const [EXIF, ORIENTATION_TAG] = [0x45786966, 0x0112];

/** Whether a camera's note, whose table starts at `at`, says that the picture lies on its side. Browsers then turn it. */
function isOnItsSide(view: DataView, at: number, end: number): boolean {
  const isLittle = view.getUint8(at) === 0x49;
  const first = at + view.getUint32(at + 4, isLittle) + 2;
  for (let entry = first; entry + 12 <= end && entry < first + 12 * view.getUint16(first - 2, isLittle); entry += 12)
    if (view.getUint16(entry, isLittle) === ORIENTATION_TAG)
      return [5, 6, 7, 8].includes(view.getUint16(entry + 8, isLittle));
  return false;
}

function jpegSize(view: DataView): Vec2 | undefined {
  let isTurned = false;
  for (let at = 2; view.getUint8(at) === 0xff; at += 2 + view.getUint16(at + 2)) {
    const marker = view.getUint8(at + 1);
    const startsFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (marker === 0xe1 && view.getUint32(at + 4) === EXIF)
      isTurned ||= isOnItsSide(view, at + 10, at + 2 + view.getUint16(at + 2));
    if (!startsFrame) continue;
    const [width, height] = [view.getUint16(at + 7), view.getUint16(at + 5)];
    return isTurned ? [height, width] : [width, height];
  }
  return undefined;
}

function webpSize(view: DataView): Vec2 {
  const kind = String.fromCharCode(view.getUint8(15));
  if (kind === 'X') return [(view.getUint32(23, true) >>> 8) + 1, (view.getUint32(26, true) >>> 8) + 1];
  if (kind !== 'L') return [view.getUint16(26, true) & 0x3fff, view.getUint16(28, true) & 0x3fff];
  const bits = view.getUint32(21, true);
  return [(bits & 0x3fff) + 1, ((bits >>> 14) & 0x3fff) + 1];
}

/** From the header of a PNG, JPEG, WebP or SVG file, since the simulation decodes no pictures. */
export function imageSize(bytes: Uint8Array | undefined): Vec2 | undefined {
  if (!bytes) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    if (view.getUint32(0) === 0x89504e47) return [view.getUint32(16), view.getUint32(20)];
    if (view.getUint16(0) === 0xffd8) return jpegSize(view);
    if (mayBeSvg(bytes)) return svgSize(bytes);
    return view.getUint32(8) === 0x57454250 ? webpSize(view) : undefined;
  } catch {
    // The file ends inside its header.
    return undefined;
  }
}
