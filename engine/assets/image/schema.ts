import { imageSize } from '../../base/image-size';
import { LIMITS } from '../../base/limits';
import { IMAGE_SUFFIXES } from '../../base/paths';
import { mayBeSvg } from '../../base/svg-size';
import type { FeatureSchema } from '../../document/model/feature-schema';

const LINKED_PICTURE = /<image\s[^<>]*?\bhref\s*=\s*["'](?!data:|#)([^"']{1,200})/;

/** Only the header is read. Damage after it shows when the picture is drawn. */
function check(_path: string, bytes: Uint8Array): void {
  const size = imageSize(bytes);
  if (!size) throw new Error('It is damaged, or not a PNG, JPEG, WebP or SVG picture. Export it again as one.');
  if (Math.max(...size) > LIMITS.pictureSide)
    throw new Error(
      `It is ${size.join(' by ')} pixels, over the limit of ${LIMITS.pictureSide} a side. Scale it down.`,
    );
  const [, linked] = (mayBeSvg(bytes) && LINKED_PICTURE.exec(new TextDecoder().decode(bytes))) || [];
  if (linked) throw new Error(`It links to ${linked}, which a drawing cannot load here. Embed that picture in it.`);
}

/** A game carries it only for the decoders behind `image.load`. */
export const schema: FeatureSchema = {
  name: 'image',
  carriedWhenNamed: ['image'],
  components: [],
  assets: [
    {
      suffixes: IMAGE_SUFFIXES,
      loadsWithScene: true,
      isKnownByHead: (head) => !mayBeSvg(head) && imageSize(head) !== undefined,
      check,
    },
  ],
};
