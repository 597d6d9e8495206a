import { PREFAB_SUFFIX, SCENE_SUFFIX } from '../../base/paths';
import type { Finding } from '../../base/problem';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType, type Spawning } from '../../document/schema/schema';

const dynamicPrototype = field.boolean(false, {
  doc: "Lets scripts choose another prototype. The scene then reserves the project's Max counts for every component type.",
});

const factoryFields = {
  prototype: field.asset([PREFAB_SUFFIX], { doc: 'The prefab that it makes copies of.' }),
  dynamicPrototype,
};

export type FactoryData = DataOf<typeof factoryFields>;

const spawns = (data: FactoryData): Spawning => ({ prototype: data.prototype, isDynamic: data.dynamicPrototype });

const validate = ({ prototype, dynamicPrototype }: FactoryData): Finding[] =>
  prototype === '' && !dynamicPrototype
    ? [{ severity: 'warning', field: 'prototype', message: 'The factory has nothing to make. Choose its prototype.' }]
    : [];

export const factoryType = defineComponentType({
  name: 'factory',
  label: 'Factory',
  doc: 'Spawns copies of a prefab when a script calls factory.create.',
  icon: 'factory',
  category: 'Logic',
  isTracked: true,
  fields: factoryFields,
  spawns,
  validate,
});

export const collectionFactoryType = defineComponentType({
  name: 'collectionFactory',
  label: 'Collection factory',
  doc: 'Spawns all the objects of a scene or a prefab when a script calls collectionfactory.create.',
  icon: 'boxes',
  category: 'Logic',
  isTracked: true,
  fields: {
    prototype: field.asset([PREFAB_SUFFIX, SCENE_SUFFIX], { doc: 'The scene or prefab that it makes copies of.' }),
    dynamicPrototype,
  },
  spawns,
  validate,
});

const proxyFields = { collection: field.asset([SCENE_SUFFIX], { doc: 'The scene that it loads.', label: 'Scene' }) };

export type ProxyData = DataOf<typeof proxyFields>;

export const collectionProxyType = defineComponentType({
  name: 'collectionProxy',
  label: 'Collection proxy',
  doc: 'Loads and unloads another scene, such as a level, as a world of its own.',
  icon: 'layers',
  category: 'Logic',
  fields: proxyFields,
});

export const schema: FeatureSchema = {
  name: 'factory',
  bundledWithDynamicGames: true,
  components: [factoryType, collectionFactoryType, collectionProxyType],
};
