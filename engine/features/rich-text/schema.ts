import type { FeatureSchema } from '../../document/model/feature-schema';

/** What the `markup`, `visibleCharacters` and `revealSpeed` of labels and text nodes do. */
export const schema: FeatureSchema = {
  name: 'rich-text',
  components: [],
  carriedWhenNamed: ['markup'],
  // A script may have a variable of its own called `markup`, so that word counts only where it turns the field on.
  carriedWhenWritten:
    /visible_?characters|reveal_?speed|^markup$|["'`]markup["'`]|set_?markup|\.markup\s*=|\bmarkup\s*[:=]\s*true/i,
  // The label feature has the default font.
  requires: ['label', 'typesetting'],
  previews: true,
};
