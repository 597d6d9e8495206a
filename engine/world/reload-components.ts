import { jsonEqual, own } from '../base/json';
import type { TypeKey } from './components';
import type { BundleChanges } from './feature';
import type { Game } from './game';
import { dataOfSpec } from './instantiate';

/** For types that `reloadsFromScenes`: gives the fields that were edited to the running components of the same scene. */
export function reloadComponents(game: Game, { previous }: BundleChanges, types: readonly TypeKey[]): void {
  for (const world of game.worlds) {
    const [before, after] = [previous, game.bundle].map(({ scenes }) => own(scenes, world.options.path)?.objects ?? []);
    if (before === after) continue;
    const [oldById, newById] = [before, after].map((all) => new Map(all.map(({ id, components }) => [id, components])));
    for (const component of types.flatMap((type) => world.components.all(type))) {
      const [old, edited] = [oldById, newById].map((byId) => {
        const specs = byId.get(world.idOf(component.entity));
        const spec = specs?.find(({ id, type }) => id === component.id && type === component.type);
        return spec && dataOfSpec(game, spec, (id) => world.find(id));
      });
      if (!old || !edited) continue;
      const changed = Object.entries(edited).filter(([name, value]) => !jsonEqual(value, Reflect.get(old, name)));
      Object.assign(component.data, Object.fromEntries(changed));
      if (changed.length > 0) world.components.touch(component);
    }
  }
}
