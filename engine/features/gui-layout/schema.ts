import type { JsonObject } from '../../base/json';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { IN_GUI } from '../gui/api';

const isGrid = ({ direction }: JsonObject): boolean => direction === 'grid';

const layoutFields = {
  direction: field.choice('column', ['column', 'row', 'grid'], {
    doc: 'Its children go from the top down, from left to right, or in rows of so many columns.',
  }),
  columns: field.number(4, { doc: 'How many go in a row.', integer: true, min: 1, shownWhen: isGrid }),
  gap: field.number(16, { doc: 'The space between two children.', min: 0, pixelStep: 1 }),
  padding: field.vec4([0, 0, 0, 0], {
    doc: 'The space inside its left, top, right and bottom edges.',
    axes: ['l', 't', 'r', 'b'],
    min: 0,
  }),
  align: field.choice('stretch', ['stretch', 'start', 'center', 'end'], {
    doc: 'Where a child goes across its row or column, or in its cell. The start is the left or the top.',
  }),
  justify: field.choice('start', ['start', 'center', 'end', 'spread'], {
    doc: 'Where the children go along the row or column, if they do not fill it.',
  }),
  fitWidth: field.boolean(false, { doc: 'Makes its box as wide as its children need.' }),
  fitHeight: field.boolean(false, { doc: 'Makes its box as high as its children need.' }),
};

export type LayoutData = DataOf<typeof layoutFields>;

export const layoutType = defineComponentType({
  name: 'guiLayout',
  label: 'Layout',
  doc: "Arranges its node's children in a column, a row or a grid.",
  icon: 'rows-3',
  ...IN_GUI,
  fields: layoutFields,
});

export const itemType = defineComponentType({
  name: 'guiLayoutItem',
  label: 'Layout item',
  doc: "How its node takes part in its parent's layout, and whether it fits its own text.",
  icon: 'move-horizontal',
  ...IN_GUI,
  fields: {
    grow: field.number(0, { doc: 'Its share of the room that is left over, or of the room that is lacking.', min: 0 }),
    fitWidth: field.boolean(false, { doc: 'Makes a text or a widget as wide as its words need.' }),
    fitHeight: field.boolean(false, { doc: 'Makes a text or a widget as high as its words need.' }),
    ignored: field.boolean(false, { doc: 'Keeps its own position and size, and takes no room.' }),
  },
});

export const safeAreaType = defineComponentType({
  name: 'guiSafeArea',
  label: 'Safe area',
  doc: "Keeps a top node clear of a phone's notch and bars: it is anchored and stretched within the rest of the screen.",
  icon: 'smartphone',
  ...IN_GUI,
  fields: {
    margin: field.number(0, {
      doc: 'The least that it keeps from every edge, as for a television.',
      min: 0,
      max: 25,
      unit: '%',
    }),
  },
});

export const schema: FeatureSchema = {
  name: 'gui-layout',
  label: 'GUI layout',
  components: [layoutType, itemType, safeAreaType],
  requires: ['gui'],
  previews: true,
};
