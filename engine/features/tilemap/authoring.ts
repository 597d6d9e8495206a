import { isJsonArray, isJsonObject, type JsonObject } from '../../base/json';
import type { Authoring } from '../../document/model/feature-schema';
import { namesInList, secondArgumentOf } from '../../document/schema/field-walk';
import type { NameSet } from '../../document/schema/fields';
import { checkTiles } from './missing-tiles';
import { schema, tileMapType } from './schema';
import { TILE_SET_SHEETS } from './sheet-rules';

const LAYER_NAMES: NameSet = {
  namesIn: ({ layers }) => namesInList(tileMapType.fields.layers, layers, 'id'),
  isNameAfter: secondArgumentOf('tilemap\\.(?:[gs]et_?tile\\w*|set_?visible)'),
};

const checkedType: typeof tileMapType = {
  ...tileMapType,
  names: [LAYER_NAMES],
  validateLinks: (data, read, sizeOf) => [
    ...(tileMapType.validateLinks?.(data, read, sizeOf) ?? []),
    ...checkTiles(data, read, sizeOf),
  ],
};

/** Older editors would give the tiles of a sheet that has grown other numbers, and would make one-way tiles solid. */
function formatFor({ numbering, tiles }: JsonObject): number {
  const hasOneWay = isJsonArray(tiles) && tiles.some((tile) => isJsonObject(tile) && tile.oneWay === true);
  return hasOneWay || (isJsonArray(numbering) && numbering.length > 1) ? 2 : 1;
}

export const authoring: Authoring = {
  components: [checkedType],
  files: schema.files?.map((type) => ({
    ...type,
    sheets: TILE_SET_SHEETS,
    formatFor,
  })),
};
