import type { Drawer, Drawing, Texture, Textures } from '../../render/drawing';
import { QUAD_MATERIAL } from '../../render/quad-material';
import { type SpriteData, spriteType } from './schema';

/** The side of a sprite with neither a picture nor a size. */
const PLAIN_SIZE = 64;

const textureOf = ({ image }: SpriteData, textures: Textures): Texture =>
  image === '' ? textures.white : textures.image(image);

function sideOf({ size, image }: SpriteData, texture: Texture, axis: 0 | 1): number {
  if (size[axis] > 0) return size[axis];
  const natural = axis === 0 ? texture.width : texture.height;
  if (size[1 - axis] > 0) return (size[1 - axis] * natural) / (axis === 0 ? texture.height : texture.width);
  return image === '' ? PLAIN_SIZE : natural;
}

const spriteDrawer: Drawer<SpriteData> = {
  type: spriteType.name,
  tags: () => QUAD_MATERIAL.tags,

  draw({ data }, painter) {
    const texture = textureOf(data, painter.textures);
    const width = sideOf(data, texture, 0);
    const height = sideOf(data, texture, 1);
    const left = -data.pivot[0] * width;
    const bottom = -data.pivot[1] * height;
    const u = data.flipX ? 1 : 0;
    const v = data.flipY ? 1 : 0;
    painter.use(QUAD_MATERIAL, texture, data.blendMode);
    painter.quad(left, bottom, left + width, bottom + height, u, v, 1 - u, 1 - v, data.tint);
  },

  bounds({ data }, { textures }) {
    const texture = textureOf(data, textures);
    const [width, height] = [sideOf(data, texture, 0), sideOf(data, texture, 1)];
    const [left, bottom] = [-data.pivot[0] * width, -data.pivot[1] * height];
    return { left, bottom, right: left + width, top: bottom + height };
  },
};

export const drawing: Drawing = { drawers: [spriteDrawer] };
