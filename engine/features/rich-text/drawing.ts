import { RICH_TEXT_PAINTER } from '../../assets/text/drawing/placement';
import type { Drawing } from '../../render/drawing';
import { drawRichText, glyphAtlasOf } from './drawing/text';
import { LOADED_PICTURE_SIZES } from './insets';
import { isPlayed } from './played';

export const drawing: Drawing = {
  // A simulation must not import drawing code, so these services are provided here.
  prepare(game, { textures }) {
    game.services.provide(RICH_TEXT_PAINTER, drawRichText);
    if (!isPlayed(game))
      game.services.provide(LOADED_PICTURE_SIZES, (path) => [textures.image(path).width, textures.image(path).height]);
    return undefined;
  },
  epoch: (textures) => glyphAtlasOf(textures).beginFrame(),
};
