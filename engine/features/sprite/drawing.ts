import { atlasIn, findClip } from '../../assets/atlas/atlas';
import { packedAtlas } from '../../assets/atlas/drawing/pages';
import { materialOf, tagsOf } from '../../assets/material/drawing/materials';
import type { Bounds } from '../../base/math/affine';
import type { Vec2, Vec4 } from '../../base/math/quaternion';
import type { DrawContext, Drawer, Drawing, Painter, Texture } from '../../render/drawing';
import { frameOfSprite, type Shown, type Sprite } from './flipbook';
import { cutsOf, PLAIN_SIZE, sideOf } from './geometry';
import { type SpriteData, spriteType } from './schema';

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
  pivot: Vec2;
  flipX: boolean;
  flipY: boolean;
}

const WHOLE: Vec4 = [0, 0, 1, 1];
const MIDDLE: Vec2 = [0.5, 0.5];

export function pictureOf(sprite: Shown, { world, textures }: DrawContext): Picture {
  const { data } = sprite;
  const atlas = atlasIn(world.game.bundle, data.atlas);
  const clip = atlas && findClip(atlas, data.animation);
  if (atlas && clip) {
    const packed = packedAtlas(data.atlas, atlas, textures);
    const { shape, page, uv } = packed.placements[frameOfSprite(sprite, clip)];
    const [width, height] = shape.size;
    const trim = shape.trim[2] < width || shape.trim[3] < height ? shape.trim : undefined;
    const [flipX, flipY] = [data.flipX !== clip.flipX, data.flipY !== clip.flipY];
    return { texture: packed.textures[page], page, width, height, uv, trim, pivot: shape.pivot, flipX, flipY };
  }
  const isPlain = data.image === '' || data.atlas !== '';
  const texture = isPlain ? textures.white : textures.image(data.image);
  const width = isPlain ? PLAIN_SIZE : texture.width;
  const height = isPlain ? PLAIN_SIZE : texture.height;
  return { texture, width, height, uv: WHOLE, trim: undefined, pivot: MIDDLE, flipX: data.flipX, flipY: data.flipY };
}

function boundsOf({ size, pivot }: SpriteData, picture: Picture): Bounds {
  const width = sideOf(size, picture.width, picture.height, 0);
  const height = sideOf(size, picture.width, picture.height, 1);
  // A frame's own pivot belongs to its pixels, so it is mirrored with them.
  const left = -(pivot[0] + (picture.pivot[0] - 0.5) * (picture.flipX ? -1 : 1)) * width;
  const bottom = -(pivot[1] + (picture.pivot[1] - 0.5) * (picture.flipY ? -1 : 1)) * height;
  return { left, bottom, right: left + width, top: bottom + height };
}

/** Up to nine quads, which leave out whatever was trimmed. */
export function drawSliced(
  painter: Pick<Painter, 'quad'>,
  { slice9, tint }: Pick<SpriteData, 'slice9' | 'tint'>,
  picture: Picture,
  bounds: Bounds,
): void {
  const { width, height, uv, trim = [0, 0, width, height], flipX, flipY } = picture;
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

const spriteDrawer: Drawer<SpriteData, Sprite['state']> = {
  type: spriteType.name,
  rigid: true,
  tags: ({ data }, { world }) => tagsOf(world.game.bundle, data),

  draw(sprite, painter) {
    const { data } = sprite;
    const picture = pictureOf(sprite, painter);
    const { uv, flipX, flipY } = picture;
    const bounds = boundsOf(data, picture);
    painter.use(
      materialOf(painter.world.game.bundle, painter.textures, data, uv, picture.page, bounds),
      picture.texture,
      data.blendMode,
    );
    const { slice9 } = data;
    if (picture.trim || slice9[0] + slice9[1] + slice9[2] + slice9[3] > 0) {
      drawSliced(painter, data, picture, bounds);
      return;
    }
    const u = uv[0] + (flipX ? uv[2] : 0);
    const v = uv[1] + (flipY ? uv[3] : 0);
    const { left, bottom, right, top } = bounds;
    painter.quad(left, bottom, right, top, u, v, flipX ? uv[0] : u + uv[2], flipY ? uv[1] : v + uv[3], data.tint);
  },

  bounds: (sprite, context) => boundsOf(sprite.data, pictureOf(sprite, context)),
};

export const drawing: Drawing = { drawers: [spriteDrawer] };
