import { checkConstants, MATERIAL_FIELDS } from '../../assets/material/component';
import type { JsonObject } from '../../base/json';
import type { Finding } from '../../base/problem';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { MAX_TILE } from './cell';
import { GRID_KINDS } from './grid';
import { ROW_MERGING } from './merging';
import { rowsFault } from './rows';
import { TILE_SET_SUFFIX, tileSetFields, validateTileSet } from './tile-set';

export const TILE_MAP_SUFFIX = '.tilemap.json';

const hasStagger = ({ grid }: JsonObject): boolean => grid === 'staggered' || grid === 'hexagonal';

const layerFields = {
  id: field.string('layer', { doc: 'What scripts call it.', label: 'Name' }),
  z: field.number(0, { doc: "Added to the map's z. Layers with equal z draw in their order.", label: 'Z', step: 0.1 }),
  visible: field.boolean(true, { doc: 'Whether it is drawn. A hidden layer still collides.' }),
  collides: field.boolean(true, { doc: 'Whether its tiles count for a collision object with a tiles shape.' }),
  isFloor: field.boolean(false, {
    doc: 'Under a Y-sort, it lies beneath all that is sorted. Other layers are sorted tile by tile.',
    label: 'Floor',
  }),
  tint: field.color([1, 1, 1, 1], { doc: 'Multiplies the colours of its tiles.' }),
  offset: field.vec2([0, 0], { doc: 'Shifts the whole layer.' }),
  rows: field.custom<string[]>([], {
    doc: 'Its tiles, one line a row.',
    widget: 'json',
    fault: rowsFault,
    merging: ROW_MERGING,
    shownWhen: () => false,
  }),
};

const tileSetUseFields = {
  tileSet: field.asset([TILE_SET_SUFFIX], { doc: 'The tiles to paint with.', usesNumbering: true }),
  first: field.number(1, {
    doc: "The number that the set's first tile has in this map.",
    label: 'First tile',
    integer: true,
    min: 1,
    max: MAX_TILE,
  }),
};

const fields = {
  grid: field.choice('orthogonal', GRID_KINDS, { doc: 'The shape of the cells.', inFile: true }),
  cellSize: field.vec2([0, 0], {
    doc: "The box around one cell. A side of 0 follows the first tile set's tiles.",
    axes: ['w', 'h'],
    min: 0,
    inFile: true,
  }),
  staggerAxis: field.choice('y', ['y', 'x'], {
    doc: 'Y shifts every other row to the right, and X every other column up.',
    shownWhen: hasStagger,
    inFile: true,
  }),
  staggerIndex: field.choice('odd', ['odd', 'even'], {
    doc: 'Which rows or columns are shifted.',
    shownWhen: hasStagger,
    inFile: true,
  }),
  hexSide: field.number(-1, {
    doc: "The length of a hexagon's two straight sides. -1 is half of the cell.",
    min: -1,
    shownWhen: ({ grid }) => grid === 'hexagonal',
    inFile: true,
  }),
  drawOrder: field.choice('rightDown', ['rightDown', 'rightUp', 'leftDown', 'leftUp'], {
    doc: 'The order in which tiles that are larger than their cells cover each other.',
    shownWhen: ({ grid }) => grid === 'orthogonal',
    inFile: true,
  }),
  tileSets: field.list(field.record(tileSetUseFields, { doc: 'A tile set, and where its numbers start.' }), {
    doc: 'The tile sets that it paints with.',
    itemLabel: 'Tile set',
    inFile: true,
  }),
  layers: field.list(field.record(layerFields, { doc: 'One sheet of cells.' }), {
    doc: 'The layers of tiles, from back to front.',
    itemLabel: 'Layer',
    default: [{}],
    inFile: true,
  }),
  tint: field.color([1, 1, 1, 1], { doc: 'Multiplies the colours of every layer.', section: 'Look' }),
  blendMode: field.choice('alpha', ['alpha', 'add', 'multiply', 'screen'], {
    doc: 'How its colours mix with what is behind it. Add brightens, as for a glow, and multiply darkens.',
  }),
  ...MATERIAL_FIELDS,
};

export type TileMapData = DataOf<typeof fields>;
export type LayerData = TileMapData['layers'][number];

/** Leaves room for a set to grow before its numbers meet those of the next. */
export const firstNumberOfNextSet = (sets: TileMapData['tileSets']): number =>
  sets.length === 0 ? 1 : (Math.floor(Math.max(...sets.map(({ first }) => first)) / 100_000) + 1) * 100_000 + 1;

function validate({ layers, tileSets }: TileMapData): Finding[] {
  const findings: Finding[] = [];
  for (const [i, { id }] of layers.entries()) {
    if (layers.findIndex((other) => other.id === id) === i) continue;
    const [name, value] = [`layers[${i}].id`, `${id}_${i + 1}`];
    const quickFix = { label: `Call it ${value}`, set: [{ field: name, value }] };
    findings.push({
      severity: 'error',
      field: name,
      message: `There is already a layer "${id}". Rename one.`,
      quickFix,
    });
  }
  for (const [i, { first }] of tileSets.entries()) {
    if (tileSets.findIndex((other) => other.first === first) === i) continue;
    const [name, value] = [`tileSets[${i}].first`, firstNumberOfNextSet(tileSets)];
    const quickFix = { label: `Start at ${value}`, set: [{ field: name, value }] };
    findings.push({ severity: 'error', field: name, message: `Another tile set starts at ${first} too.`, quickFix });
  }
  if (layers.some(({ rows }) => rows.length > 0) && !tileSets.some(({ tileSet }) => tileSet !== ''))
    findings.push({ severity: 'warning', field: 'tileSets', message: 'The map has tiles but no tile set. Add one.' });
  return findings;
}

export const tileMapType = defineComponentType({
  name: 'tileMap',
  label: 'Tile map',
  doc: 'Layers of tiles on a grid, painted in the viewport.',
  icon: 'grid-3x3',
  category: 'Visuals',
  isTracked: true,
  hasTransform: true,
  fields,
  file: { suffix: TILE_MAP_SUFFIX, template: {}, isPartOfScene: true },
  validate,
  validateLinks: checkConstants,
});

export const schema: FeatureSchema = {
  name: 'tilemap',
  components: [tileMapType],
  files: [
    {
      suffix: TILE_SET_SUFFIX,
      label: 'Tile set',
      icon: 'layout-grid',
      fields: tileSetFields,
      validate: validateTileSet,
      template: {},
    },
  ],
};
