import { FONT_SUFFIXES } from '../../document/paths';
import type { FeatureSchema } from '../../document/schema';
import { schema as played } from './schema';
import { readFontMetrics } from './text/font-file';

/** With the reader of font files, which a build needs and a game must not carry. */
export const schema: FeatureSchema = { ...played, assetFacts: { suffixes: FONT_SUFFIXES, read: readFontMetrics } };
