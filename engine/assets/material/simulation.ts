import type { Component } from '../../world/component';
import type { Simulation } from '../../world/feature';
import { type MaterialUse, passDecidingMaterial } from './component';

export const simulation: Simulation = {
  /** Another material may mean another pass, and passes look for new members only when the structure changes. */
  installWorld(world) {
    const seen = new WeakMap<Component, string>();
    const note = (component: Component<MaterialUse>): void => {
      const { material } = passDecidingMaterial(component.data);
      if (seen.get(component) !== material) world.revisions.restructure(component);
      seen.set(component, material);
    };
    const { features, bundle } = world.game;
    const declared = Object.entries(bundle.declaredTypes ?? {}).flatMap(([name, { fields, extension }]) =>
      extension ? { name, fields } : [],
    );
    const types = [...features.flatMap(({ schema }) => schema.components), ...declared];
    for (const { name, fields } of types)
      if (Object.hasOwn(fields, 'material') && Object.hasOwn(fields, 'constants'))
        world.components.observe<MaterialUse>({ name }, { added: note, changed: note });
  },
};
