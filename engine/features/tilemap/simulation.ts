import { type JsonObject, jsonEqual } from '../../base/json';
import { liveData } from '../../document/schema/field-values';
import type { Bundle } from '../../world/bundle';
import type { Simulation } from '../../world/feature';
import { TILE_SHAPES } from '../physics/api';
import { renewBodies, renewChunks, tileShapes } from './bodies';
import type { TileMap } from './map';
import { tileMapType } from './schema';
import { TILE_SET_SUFFIX } from './tile-set';

export const simulation: Simulation = {
  installGame: (game) => game.services.provide(TILE_SHAPES, tileShapes),

  installWorld(world) {
    const follow = (map: TileMap): void => {
      // Snapshots share a frozen list and hashes remember it, so the size of a map costs them nothing.
      for (const { rows } of map.data.layers) Object.freeze(rows);
      renewChunks(world, map);
    };
    world.components.observe(tileMapType, { added: follow, changed: follow, removed: follow });
  },

  /** What is painted while the game plays shows at once. Rows that its scripts have changed stay as they are. */
  reload(game, { previous, data }) {
    for (const world of game.worlds) {
      const { path } = world.options;
      const [before, after] = [mapSpecs(previous, path), mapSpecs(game.bundle, path)];
      const hasNewTiles = data.some((file) => file.endsWith(TILE_SET_SUFFIX));
      for (const map of world.components.all(tileMapType) as TileMap[]) {
        const address = `${world.idOf(map.entity)}#${map.id}`;
        const values = after.get(address);
        const isEdited = values !== undefined && !jsonEqual(values, before.get(address));
        if (isEdited) map.data = liveData(tileMapType.fields, values) as TileMap['data'];
        if (!isEdited && !hasNewTiles) continue;
        world.components.touch(map);
        renewBodies(world, map);
      }
    }
  },
};

/** The stored values of a scene's tile maps, by address. */
function mapSpecs({ scenes }: Bundle, path: string): Map<string, JsonObject> {
  return new Map(
    (scenes[path]?.objects ?? []).flatMap(({ id, components }) =>
      components
        .filter(({ type }) => type === tileMapType.name)
        .map((spec) => [`${id}#${spec.id}`, spec.values] as const),
    ),
  );
}
