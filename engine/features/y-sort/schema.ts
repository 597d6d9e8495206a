import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';

const ySortFields = {
  includesSpawned: field.boolean(true, {
    doc: 'What factories and code spawn at the top of the scene is sorted along with its descendants.',
  }),
};

export const ySortType = defineComponentType({
  name: 'ySort',
  label: 'Y-sort',
  gathersObjects: true,
  doc: "Draws its object's descendants at equal z in the order of their y, so that what is lower on the screen is in front.",
  icon: 'arrow-down-narrow-wide',
  category: 'Visuals',
  isTracked: true,
  fields: ySortFields,
});

const sortPointFields = {
  offset: field.number(0, { doc: "How far above its object's position the point is. Feet are usually below." }),
};

export type SortPointData = DataOf<typeof sortPointFields>;

export const sortPointType = defineComponentType({
  name: 'sortPoint',
  label: 'Sort point',
  doc: 'Under a Y-sort, its object and all beneath it are sorted as one, by the height of this point.',
  icon: 'arrow-down-to-dot',
  category: 'Visuals',
  isTracked: true,
  fields: sortPointFields,
});

export const schema: FeatureSchema = { name: 'y-sort', label: 'Y-sort', components: [ySortType, sortPointType] };
