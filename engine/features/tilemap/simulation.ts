import { type JsonObject, jsonEqual } from '../../base/json';
import { liveData } from '../../document/schema/field-values';
import type { Bundle } from '../../world/bundle';
import type { Simulation } from '../../world/feature';
import { TILE_SHAPES, type TileShapes } from '../physics/api';
import { renewBodies } from './bodies';
import { asBox, collisionOutlines } from './collision';
import type { TileMap } from './map';
import { tileMapType } from './schema';
import { TILE_SET_SUFFIX } from './tile-set';

const tileShapes: TileShapes = (world, entity, group) => {
  const maps = world.components.of(entity).filter(({ type }) => type === tileMapType.name) as TileMap[];
  if (maps.length === 0) return undefined;
  return maps
    .flatMap((map) => collisionOutlines(world.game.bundle, map, group))
    .map((points) => {
      const box = asBox(points);
      if (!box) return { type: 'polygon', points };
      const { left, bottom, right, top } = box;
      return { type: 'box', size: [right - left, top - bottom], position: [(left + right) / 2, (bottom + top) / 2] };
    });
};

export const simulation: Simulation = {
  installGame: (game) => game.services.provide(TILE_SHAPES, tileShapes),

  installWorld(world) {
    /** Snapshots share a frozen list and hashes remember it, so the size of a map costs them nothing. */
    const freezeRows = ({ data }: Pick<TileMap, 'data'>): void => {
      for (const { rows } of data.layers) Object.freeze(rows);
    };
    world.components.observe(tileMapType, { added: freezeRows, changed: freezeRows });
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
