import type { Component } from '../../world/component';
import type { Simulation } from '../../world/feature';
import type { MaterialUse } from './component';

/** The one that decides its pass. A model without its own has that of its first surface that names one. */
const leadingMaterial = ({ material, surfaces }: MaterialUse & { surfaces?: { material: string }[] }): string =>
  material || (Array.isArray(surfaces) && surfaces.find((surface) => surface?.material)?.material) || '';

export const simulation: Simulation = {
  /** Another material may mean another pass, and passes look for new members only when the structure changes. */
  installWorld(world) {
    const seen = new WeakMap<Component, string>();
    const note = (component: Component<MaterialUse>): void => {
      const material = leadingMaterial(component.data);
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
