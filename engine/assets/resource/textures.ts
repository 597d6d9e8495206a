import { own } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import type { CallContext } from '../../scripting/api/api';
import { readArguments } from '../../scripting/api/arguments';
import { bytesOf, copyBuffer } from '../../scripting/api/buffers';
import { copyAsRgba, MAX_SCRIPT_TEXTURE_SIDE } from '../../scripting/api/pixels';
import type { Game } from '../../world/game';
import { pictureSizeIn } from '../../world/manifest';
import { RESOURCES, type ScriptTexture } from './state';

/** Bytes a pixel, by format. */
const FORMATS: Record<string, number> = { luminance: 1, luminance_alpha: 2, rgb: 3, rgba: 4 };
const OPTIONS = {
  width: 'number',
  height: 'number',
  format: 'string',
  type: 'string?',
  x: 'number?',
  y: 'number?',
  mipmap: 'number?',
} as const;

interface Patch {
  width: number;
  height: number;
  channels: number;
  /** From the bottom left. Absent for a whole texture. */
  at?: Vec2;
}

export function readPatch(context: CallContext, table: object): Patch {
  const given = readArguments(context, OPTIONS, table);
  const { width, height, x, y, mipmap } = given as Record<string, number>;
  const channels = own(FORMATS, given.format as string);
  if ((given.type ?? '2d') !== '2d') throw new Error('Only graphics.TEXTURE_TYPE_2D is supported.');
  if (!channels) throw new Error('The format must be graphics.TEXTURE_FORMAT_LUMINANCE, LUMINANCE_ALPHA, RGB or RGBA.');
  if (mipmap) throw new Error('Writing to one mip level is not supported. The levels are made from the first.');
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SCRIPT_TEXTURE_SIDE))
    throw new Error(`The width and the height must be whole numbers from 1 to ${MAX_SCRIPT_TEXTURE_SIDE}.`);
  return {
    width,
    height,
    channels,
    at: x === undefined && y === undefined ? undefined : [Math.round(x ?? 0), Math.round(y ?? 0)],
  };
}

/** The texture that a script has set for this path, or else the game's image. */
export function findTexture(game: Game, path: string): ScriptTexture | undefined {
  const size = pictureSizeIn(game.bundle, path);
  const pieces: ScriptTexture['pieces'] = size ? [{ image: path, rect: [0, 0, ...size], at: [0, 0] }] : [];
  return game.resource(RESOURCES).textures.get(path) ?? (size && { width: size[0], height: size[1], pieces });
}

export function requireTexture(game: Game, path: string): ScriptTexture {
  const texture = findTexture(game, path);
  if (!texture)
    throw new Error(
      `There is no texture ${path}. Make it with resource.create_texture, or write its path as one string.`,
    );
  return texture;
}

/** The rows of `buffer` run from the bottom up, as in Defold. What falls outside the texture is left out. */
export function patched(
  old: ScriptTexture | undefined,
  { width, height, channels, at }: Patch,
  buffer: unknown,
): ScriptTexture {
  const source = bytesOf(copyBuffer(buffer).streams[0].values);
  if (source.length < width * height * channels)
    throw new Error(
      `${width} by ${height} pixels need ${width * height * channels} bytes, and the buffer has ${source.length}.`,
    );
  const texture = old && at ? old : { width, height, pieces: [] };
  const area = texture.width * texture.height;
  const { pixels, mask } = texture.written ?? { pixels: new Uint8Array(area * 4), mask: new Uint8Array(area) };
  const [left, bottom] = at ?? [0, 0];
  for (let y = Math.max(0, -bottom); y < Math.min(height, texture.height - bottom); y++) {
    for (let x = Math.max(0, -left); x < Math.min(width, texture.width - left); x++) {
      const to = (texture.height - 1 - bottom - y) * texture.width + left + x;
      copyAsRgba(source, channels, y * width + x, pixels, to);
      mask[to] = 1;
    }
  }
  return { ...texture, written: { pixels, mask } };
}
