import { FONT_SUFFIXES, hasSuffix, IMAGE_SUFFIXES } from '../base/paths';
import type { Drawing } from '../render/drawing';
import type { TextureStore } from '../render/texture-store';
import type { Bundle } from '../world/bundle';
import { pictureSizeIn } from '../world/manifest';
import type { AssetHolder } from './scene-loader';

/** Holds what is drawn: pictures, fonts, and whatever a feature's drawing asks for. */
export function pictureHolder(textures: TextureStore, drawings: readonly Drawing[], bundle: () => Bundle): AssetHolder {
  return {
    load(path) {
      if (hasSuffix(path, IMAGE_SUFFIXES)) textures.preload(path, pictureSizeIn(bundle(), path));
      if (hasSuffix(path, FONT_SUFFIXES)) textures.fontFamily(path);
      for (const drawing of drawings) drawing.preload?.(path, textures);
      return textures.settled(path);
    },
    refresh: (path) => textures.refresh(path),
    keepOnly: (paths) => textures.keepOnly(paths),
  };
}
