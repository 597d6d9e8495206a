import { own } from '../../base/json';
import { scriptType } from '../../scripting/lua/schema';
import { LUA_MACHINE } from '../../scripting/lua/service';
import type { Bundle, ComponentSpec } from '../../world/bundle';
import type { World } from '../../world/world';
import { collectionFactoryType, factoryType } from '../factory/api';

const FACTORIES = [factoryType.name, collectionFactoryType.name];

/** The Lua scripts that a component is, holds as a GUI does, or can spawn. `seen` has the files that have been through. */
function scriptsOf(bundle: Bundle, { type, values }: ComponentSpec, seen: Set<string>): string[] {
  const isFactory = FACTORIES.includes(type);
  const path = isFactory ? values.prototype : values.file;
  if (typeof path !== 'string' || path === '' || seen.has(path)) return [];
  seen.add(path);
  if (type === scriptType.name) return [path];
  return (
    (own(bundle.scenes, path)?.objects ?? [])
      // The scripts of a GUI's templates do not run.
      .filter(({ id }) => isFactory || id.lastIndexOf('/') === 0)
      .flatMap(({ components }) => components.flatMap((each) => scriptsOf(bundle, each, seen)))
  );
}

/** Runs the top level of every script that a new scene can use, so that any `init` finds the globals that they define. */
export function preloadScripts(world: World): void {
  const { bundle, services } = world.game;
  const lua = services.find(LUA_MACHINE);
  if (!lua) return;
  const seen = new Set<string>();
  for (const { id, components } of bundle.scenes[world.options.path].objects)
    for (const spec of components)
      for (const file of scriptsOf(bundle, spec, seen)) lua.run('preload', world.id, world.find(id), spec.id, file);
}
