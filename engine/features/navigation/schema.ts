import type { JsonObject } from '../../base/json';
import { cornersOf } from '../../base/math/bounds';
import type { Vec2 } from '../../base/math/quaternion';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { groupField } from '../physics/api';

/** The longest side of a walkable area, and the largest radius. */
export const MAX_EXTENT = 1_000_000;

export const NAVIGATION_COLORS = { area: '#5fe0b0', blocked: '#ff6b6b', dear: '#ffb454', cheap: '#62a8ff' };

export const costColor = (cost: number): string => (cost < 1 ? NAVIGATION_COLORS.cheap : NAVIGATION_COLORS.dear);

export const boxAbout = ([width, height]: Vec2): Vec2[] =>
  cornersOf({ left: -width / 2, bottom: -height / 2, right: width / 2, top: height / 2 });

const SIZE = { axes: ['w', 'h'] as [string, string], above: 0, max: MAX_EXTENT, pixelStep: 2 };
const RADIUS = { min: 0, max: MAX_EXTENT, pixelStep: 1, unit: 'px' };

const areaFields = {
  size: field.vec2([1920, 1080], { doc: 'The full width and height, centred on its object.', ...SIZE }),
  groups: field.list(groupField({ doc: 'The name of a group.' }), {
    doc: 'The collision groups that are obstacles; none listed means all.',
    label: 'Obstacles',
    itemLabel: 'Group',
    widget: 'filter',
  }),
  alwaysShown: field.boolean(true, {
    doc: 'The viewport shows what is blocked even while something else is selected.',
    section: 'In the editor',
  }),
  previewRadius: field.number(16, {
    doc: 'The viewport shows what is blocked for an agent of this radius.',
    ...RADIUS,
  }),
};

export type NavigationData = DataOf<typeof areaFields>;

export const navigationType = defineComponentType({
  name: 'navigation',
  label: 'Navigation area',
  doc: 'Marks a rectangle in which agents and scripts can find paths around static colliders and solid tiles.',
  icon: 'map',
  category: 'Physics',
  fields: areaFields,
  reloadsFromScenes: true,
});

const costFields = {
  size: field.vec2([256, 256], { doc: 'The full width and height, centred on its object.', ...SIZE }),
  cost: field.number(4, {
    doc: 'A pixel in it counts as this many. Paths avoid more than 1, and prefer less.',
    min: 0.01,
    max: 1000,
    step: 0.1,
  }),
};

export type CostData = DataOf<typeof costFields>;

export const costType = defineComponentType({
  name: 'navigationCost',
  label: 'Navigation cost',
  doc: 'Makes paths avoid or prefer a rectangle of ground, such as a swamp or a road.',
  icon: 'weight',
  category: 'Physics',
  fields: costFields,
  reloadsFromScenes: true,
});

const agentFields = {
  target: field.object({ doc: 'The object that it follows.' }),
  targetGroup: {
    ...groupField({
      doc: 'With no target, it follows the nearest body of this collision group. With neither, it waits for navigation.move_to.',
    }),
    default: '',
    shownWhen: ({ target }: JsonObject): boolean => target === '',
  },
  range: field.number(0, {
    doc: 'It sets off when its target comes this near, and gives up at one and a half times that. 0 is any distance.',
    ...RADIUS,
  }),
  speed: field.number(200, { doc: 'How fast it walks.', min: 0, max: MAX_EXTENT, pixelStep: 1, unit: 'px/s' }),
  radius: field.number(16, {
    doc: 'How far it keeps from obstacles. Make it large enough to hold its own collider.',
    ...RADIUS,
  }),
  stopDistance: field.number(32, { doc: 'It has arrived when this much of the way is left.', ...RADIUS }),
  replanInterval: field.number(0.5, {
    doc: 'The time between two searches for a path.',
    label: 'Re-plan every',
    min: 0,
    step: 0.05,
    unit: 's',
  }),
  avoidance: field.boolean(true, { doc: 'It keeps its distance from other agents that have this on.' }),
};

export type AgentData = DataOf<typeof agentFields>;

export const agentType = defineComponentType({
  name: 'navigationAgent',
  movesObject: () => true,
  label: 'Navigation agent',
  doc: 'Walks its object to a target, around obstacles and other agents.',
  icon: 'route',
  category: 'Physics',
  fields: agentFields,
  readings: ['moving', 'velocity', 'facing'],
  reloadsFromScenes: true,
});

export const schema: FeatureSchema = {
  name: 'navigation',
  components: [navigationType, costType, agentType],
  carriedWhenNamed: ['navigation'],
};
