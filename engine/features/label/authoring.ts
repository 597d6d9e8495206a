import { readFontMetrics } from '../../assets/text/font-file';
import { FONT_SUFFIXES } from '../../base/paths';
import type { Authoring } from '../../document/model/feature-schema';

function check(_path: string, bytes: Uint8Array): void {
  if (!readFontMetrics(bytes))
    throw new Error('It is damaged, or not a TrueType, OpenType or WOFF font with Unicode letters.');
}

/** The reader of font files, which a build needs and a game must not carry. */
export const authoring: Authoring = {
  assets: [{ suffixes: FONT_SUFFIXES, loadsWithScene: true, check }],
  assetFacts: { suffixes: FONT_SUFFIXES, read: readFontMetrics },
};
