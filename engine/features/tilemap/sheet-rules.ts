import { checkPictureChange } from '../../assets/atlas/picture-change';
import { type Json, type JsonObject, jsonEqual } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import type { Finding } from '../../base/problem';
import { editValues } from '../../document/schema/field-edit';
import type { SheetRules } from '../../document/schema/schema';
import { gridsOf, readTileSet, recordedGrids, type TileSetData, tileSetFields, tilesThatFit } from './tile-set';

const SLICING_FIELDS = ['tileSize', 'margin', 'spacing'];

function changeOf({ image, pictureSize: recorded, tileSize, margin, spacing }: TileSetData, size: Vec2): Finding[] {
  const scaled = (factor: number): { field: string; value: Json }[] => [
    { field: 'margin', value: margin * factor },
    { field: 'spacing', value: spacing * factor },
    { field: 'tileSize', value: tileSize.map((side) => side * factor) },
  ];
  const pitch = tileSize.map((side) => side + spacing) as Vec2;
  return checkPictureChange({ image, field: 'pictureSize', recorded, size, pitch, scaled });
}

function withRecord(
  values: JsonObject,
  pictureSize: Vec2 | undefined,
  grids: TileSetData['numbering'] | readonly [],
): JsonObject {
  const numbering = grids.map(({ columns, rows, first }) => ({ columns, rows, ...(first > 1 && { first }) }));
  return editValues(
    tileSetFields,
    editValues(tileSetFields, values, {}, ['pictureSize'], pictureSize),
    {},
    ['numbering'],
    numbering,
  );
}

export const TILE_SET_SHEETS: SheetRules = {
  pictures: (values) => [readTileSet(values).image],

  pin(values, beforeEdit, sizeOf) {
    const set = readTileSet(values);
    const size = sizeOf(set.image);
    const isEdited = (name: string): boolean => !jsonEqual(values[name], beforeEdit[name]);
    // A picture of another name may be a new skin or a later version. One that does not fit is cut afresh.
    const isUnrelated = isEdited('image') && !!size && changeOf(set, size).length > 0;
    let numbering = isUnrelated || isEdited('columns') ? [] : [...recordedGrids(set)];
    if (!size) return numbering.length > 0 ? values : withRecord(values, undefined, []);
    if (SLICING_FIELDS.some(isEdited)) {
      // While the picture has an open problem, this may be one step of scaling the tiles to it, which keeps their numbers.
      const isRescaling = changeOf({ ...set, tileSize: [1, 1], margin: 0, spacing: 0 }, size).length > 0;
      const [columns, rows] = tilesThatFit(set, size);
      const same = numbering.findLastIndex((grid) => grid.columns === columns && grid.rows === rows);
      if (same >= 0) return withRecord(values, size, numbering.slice(0, same + 1));
      if (isRescaling) return values;
      numbering = [];
    }
    // A first record takes `columns` as it is. Whatever lies to the right of those is then a later size.
    for (let pass = numbering.length > 0 ? 1 : 0; pass < 2; pass++)
      numbering = [...gridsOf({ ...set, numbering }, size)];
    const isOpen =
      recordedGrids(set).length > 0 &&
      !['image', 'columns', ...SLICING_FIELDS].some(isEdited) &&
      changeOf(set, size).length > 0;
    return withRecord(values, isOpen ? set.pictureSize : size, numbering);
  },

  check(values, sizeOf) {
    const set = readTileSet(values);
    const size = sizeOf(set.image);
    return size && recordedGrids(set).length > 0 ? changeOf(set, size) : [];
  },
};
