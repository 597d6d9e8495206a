import type { Vec2 } from './math/quaternion';

/** CSS pixels to each unit. */
const UNITS: Record<string, number | undefined> = {
  '': 1,
  px: 1,
  pt: 4 / 3,
  pc: 16,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
};
/** What a browser gives a drawing that says nothing of its size. */
const USUAL_SIZE = [300, 150];
/** The root element comes within this many bytes. */
const HEAD_BYTES = 65_536;

export const mayBeSvg = (bytes: Uint8Array): boolean => /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 64)));

/** In whole pixels: its `width` and `height`, and for either that is absent or a share, what its `viewBox` gives. */
export function svgSize(bytes: Uint8Array): Vec2 | undefined {
  const text = new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES)).replace(/<!--.*?(?:-->|$)/gs, '');
  const [, name, attributes] = /<([\w:]+)((?:[^<>"']|"[^"]*"|'[^']*')*)>/.exec(text) ?? [];
  if (name?.replace(/.*:/, '') !== 'svg') return undefined;
  const written = new Map(
    Array.from(attributes.matchAll(/\s([\w:-]+)\s*=\s*(["'])(.*?)\2/gs), ([, key, , value]) => [key, value.trim()]),
  );
  const [width, height] = ['width', 'height'].map((key) => {
    const [, number, unit = ''] = /^([\d.e+-]+)([a-z%]*)$/.exec(written.get(key) ?? '') ?? [];
    return Number(number) * (UNITS[unit] ?? 0) || undefined;
  });
  const [, , across, down] = (written.get('viewBox') ?? '').split(/[\s,]+/).map(Number);
  const size =
    across > 0 && down > 0
      ? [width ?? (height ?? down) * (across / down), height ?? (width ?? across) * (down / across)]
      : [width ?? USUAL_SIZE[0], height ?? USUAL_SIZE[1]];
  return size.every((side) => side > 0 && side < Infinity)
    ? (size.map((side) => Math.max(1, Math.round(side))) as Vec2)
    : undefined;
}
