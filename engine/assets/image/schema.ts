import { imageSize } from '../../base/image-size';
import { LIMITS } from '../../base/limits';
import { IMAGE_SUFFIXES } from '../../base/paths';
import type { FeatureSchema } from '../../document/model/feature-schema';

/** Only the header is read. Damage after it shows when the picture is drawn. */
function check(_path: string, bytes: Uint8Array): void {
  const size = imageSize(bytes);
  if (!size) throw new Error('It is damaged, or not a PNG, JPEG or WebP picture. Export it again as one.');
  if (Math.max(...size) > LIMITS.pictureSide)
    throw new Error(
      `It is ${size.join(' by ')} pixels, over the limit of ${LIMITS.pictureSide} a side. Scale it down.`,
    );
}

/** A game carries it only for the decoders behind `image.load`. */
export const schema: FeatureSchema = {
  name: 'image',
  carriedWhenNamed: ['image'],
  components: [],
  assets: [
    { suffixes: IMAGE_SUFFIXES, loadsWithScene: true, isKnownByHead: (head) => imageSize(head) !== undefined, check },
  ],
};
