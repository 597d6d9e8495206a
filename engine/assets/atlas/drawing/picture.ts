import type { Bounds } from '../../../base/math/affine';
import type { Vec2, Vec4 } from '../../../base/math/quaternion';
import type { DrawContext, Painter, Texture } from '../../../render/drawing';
import { atlasIn, findClip } from '../atlas';
import { cutsOf, plainSizeIn } from '../geometry';
import { frameOfSprite, type Shown } from '../shown';
import { packedAtlas } from './pages';

/** What a sprite shows now. */
export interface Picture {
  texture: Texture;
  /** Which page of its atlas that is. */
  page?: number;
  /** In pixels. */
  width: number;
  height: number;
  /** The left, top, width and height of its pixels, as fractions of the texture. */
  uv: Vec4;
  /** Set when empty edges are not stored. */
  trim?: Vec4;
  /** Its own nine-slice borders, if it has any. */
  slice9?: Vec4;
  pivot: Vec2;
  flipX: boolean;
  flipY: boolean;
}

const WHOLE: Vec4 = [0, 0, 1, 1];
const MIDDLE: Vec2 = [0.5, 0.5];

export const hasBorders = (slice9: Vec4): boolean => slice9[0] + slice9[1] + slice9[2] + slice9[3] > 0;

export function pictureOf(sprite: Shown, { world, textures }: DrawContext): Picture {
  const { data } = sprite;
  const atlas = atlasIn(world.game.bundle, data.atlas);
  const clip = atlas && findClip(atlas, data.animation);
  if (atlas && clip) {
    const packed = packedAtlas(data.atlas, atlas, textures);
    const { frame, shape, page, uv } = packed.placements[frameOfSprite(sprite, clip)];
    const [width, height] = shape.size;
    const trim = shape.trim[2] < width || shape.trim[3] < height ? shape.trim : undefined;
    const [flipX, flipY] = [data.flipX !== clip.flipX, data.flipY !== clip.flipY];
    const slice9 = frame.region && hasBorders(frame.region.slice9) ? frame.region.slice9 : undefined;
    return { texture: packed.textures[page], page, width, height, uv, trim, slice9, pivot: shape.pivot, flipX, flipY };
  }
  const isPlain = data.image === '' || data.atlas !== '';
  const texture = isPlain ? textures.white : textures.image(data.image);
  const width = isPlain ? plainSizeIn(world.game.bundle.settings) : texture.width;
  const height = isPlain ? plainSizeIn(world.game.bundle.settings) : texture.height;
  return { texture, width, height, uv: WHOLE, trim: undefined, pivot: MIDDLE, flipX: data.flipX, flipY: data.flipY };
}

/** Up to nine quads, which leave out whatever was trimmed. */
export function drawSliced(
  painter: Pick<Painter, 'quad'>,
  { slice9: given, tint }: { slice9: Vec4; tint: Vec4 },
  picture: Picture,
  bounds: Bounds,
): void {
  const { width, height, uv, trim = [0, 0, width, height], flipX, flipY } = picture;
  const slice9 = hasBorders(given) ? given : (picture.slice9 ?? given);
  const [across, down] = [bounds.right - bounds.left, bounds.top - bounds.bottom];
  const columns = cutsOf({
    natural: width,
    drawn: across,
    borders: [slice9[0], slice9[2]],
    trim: [trim[0], trim[2]],
  }).map(([at, u]) => [bounds.left + (flipX ? 1 - at : at) * across, uv[0] + u * uv[2]]);
  const rows = cutsOf({ natural: height, drawn: down, borders: [slice9[1], slice9[3]], trim: [trim[1], trim[3]] }).map(
    ([at, v]) => [bounds.top - (flipY ? 1 - at : at) * down, uv[1] + v * uv[3]],
  );
  if (flipX) columns.reverse();
  if (flipY) rows.reverse();
  for (let row = 1; row < rows.length; row++) {
    for (let column = 1; column < columns.length; column++) {
      const [[left, u0], [right, u1], [top, v0], [bottom, v1]] = [
        columns[column - 1],
        columns[column],
        rows[row - 1],
        rows[row],
      ];
      painter.quad(left, bottom, right, top, u0, v0, u1, v1, tint);
    }
  }
}
