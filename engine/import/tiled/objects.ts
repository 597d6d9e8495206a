import { type JsonObject, own } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import type { Color } from '../../document/schema/fields';
import type { AtlasBuilder } from '../atlas-builder';
import type { Entry } from '../entry';
import { isMarkedOneWay, metadata, SOLID_NAME } from '../scene-builder';
import { flagsOf, GID } from './cells';
import type { MapGeometry } from './geometry';
import { outlineOfObject, pointsIn, sizeOf, stripsAlong } from './outlines';
import { classOf, completed, type ObjectIds, setPropertiesOf } from './properties';
import type { TiledSet, TiledTile, TileSets } from './tile-sets';

const BODY_TYPES = ['static', 'dynamic', 'kinematic', 'trigger'];

export interface SetUse {
  first: number;
  set: TiledSet;
}

/** What the objects of one map are converted with. */
export interface ObjectContext {
  geometry: MapGeometry;
  tileSets: TileSets;
  uses: SetUse[];
  atlas: AtlasBuilder;
  idOf: ObjectIds;
}

/** What a layer and the groups around it give to all that is in it. */
export interface Look {
  offset: Vec2;
  tint: Color;
  parallax: Vec2;
  isVisible: boolean;
  blendMode: string;
  isSolid: boolean;
}

/** An object with its template filled in. */
export interface TiledObject {
  entry: Entry;
  /** The template's own values, whose properties lie beneath the object's. */
  base: Entry | undefined;
  /** The tile sets that its gid counts in. */
  uses: SetUse[];
}

export async function withTemplate(entry: Entry, { tileSets, uses }: ObjectContext): Promise<TiledObject> {
  const { object, template } = await tileSets.templates.fill(entry);
  const hasOwnTile = !template?.has('tileset') || entry.has('gid');
  return {
    entry: object,
    base: template?.entry('object'),
    uses: hasOwnTile || !template ? uses : [await tileSets.usedBy(template.entry('tileset'))],
  };
}

function pivotOf(set: TiledSet, { grid }: MapGeometry): Vec2 {
  const given = set.entry.text('objectalignment', 'unspecified');
  const name = given !== 'unspecified' ? given : grid.kind === 'isometric' ? 'bottom' : 'bottomleft';
  return [
    name.endsWith('left') ? 0 : name.endsWith('right') ? 1 : 0.5,
    name.startsWith('bottom') ? 0 : name.startsWith('top') ? 1 : 0.5,
  ];
}

function clipOf(set: TiledSet, id: number, tile: TiledTile, atlas: AtlasBuilder): string {
  const frameOf = (frameId: number): string => {
    const { image, rect } = set.tile(frameId) ?? tile;
    return atlas.frame(`${set.name}_${frameId}`, image, rect);
  };
  if (tile.frames.length === 0) return frameOf(id);
  return atlas.animation(
    `${set.name}_${id}_loop`,
    tile.frames.map((frame) => frameOf(frame.id)),
    tile.frames.map(({ duration }) => duration),
  );
}

interface Parts {
  visual?: JsonObject;
  shapes: JsonObject[];
  tile?: TiledTile;
  /** What only its metadata can hold. */
  extra?: JsonObject;
}

function tileParts({ entry, uses }: TiledObject, { geometry, atlas }: ObjectContext): Parts {
  const { tile: number, flipH, flipV } = flagsOf(entry.number('gid', undefined, GID));
  const use = uses.findLast(({ first }) => first <= number);
  const tile = use?.set.tile(number - use.first);
  if (!use || !tile) {
    entry.unsupported(`The picture of object ${entry.text('id', '')}: no tile set has its tile ${number}.`);
    return { shapes: [] };
  }
  const { set, first } = use;
  if (set.entry.has('transparentcolor'))
    entry.unsupported(`The clear colour of "${set.name}" on tile objects. Give its picture real transparency.`);
  const natural = [Math.max(1, tile.rect[2]), Math.max(1, tile.rect[3])];
  const box = sizeOf(entry).map((side, axis) => side || natural[axis]);
  const stretch = box.map((side, axis) => side / natural[axis]);
  const scale =
    set.entry.text('fillmode', '') === 'preserve-aspect-fit' ? stretch.map(() => Math.min(...stretch)) : stretch;
  const size = natural.map((side, axis) => side * scale[axis]);
  const [pivot, offset] = [pivotOf(set, geometry), [set.offset[0], -set.offset[1]]];
  const corner = [0, 1].map(
    (axis) => (box[axis] - size[axis]) / 2 - pivot[axis] * box[axis] + offset[axis] * scale[axis],
  );
  const placed = (point: Vec2): number[] =>
    point.map((value, axis) => corner[axis] + ((axis ? flipV : flipH) ? natural[axis] - value : value) * scale[axis]);
  const visual = {
    type: 'sprite',
    atlas: atlas.path,
    animation: clipOf(set, number - first, tile, atlas),
    size: String(size) === String(natural) ? undefined : size,
    pivot: corner.map((value, axis) => -value / size[axis]),
    flipX: flipH,
    flipY: flipV,
  };
  // biome-ignore format: a table
  const whole: Vec2[] = [[0, 0], [natural[0], 0], [natural[0], natural[1]], [0, natural[1]]];
  const outlines = size[0] * size[1] < 1 ? [] : tile.shapes.length > 0 ? tile.shapes : [whole];
  return { visual, tile, shapes: outlines.map((points) => ({ type: 'polygon', points: points.map(placed) })) };
}

function textParts(entry: Entry): Parts {
  const text = entry.entry('text');
  const lost = ['italic', 'underline', 'strikeout'].filter((name) => text.flag(name));
  if (text.has('fontfamily')) lost.push(`the font "${text.text('fontfamily')}"`);
  if (text.text('halign', '') === 'justify') lost.push('justified lines');
  if (lost.length > 0) entry.unsupported(`Of the text of object ${entry.text('id', '')}: ${lost.join(', ')}.`);
  const visual = {
    type: 'label',
    text: text.text('text', ''),
    color: text.color('color') ?? [0, 0, 0, 1],
    fontSize: text.number('pixelsize', 16, { min: 1, max: 2048 }),
    bold: text.flag('bold'),
    lineBreak: text.flag('wrap'),
    size: sizeOf(entry),
    pivot: [0, 1],
    align: ['center', 'right'].find((name) => name === text.raw('halign')) ?? 'left',
    verticalAlign: own({ center: 'middle', bottom: 'bottom' }, text.text('valign', '')) ?? 'top',
  };
  return { visual, shapes: [] };
}

function shapeParts(entry: Entry, { grid, vector }: MapGeometry): Parts {
  if (entry.has('polyline')) {
    const points = pointsIn(entry, 'polyline')
      .map(vector)
      .map(([x, y]): Vec2 => [x + 0, y + 0]);
    return { shapes: stripsAlong(points).map((strip) => ({ type: 'polygon', points: strip })), extra: { points } };
  }
  const outline = outlineOfObject(entry);
  if (!outline) return { shapes: [] };
  const [width, height] = sizeOf(entry);
  const position = [width / 2, -height / 2];
  const isRound = entry.flag('capsule') || (entry.flag('ellipse') && width === height);
  if (
    grid.kind === 'isometric' ||
    entry.has('polygon') ||
    (entry.flag('ellipse') && !isRound) ||
    Math.min(width, height) < 0.01
  )
    return { shapes: [{ type: 'polygon', points: outline.map(vector) }] };
  const radius = Math.min(width, height) / 2;
  const round =
    width === height
      ? { type: 'circle', radius }
      : { type: 'capsule', radius, height: Math.max(width, height), rotation: width > height ? 90 : 0 };
  return { shapes: [{ ...(isRound ? round : { size: [width, height] }), position }] };
}

/** The place and the components of one object. */
export function convertObject(
  object: TiledObject,
  look: Look,
  context: ObjectContext,
): { values: JsonObject; components: JsonObject[] } {
  const { entry, base } = object;
  const { geometry, idOf } = context;
  const { visual, shapes, tile, extra } = entry.has('gid')
    ? tileParts(object, context)
    : entry.has('text')
      ? textParts(entry)
      : shapeParts(entry, geometry);
  const className = classOf(entry) || (tile?.className ?? '');
  const given = { ...tile?.properties, ...(base && setPropertiesOf(base, idOf)), ...setPropertiesOf(entry, idOf) };
  const properties = { ...extra, ...completed(className, given, entry, ...(base ? [base] : [])) };
  const components: JsonObject[] = [];
  if (visual) {
    const tint = look.tint.with(3, look.tint[3] * entry.number('opacity', 1, { min: 0, max: 1 }));
    const color = visual.color ? { color: (visual.color as Color).map((part, i) => part * tint[i]) } : { tint };
    components.push({
      ...visual,
      ...color,
      blendMode: look.blendMode,
      enabled: look.isVisible && entry.flag('visible', true),
    });
  }
  const asked = BODY_TYPES.find((type) => type === own(properties, 'bodyType'));
  const oneWay = isMarkedOneWay(className, properties);
  const isSolid = look.isSolid || oneWay || SOLID_NAME.test(className) || (tile?.shapes.length ?? 0) > 0;
  // A plain picture is only scenery, and a plain line only a path.
  if (shapes.length > 0 && (asked || isSolid || !(tile || extra)))
    components.push({
      id: 'body',
      type: 'collisionObject',
      bodyType: asked ?? (isSolid ? 'static' : 'trigger'),
      shapes,
      ...(oneWay && { oneWay }),
    });
  const position = [...geometry.point([entry.number('x', 0), entry.number('y', 0)]), 0];
  return {
    values: { position, rotation: -entry.number('rotation', 0) },
    components: [...components, ...metadata(className, properties)],
  };
}
