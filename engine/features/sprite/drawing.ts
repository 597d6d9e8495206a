import { drawSliced, hasBorders, type Picture, pictureOf } from '../../assets/atlas/drawing/picture';
import { sideOf } from '../../assets/atlas/geometry';
import { materialOf, tagsOf } from '../../assets/material/drawing/materials';
import type { Bounds } from '../../base/math/affine';
import type { Color } from '../../document/schema/fields';
import type { Drawer, Drawing, Material, Painter } from '../../render/drawing';
import { QUAD_MATERIAL } from '../../render/quad-material';
import type { Sprite } from './flipbook';
import { type SpriteData, spriteType } from './schema';

function boundsOf({ size, pivot }: SpriteData, picture: Picture): Bounds {
  const width = sideOf(size, picture.width, picture.height, 0);
  const height = sideOf(size, picture.width, picture.height, 1);
  // A frame's own pivot belongs to its pixels, so it is mirrored with them.
  const left = -(pivot[0] + (picture.pivot[0] - 0.5) * (picture.flipX ? -1 : 1)) * width;
  const bottom = -(pivot[1] + (picture.pivot[1] - 0.5) * (picture.flipY ? -1 : 1)) * height;
  return { left, bottom, right: left + width, top: bottom + height };
}

/** Fills a picture's shape with the quad's colour. */
const FLASH_MATERIAL: Material = {
  ...QUAD_MATERIAL,
  key: 'flash',
  fragment: QUAD_MATERIAL.fragment.replace('texture(image, uv)', 'texture(image, uv).a'),
};

function drawPicture(painter: Painter, { slice9 }: SpriteData, picture: Picture, bounds: Bounds, tint: Color): void {
  if (picture.trim || picture.slice9 || hasBorders(slice9)) {
    drawSliced(painter, { slice9, tint }, picture, bounds);
    return;
  }
  const { uv, flipX, flipY } = picture;
  const u = uv[0] + (flipX ? uv[2] : 0);
  const v = uv[1] + (flipY ? uv[3] : 0);
  const { left, bottom, right, top } = bounds;
  painter.quad(left, bottom, right, top, u, v, flipX ? uv[0] : u + uv[2], flipY ? uv[1] : v + uv[3], tint);
}

const spriteDrawer: Drawer<SpriteData, Sprite['state']> = {
  type: spriteType.name,
  rigid: true,
  tags: ({ data }, { world }) => tagsOf(world.game.bundle, data),

  draw(sprite, painter) {
    const { data } = sprite;
    const { tint, flash } = data;
    const picture = pictureOf(sprite, painter);
    const bounds = boundsOf(data, picture);
    painter.use(
      materialOf(painter.world.game.bundle, painter.textures, data, picture.uv, picture.page, bounds),
      picture.texture,
      data.blendMode,
    );
    drawPicture(painter, data, picture, bounds, tint);
    if (!(flash[3] > 0)) return;
    // It is drawn over the sprite, so that it works with any material.
    painter.use(FLASH_MATERIAL, picture.texture, 'alpha');
    drawPicture(painter, data, picture, bounds, [flash[0], flash[1], flash[2], flash[3] * tint[3]]);
  },

  bounds: (sprite, context) => boundsOf(sprite.data, pictureOf(sprite, context)),
};

export const drawing: Drawing = { drawers: [spriteDrawer] };
