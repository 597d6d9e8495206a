import type { Reparenting } from '../../compat/defold/object-timing';
import { runtimeOf } from '../../scripting/api/runtime';
import { setParent } from '../../scripting/api/set-parent';
import { indexOf, NO_ENTITY } from '../../world/entity';
import type { Message } from '../../world/messages';
import type { World } from '../../world/world';
import type { SeenTransforms } from './seen-transforms';

/** Carries out a `set_parent`. Its sender has gone on since, so a fault is only a warning. */
export function reparent(world: World, seen: SeenTransforms, { to: { entity }, data, sender }: Message): void {
  if (!world.isAlive(entity)) return;
  const { game } = world;
  const { parent: id, keepsPlace } = data as Reparenting;
  const warn = (text: string): void =>
    runtimeOf(game).warn({ ...sender, game, world: game.world(sender?.world ?? 0) ?? world }, `set_parent: ${text}`);
  const parent = id === undefined ? NO_ENTITY : world.find(id);
  if (id !== undefined && parent === NO_ENTITY)
    warn(`There is no object ${id}, so ${world.idOf(entity)} goes to the top level.`);
  if (parent === world.parentOf(entity)) return;
  if (parent !== NO_ENTITY && world.state.objects.hierarchy.isWithin(indexOf(parent), indexOf(entity))) {
    warn(`${world.idOf(entity)} cannot go under ${id}: that would be a cycle.`);
    return;
  }
  setParent(world, entity, parent, keepsPlace);
  if (!keepsPlace) seen.copy(entity);
}
