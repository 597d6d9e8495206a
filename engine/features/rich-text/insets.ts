// Turns the tags for pictures and icons into things with a size.

import { atlasIn, findClip, shapeOf } from '../../assets/atlas/atlas';
import { stepAt } from '../../assets/atlas/clip';
import { ATLAS_SUFFIX } from '../../assets/atlas/format';
import type { Inset, Span } from '../../assets/text/typesetter';
import type { Vec2 } from '../../base/math/quaternion';
import { hasSuffix } from '../../base/paths';
import { boundInput } from '../../scripting/stdlib/input/devices';
import type { Game } from '../../world/game';
import { pictureSizeIn } from '../../world/manifest';
import type { ServiceKey } from '../../world/services';
import { ICON_HEIGHT, type Icon, iconOf } from './icons';
import type { PictureTag, Piece } from './parse';

/** `unit` is the length of one of an icon's own units, of which there is one of room at each side. */
export type RichInset = Inset & {
  /** It may look different at any step: it is an animation, or follows the device in use. */
  isLive: boolean;
} & ({ picture: PictureTag } | { icon: Icon; unit: number });

/** In an editor's viewport, whose game has no manifest. */
export const LOADED_PICTURE_SIZES: ServiceKey<(path: string) => Vec2> = { name: 'loaded picture sizes' };

const OBJECT_REPLACEMENT = '\ufffc';

function naturalSize({ bundle, services }: Game, { path, frame }: PictureTag): Vec2 | undefined {
  const sizeOf = (image: string): Vec2 | undefined =>
    pictureSizeIn(bundle, image) ?? services.find(LOADED_PICTURE_SIZES)?.(image);
  if (!hasSuffix(path, [ATLAS_SUFFIX])) return sizeOf(path);
  const atlas = atlasIn(bundle, path);
  const clip = atlas && findClip(atlas, frame);
  const first = clip && atlas.frames[stepAt(clip, 0).frame];
  const size = first && sizeOf(first.image);
  return size && shapeOf(first, size).size;
}

/** With no size in its tag, a picture is as high as the font size; as pixel art it keeps its own pixels. */
function pictureInset(game: Game, picture: PictureTag, fontSize: number): RichInset | undefined {
  const size = naturalSize(game, picture);
  if (!size) return undefined;
  const aspect = size[0] / size[1];
  const height = picture.height || picture.width / aspect || (game.bundle.settings.pixelArt ? size[1] : fontSize);
  const atlas = hasSuffix(picture.path, [ATLAS_SUFFIX]) ? atlasIn(game.bundle, picture.path) : undefined;
  const isLive = atlas !== undefined && findClip(atlas, picture.frame)?.mode !== 'still';
  return { picture, isLive, width: picture.width || height * aspect, height };
}

function iconInset(input: string, fontSize: number, isPixelArt: boolean, isLive: boolean): RichInset {
  const icon = iconOf(input, isPixelArt);
  const unit = isPixelArt ? Math.max(1, Math.floor(fontSize / 8)) : fontSize / 8;
  return { icon, unit, isLive, width: (icon.width + 2) * unit, height: ICON_HEIGHT * unit };
}

/** `fontSize` is the text's own. A tag that names nothing in this game stays text. */
export function spanOf(game: Game, { text, look, insertion }: Piece, fontSize: number): Span {
  if (!insertion) return { text, look };
  const size = look.fontSize ?? fontSize;
  let inset: RichInset | undefined;
  if (insertion.kind === 'picture') inset = pictureInset(game, insertion, size);
  else {
    const input = insertion.kind === 'input' ? insertion.name : boundInput(game, insertion.name);
    inset =
      input === undefined
        ? undefined
        : iconInset(input, size, game.bundle.settings.pixelArt, insertion.kind === 'action');
  }
  return inset ? { text: OBJECT_REPLACEMENT, look, inset } : { text, look };
}
