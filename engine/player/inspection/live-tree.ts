import type { Entity } from '../../world/entity';
import type { Game } from '../../world/game';
import type { World } from '../../world/world';
import type { LiveTree } from './protocol';

/** A longer list would cost the game more than it tells the user. */
const MAX_LISTED_OBJECTS = 20_000;

/** The id that the objects of one spawn start with, such as `/instance3`. */
const spawnOf = (id: string): string => id.split('/', 2).join('/');

/** Lists a play's objects for the outline. */
export class TreeLister {
  /** By a world's id and a spawn's. No id is used twice, so this holds after a rewind without being part of the state. */
  private readonly prefabs = new Map<string, string>();

  /** Call it before a game starts. */
  listenTo(game: Game): void {
    game.onSpawn = (world, id, prefab): void => void this.prefabs.set(`${world.id} ${id}`, prefab);
  }

  list(world: World): LiveTree['worlds'][number] {
    const depths = new Map<Entity, number>();
    const objects = world
      .descendantsOf()
      .slice(0, MAX_LISTED_OBJECTS)
      .map((entity) => {
        const [id, depth] = [world.idOf(entity), (depths.get(world.parentOf(entity)) ?? -1) + 1];
        const prefab = this.prefabs.get(`${world.id} ${spawnOf(id)}`);
        const components = world.components.of(entity).map(({ id, type, enabled }) => ({ id, type, enabled }));
        depths.set(entity, depth);
        return { id, depth, components, ...(prefab && { prefab }) };
      });
    return { id: world.id, path: world.options.path, count: world.state.objects.count, objects };
  }
}
