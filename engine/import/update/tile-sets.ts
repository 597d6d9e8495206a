// Other tools number a sheet's tiles row by row, so a new column renumbers them all. Here a tile keeps its number, which
// the user's maps, solids and scripts rely on, so the source's numbers are translated before the merge.
import { decode } from 'fast-png';
import { grownTo, type NumberedGrid, numberAfter, numberOfCell } from '../../assets/atlas/numbering';
import { imageSize } from '../../base/image-size';
import { type JsonObject, jsonEqual, withKey } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import { hasSuffix } from '../../base/paths';
import { soundValues } from '../../document/checks/validation';
import type { Registry } from '../../document/model/registry';
import {
  gridsOf,
  readTileSet,
  recordedGrids,
  sheetShape,
  TILE_SET_SUFFIX,
  type TileSetData,
} from '../../features/tilemap/tile-set';
import { dataIn, putData, type Side, type Sides } from './sides';

export interface TileContext {
  registry: Registry;
  sides: Sides;
  /** A picture as the project has it, and as the source does. */
  pictureOf(side: 'ours' | 'theirs', path: string): Uint8Array | undefined;
  /** The file's import has scripts of its own, which count tiles as the source does. */
  keepsSourceNumbers(path: string): boolean;
  warn(file: string, message: string): void;
}

export interface Renumbering {
  /** From the source's number of a tile to the project's. */
  numberOf(tile: number): number;
  /** The highest number that a tile of the set has. */
  highest: number;
}

const SLICING = ['tileSize', 'margin', 'spacing'] as const;
/** The editor writes these when a set is used, which is no edit by the user. */
const PINS = ['pictureSize', 'numbering'];

/** The values of a file of this side, if each passes its field's check. */
export const soundIn = (registry: Registry, files: Side, path: string): JsonObject | undefined =>
  soundValues({ registry, files }, path);

/** LDtk counts a last row that the picture cuts short. Its tiles come in as pictures of their own. */
function shapeOf(set: TileSetData, size: Vec2): Vec2 {
  const [columns, rows] = sheetShape(set, size);
  const isCut = ({ tile, image }: TileSetData['tiles'][number]): boolean =>
    image === set.image && tile > columns * rows && tile <= columns * (rows + 1);
  return [columns, rows + Number(set.tiles.some(isCut))];
}

function gridsSoFar(set: TileSetData, size: Vec2): readonly NumberedGrid[] {
  const grids = gridsOf(set, size);
  if (grids.length !== 1) return grids;
  return [{ ...grids[0], rows: Math.max(grids[0].rows, shapeOf({ ...set, numbering: [] }, size)[1]) }];
}

/** Whether the larger picture has the smaller at its top left. Undefined when that cannot be told. */
function startsWithPicture(larger: Uint8Array, smaller: Uint8Array): boolean | undefined {
  try {
    const [outer, inner] = [decode(larger), decode(smaller)];
    const isComparable = (['channels', 'depth', 'palette'] as const).every(
      (key) => String(outer[key]) === String(inner[key]),
    );
    if (!isComparable || inner.depth < 8) return undefined;
    const [outerRow, innerRow] = [outer.width * outer.channels, inner.width * inner.channels];
    return inner.data.every((value, i) => value === outer.data[Math.floor(i / innerRow) * outerRow + (i % innerRow)]);
  } catch {
    return undefined;
  }
}

function renumberedTiles(values: JsonObject, numberOf: Renumbering['numberOf']): JsonObject {
  const tiles = ((values.tiles ?? []) as JsonObject[]).map((record) => {
    const tile = numberOf(Number(record.tile ?? 1));
    const frames = (record.frames as number[] | undefined)?.map(numberOf);
    return withKey(
      tile === (record.tile ?? 1) ? record : { tile, ...withKey(record, 'tile', undefined) },
      'frames',
      frames,
    );
  });
  return tiles.length > 0 ? { ...values, tiles } : values;
}

function alignTileSet(context: TileContext, path: string): Renumbering | undefined {
  const { registry, sides, pictureOf, warn } = context;
  const [was, mine, yours] = [sides.base, sides.ours, sides.theirs].map((side) => soundIn(registry, side, path));
  if (!yours) return undefined;
  const fresh = { ...readTileSet(yours), numbering: [] };
  const picture = pictureOf('theirs', fresh.image);
  const size = imageSize(picture) ?? [0, 0];
  const [columns, rows] = shapeOf(fresh, size);
  const highestListed = (set: TileSetData): number => set.tiles.reduce((most, { tile }) => Math.max(most, tile), 0);
  const unchanged = {
    numberOf: (tile: number): number => tile,
    highest: Math.max(columns * rows, highestListed(fresh)),
  };
  const set = mine && readTileSet(mine);
  const oldPicture = set && pictureOf('ours', set.image);
  const oldSize = imageSize(oldPicture);
  const isRecutByUser = was && [...SLICING, 'image', 'columns'].some((name) => !jsonEqual(was[name], mine?.[name]));
  if (!set || !picture || !oldPicture || !oldSize || columns * rows === 0 || isRecutByUser) return unchanged;

  const putOnAllSides = (shared: JsonObject): void => {
    for (const side of Object.values(sides)) {
      const values = Object.entries(shared).reduce(
        (all, [name, value]) => withKey(all, name, value),
        dataIn(side, path) ?? {},
      );
      putData(registry, side, path, values);
    }
  };
  const isRecut = SLICING.some((name) => !jsonEqual(set[name], fresh[name]));
  const isResized = !jsonEqual(size, oldSize);
  const old = gridsSoFar(set, oldSize);
  const isPlain =
    old.length === 0 ||
    (old.length === 1 && (old[0].columns === columns || (old[0].rows === 1 && old[0].columns < columns)));
  const isRenumbered = !isPlain && !context.keepsSourceNumbers(path);
  const hasGrown = size.every((side, axis) => side >= oldSize[axis]);
  const advice =
    'What came from the source looks as it does there. Check the tiles that you painted or marked yourself';
  if (
    isRecut ||
    (isResized && (!hasGrown || (!isPlain && !isRenumbered) || startsWithPicture(picture, oldPicture) === false))
  )
    warn(
      path,
      `Its sheet ${isRecut ? 'is cut differently' : `is now ${size.join(' by ')} pixels`}, and its tiles may have moved. ${advice}.`,
    );
  if (!isRenumbered) {
    if (isRecut || isResized) putOnAllSides({ pictureSize: undefined, numbering: undefined });
    return unchanged;
  }

  const ownPictures = set.tiles.filter(({ image }) => image !== '');
  const grids = grownTo(
    old,
    [columns, rows],
    Math.max(numberAfter(old), highestListed({ ...set, tiles: ownPictures }) + 1),
  );
  const count = numberAfter(grids) - 1;
  // A number past the sheet has no picture, and must not come to have one.
  const numberOf = (tile: number): number =>
    tile > columns * rows
      ? tile - columns * rows + count
      : numberOfCell(grids, (tile - 1) % columns, Math.floor((tile - 1) / columns));
  putData(registry, sides.theirs, path, renumberedTiles(yours, numberOf));
  const isAsRecorded = jsonEqual(grids as never, recordedGrids(set) as never) && !isResized;
  putOnAllSides({
    columns: mine?.columns,
    pictureSize: isAsRecorded ? mine?.pictureSize : size,
    numbering: grids.map(({ first, ...grid }) => ({ ...grid, ...(first > 1 && { first }) })),
  });
  return { numberOf, highest: Math.max(count, highestListed(set)) };
}

/** Gives the other two sides what the editor has noted in the project's tile sets. */
export function sharePins(registry: Registry, { base, ours, theirs }: Sides): void {
  for (const path of ours.keys()) {
    const mine = hasSuffix(path, [TILE_SET_SUFFIX]) ? dataIn(ours, path) : undefined;
    for (const side of mine ? [base, theirs] : []) {
      const values = dataIn(side, path) ?? {};
      putData(
        registry,
        side,
        path,
        PINS.reduce((all, name) => withKey(all, name, mine?.[name]), values),
      );
    }
  }
}

/** Renumbers the source's tile sets as the project's are numbered. Returns how, by the path of each. */
export function alignTileSets(context: TileContext): Map<string, Renumbering> {
  const paths = [...context.sides.theirs.keys()].filter((path) => hasSuffix(path, [TILE_SET_SUFFIX]));
  return new Map(
    paths.flatMap((path) => {
      const renumbering = alignTileSet(context, path);
      return renumbering ? [[path, renumbering]] : [];
    }),
  );
}
