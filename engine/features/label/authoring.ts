import type { FontMetrics } from '../../assets/text/metrics';
import { FONT_SUFFIXES } from '../../base/paths';
import type { Authoring } from '../../document/model/feature-schema';

/** The reader is slow to load, and many projects have no font. */
async function read(bytes: Uint8Array): Promise<FontMetrics | undefined> {
  return (await import('../../assets/text/font-file')).readFontMetrics(bytes);
}

async function check(_path: string, bytes: Uint8Array): Promise<void> {
  if (!(await read(bytes)))
    throw new Error('It is damaged, or not a TrueType, OpenType or WOFF font with Unicode letters.');
}

/** The reader of font files, which a build needs and a game must not carry. */
export const authoring: Authoring = {
  assets: [{ suffixes: FONT_SUFFIXES, loadsWithScene: true, check }],
  assetFacts: { suffixes: FONT_SUFFIXES, read },
};
