import type { Variable } from '../player/inspection/debug-protocol';
import { withoutTrace } from '../replay/live-values';
import { LUA_MACHINE } from '../scripting/lua/service';
import { NO_ENTITY } from '../world/entity';
import type { Game } from '../world/game';
import type { ArgumentOf } from './debugger';
import { LuaAccess } from './lua/lua-access';
import type { ScriptAccess } from './script-access';
import { TYPESCRIPT_ACCESS } from './typescript/js-value';
import { VariableWriter } from './values';

/** The `self` of each script of an object, in the game that is being played. */
export function readSelves(game: Game, { world: worldId, id, open }: ArgumentOf<'selves'>): Variable[] {
  const world = game.world(worldId);
  const entity = world?.find(id) ?? NO_ENTITY;
  if (!world || entity === NO_ENTITY) return [];
  const machine = game.services.find(LUA_MACHINE);
  const languages: ScriptAccess[] = machine ? [TYPESCRIPT_ACCESS, new LuaAccess(game, machine)] : [TYPESCRIPT_ACCESS];
  const components = world.components.of(entity);
  const writer = new VariableWriter([...open, ...components.map((each) => JSON.stringify([each.id]))]);
  return withoutTrace(game, () =>
    components.flatMap((component) =>
      languages.flatMap(
        (language) => language.withSelf(component, (self) => writer.variable([component.id], self)) ?? [],
      ),
    ),
  );
}
