import { isJsonObject, type JsonObject, jsonEqual } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import { editValues } from '../../document/schema/field-edit';
import { liveData } from '../../document/schema/field-values';
import type { PictureSizes, SheetRules } from '../../document/schema/schema';
import { cellSizeOf } from './atlas';
import { type Sheet, sheetFields } from './format';
import { checkPictureChange } from './picture-change';

const storedSheets = ({ sheets }: JsonObject): JsonObject[] =>
  Array.isArray(sheets) ? sheets.filter(isJsonObject) : [];
const readSheet = (stored: JsonObject): Sheet => liveData(sheetFields, stored);
const gridOf = ({ columns, rows }: Sheet): Vec2 => [columns, rows];

/** The recorded size that keeps the old cells, if the edit has only added cells that the picture has gained. */
function extendedSize(old: Sheet, sheet: Sheet, size: Vec2): Vec2 | undefined {
  const cell = cellSizeOf(old, size);
  const sides = gridOf(sheet).map((count, axis) => {
    const added = count - gridOf(old)[axis];
    const side = old.pictureSize[axis] + added * (cell[axis] + old.spacing);
    return added === 0 || (added > 0 && old.pictureSize[axis] > 0 && side <= size[axis]) ? side : undefined;
  });
  return sides.includes(undefined) ? undefined : (sides as Vec2);
}

function pinSheet(stored: JsonObject, before: JsonObject, sizeOf: PictureSizes): JsonObject {
  const [sheet, old] = [readSheet(stored), readSheet(before)];
  const size = sizeOf(sheet.image);
  const having = (pictureSize: Vec2 | undefined, earlierGrids: Vec2[]): JsonObject =>
    editValues(
      sheetFields,
      editValues(sheetFields, stored, {}, ['pictureSize'], pictureSize),
      {},
      ['earlierGrids'],
      earlierGrids,
    );
  // A picture of another name may be a new skin, whose frames must keep their numbers. Any other is cut afresh.
  if (sheet.image !== old.image && size && !jsonEqual(size, sheet.pictureSize)) return having(size, []);
  if (!size || !jsonEqual(sheet.pictureSize, old.pictureSize)) return stored;
  if (jsonEqual(gridOf(sheet), gridOf(old)))
    return sheet.pictureSize.includes(0) ? having(size, sheet.earlierGrids) : stored;
  const extended = extendedSize(old, sheet, size);
  // Any other change of the grid cuts the picture afresh.
  if (!extended) return having(size, []);
  // Rows alone number the same either way, and then need no record.
  const isRenumbered = sheet.columns > old.columns || old.earlierGrids.length > 0;
  return having(extended, isRenumbered ? [...old.earlierGrids, gridOf(old)] : []);
}

export const ATLAS_SHEETS: SheetRules = {
  pictures: (values) => storedSheets(values).map((sheet) => readSheet(sheet).image),

  pin(values, beforeEdit, sizeOf) {
    const [sheets, before] = [values, beforeEdit].map(storedSheets);
    // An edit of one field changes one sheet. When the list is reordered or resized, each sheet is as it was.
    const changed = sheets.filter((sheet, i) => !jsonEqual(sheet, before[i]));
    const isInPlace = sheets.length === before.length && changed.length === 1;
    const pinned = sheets.map((sheet, i) => pinSheet(sheet, isInPlace ? before[i] : sheet, sizeOf));
    return sheets.length > 0 ? { ...values, sheets: pinned } : values;
  },

  check: (values, sizeOf) =>
    storedSheets(values).flatMap((stored, i) => {
      const sheet = readSheet(stored);
      const { image, pictureSize: recorded, cellSize, margin, spacing } = sheet;
      const size = sizeOf(image);
      if (!size) return [];
      const pitch = cellSizeOf(sheet, size).map((side) => side + spacing) as Vec2;
      const scaled = (factor: number): { field: string; value: number | number[] }[] => [
        { field: `sheets[${i}].cellSize`, value: cellSize.map((side) => side * factor) },
        { field: `sheets[${i}].margin`, value: margin * factor },
        { field: `sheets[${i}].spacing`, value: spacing * factor },
      ];
      return checkPictureChange({ image, field: `sheets[${i}].pictureSize`, recorded, size, pitch, scaled });
    }),
};

/** Older editors would give these frames other numbers. */
export const hasEarlierGrids = (values: JsonObject): boolean =>
  storedSheets(values).some(({ earlierGrids }) => Array.isArray(earlierGrids) && earlierGrids.length > 0);
