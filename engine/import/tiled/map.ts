import { type JsonObject, own } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import { stemOf } from '../../base/paths';
import type { Color } from '../../document/schema/fields';
import { formatRow } from '../../features/tilemap/rows';
import { TILE_MAP_SUFFIX } from '../../features/tilemap/schema';
import { TILE_SET_SUFFIX } from '../../features/tilemap/tile-set';
import { AtlasBuilder } from '../atlas-builder';
import type { Entry } from '../entry';
import { idFrom, metadata, Names, SceneBuilder, SOLID_NAME, writeData } from '../scene-builder';
import { rowsOfLayer } from './cells';
import { geometryOf, type MapGeometry } from './geometry';
import { convertObject, type Look, type ObjectContext, type SetUse, type TiledObject, withTemplate } from './objects';
import { classOf, propertiesOf } from './properties';
import { imageOf, MAX_PIXELS, type TileSets } from './tile-sets';

const BLEND_MODES: Record<string, string> = { normal: 'alpha', add: 'add', multiply: 'multiply', screen: 'screen' };
/** Of a repeating picture, to either side of its own place. */
const MAX_REPEATS = 512;
const PLAIN: Look = {
  offset: [0, 0],
  tint: [1, 1, 1, 1],
  parallax: [1, 1],
  isVisible: true,
  blendMode: 'alpha',
  isSolid: false,
};

interface Layer {
  entry: Entry;
  look: Look;
  /** The group that it is in. */
  parent: Layer | undefined;
  id?: string;
}

function lookOf(layer: Entry, outer: Look): Look {
  const color = layer.color('tintcolor') ?? PLAIN.tint;
  const opacity = layer.number('opacity', 1, { min: 0, max: 1 });
  const mode = layer.text('mode', 'normal');
  if (!own(BLEND_MODES, mode)) layer.unsupported(`The blend mode "${mode}" of the layer "${layer.text('name', '')}".`);
  return {
    offset: [outer.offset[0] + layer.number('offsetx', 0), outer.offset[1] - layer.number('offsety', 0)],
    tint: outer.tint.map((part, i) => part * color[i] * (i === 3 ? opacity : 1)) as Color,
    parallax: [outer.parallax[0] * layer.number('parallaxx', 1), outer.parallax[1] * layer.number('parallaxy', 1)],
    isVisible: outer.isVisible && layer.flag('visible', true),
    blendMode: (mode !== 'normal' && own(BLEND_MODES, mode)) || outer.blendMode,
    isSolid: outer.isSolid || SOLID_NAME.test(`${layer.text('name', '')} ${layer.text('class', '')}`),
  };
}

/** From back to front, each group before what it holds. */
function layersIn(holder: Entry, parent?: Layer): Layer[] {
  return holder.entries('layers').flatMap((entry) => {
    const layer = { entry, look: lookOf(entry, parent?.look ?? PLAIN), parent };
    return [layer, ...layersIn(entry, layer)];
  });
}

/** One map on its way to becoming the objects of a scene. */
export class MapImport {
  readonly scene: SceneBuilder;
  readonly geometry: MapGeometry;
  private readonly map: Entry;
  private readonly name: string;
  private readonly origin: string;
  private readonly context: ObjectContext;
  private readonly objectIds = new Map<number, string>();
  /** Tile layers share a tile map while they agree on what only a whole map can have. */
  private readonly sheets = new Map<
    string,
    { look: Look; origin: string | undefined; layers: JsonObject[]; notes: JsonObject[]; collides: boolean }
  >();
  private readonly layerIds = new Names();

  /** `origin` tells it from the other maps of a world. */
  constructor(map: Entry, tileSets: TileSets, origin: string) {
    this.scene = new SceneBuilder(map.job, origin);
    this.origin = origin;
    this.map = map;
    this.name = stemOf(map.file);
    this.geometry = geometryOf(map);
    const atlas = new AtlasBuilder(map.job, this.name);
    this.context = {
      geometry: this.geometry,
      tileSets,
      uses: [],
      atlas,
      idOf: (number) => this.objectIds.get(number),
    };
  }

  async run(): Promise<void> {
    const { map, scene, context, geometry } = this;
    const mapId = scene.reserve('map', 'map', 'map');
    for (const use of map.entries('tilesets')) context.uses.push(await context.tileSets.usedBy(use));
    context.uses.sort((a, b) => a.first - b.first);
    if (new Set(context.uses.map(({ first }) => first)).size < context.uses.length)
      map.fail('Two of its tile sets have the same firstgid.');
    const layers = layersIn(map);
    // Properties can refer to objects that come later, so all get their ids first.
    const objects = new Map<Layer, { id: string; object: TiledObject }[]>();
    for (const layer of layers) objects.set(layer, await this.objectsOf(layer.entry));

    const tint = map.color('backgroundcolor');
    const backdrop = tint && {
      id: 'background',
      type: 'sprite',
      size: geometry.size,
      pivot: [0, 0],
      tint,
      position: [0, 0, -1],
    };
    const own = [...(backdrop ? [backdrop] : []), ...metadata(map.text('class', ''), propertiesOf(map, context.idOf))];
    if (own.length > 0) scene.add(mapId, {}, own);
    // A camera sees a thousand units of z.
    const zStep = Math.min(1, 500 / layers.length);
    for (const [i, layer] of layers.entries()) {
      map.job.progress(i / layers.length, layer.entry.text('name', ''));
      if (layer.entry.text('type') === 'tilelayer') this.addTileLayer(layer, i * zStep);
      else await this.addOtherLayer(layer, i * zStep, objects.get(layer) ?? []);
    }
    this.addTileMaps();
    context.atlas.finish();
  }

  private async objectsOf(layer: Entry): Promise<{ id: string; object: TiledObject }[]> {
    const objects: TiledObject[] = [];
    for (const entry of layer.entries('objects')) objects.push(await withTemplate(entry, this.context));
    const named = objects.map((object) => {
      const { entry } = object;
      const id = this.scene.reserve(
        entry.text('name', ''),
        idFrom(`${classOf(entry) || 'object'}${entry.text('id', '')}`, 'object'),
        entry.origin('object', 'id'),
      );
      if (entry.has('id')) this.objectIds.set(entry.count('id'), id);
      return { id, object, y: this.geometry.point([entry.number('x', 0), entry.number('y', 0)])[1] };
    });
    return layer.text('draworder', 'topdown') === 'topdown' ? named.sort((a, b) => b.y - a.y) : named;
  }

  private parallaxOf({ parallax }: Look): JsonObject[] {
    const origin = [
      this.map.number('parallaxoriginx', 0),
      this.geometry.size[1] - this.map.number('parallaxoriginy', 0),
    ];
    return parallax.every((factor) => factor === 1) ? [] : [{ type: 'parallax', factor: parallax, origin }];
  }

  private notesOf({ entry }: Layer, id?: string): JsonObject[] {
    return metadata(entry.text('class', ''), propertiesOf(entry, this.context.idOf), id);
  }

  private addTileLayer(layer: Layer, z: number): void {
    const { entry, look } = layer;
    const { rows, used } = rowsOfLayer(entry, this.geometry, this.map.flag('infinite'));
    const id = this.layerIds.take(entry.text('name', '') || 'layer');
    const key = `${look.parallax} ${look.blendMode}`;
    const sheet = this.sheets.get(key) ?? {
      look,
      origin: entry.origin('tiles', 'id'),
      layers: [],
      notes: [],
      collides: false,
    };
    this.sheets.set(key, sheet);
    sheet.layers.push({ id, z, visible: look.isVisible, tint: look.tint, offset: look.offset, rows });
    sheet.notes.push(...this.notesOf(layer, id));
    for (const number of used) {
      const use: SetUse | undefined = this.context.uses.findLast(({ first }) => first <= number);
      const tile = use?.set.tile(number - use.first);
      if (!tile) entry.warn(`The layer "${id}" uses tiles that no tile set has. They show as magenta checks.`);
      if (tile?.shapes.length) sheet.collides = true;
    }
  }

  private addTileMaps(): void {
    const { map, scene, geometry } = this;
    const tileSets = this.context.uses.map(({ first, set }) => ({ tileSet: set.path, first }));
    for (const { look, layers, notes, collides, ...sheet } of this.sheets.values()) {
      const isPlain = this.parallaxOf(look).length === 0 && look.blendMode === 'alpha';
      const path = map.job.freePath(isPlain ? this.name : `${this.name} ${layers[0].id}`, TILE_MAP_SUFFIX);
      const origin = isPlain ? 'tiles' : sheet.origin;
      const values = { ...geometry.fields, tileSets, layers, blendMode: look.blendMode };
      const file = writeData(map.job, path, values, origin && `${this.origin} ${origin}`);
      const body = collides
        ? [{ id: 'body', type: 'collisionObject', bodyType: 'static', shapes: [{ type: 'tiles' }] }]
        : [];
      const components = [{ id: 'tiles', file }, ...body, ...this.parallaxOf(look), ...notes];
      scene.add(
        scene.reserve(isPlain ? 'tiles' : String(layers[0].id), 'object', origin),
        { position: [...geometry.origin, 0] },
        components,
      );
    }
  }

  private async addOtherLayer(layer: Layer, z: number, objects: { id: string; object: TiledObject }[]): Promise<void> {
    const { scene, context } = this;
    const { entry, look, parent } = layer;
    const type = entry.text('type');
    if (!['group', 'objectgroup', 'imagelayer'].includes(type))
      entry.unsupported(`The layer "${entry.text('name', '')}", of the unknown type "${type}".`);
    // A group's offset and parallax are already part of each layer in it.
    const placed = type === 'group' ? {} : { position: [...look.offset, z] };
    const parts = type === 'group' ? [] : [...(await this.pictureOf(layer)), ...this.parallaxOf(look)];
    layer.id = scene.add(
      scene.reserve(entry.text('name', ''), 'layer', entry.origin('layer', 'id')),
      { parent: parent?.id, ...placed },
      [...parts, ...this.notesOf(layer)],
    );
    for (const { id, object } of objects) {
      const { values, components } = convertObject(object, look, context);
      scene.add(id, { parent: layer.id, ...values }, components);
    }
  }

  /** A picture that repeats, or has a clear colour, becomes a map with that one tile. */
  private async pictureOf({ entry, look }: Layer): Promise<JsonObject[]> {
    const { job } = entry;
    const image = await imageOf(entry);
    if (!image) return [];
    const { size } = this.geometry;
    const common = {
      tint: look.tint,
      blendMode: look.blendMode,
      enabled: look.isVisible,
      position: [entry.number('x', 0), size[1] - entry.number('y', 0), 0],
    };
    const [colorKey, repeats] = [entry.color('transparentcolor'), [entry.flag('repeatx'), entry.flag('repeaty')]];
    if (!colorKey && !repeats.includes(true)) return [{ type: 'sprite', image: image.path, pivot: [0, 1], ...common }];
    const tileSize: Vec2 = [image.width, image.height];
    if (tileSize.some((side) => side < 1 || side > MAX_PIXELS))
      entry.fail(`The picture of an image layer must be from 1 to ${MAX_PIXELS} pixels a side.`);
    const [across, up] = tileSize.map((side, axis) =>
      repeats[axis] ? Math.min(MAX_REPEATS, Math.ceil((2 * size[axis] + 2000) / side)) : 0,
    );
    const rows = Array.from(
      { length: 2 * up + 1 },
      (_, i) => formatRow(up - 1 - i, -across, new Uint32Array(2 * across + 1).fill(1)) ?? '',
    );
    const name = entry.text('name', '') || 'picture';
    const tileSet = writeData(job, job.freePath(name, TILE_SET_SUFFIX), { image: image.path, tileSize, colorKey });
    return [
      {
        id: 'picture',
        file: writeData(job, job.freePath(name, TILE_MAP_SUFFIX), { tileSets: [{ tileSet }], layers: [{ rows }] }),
        ...common,
      },
    ];
  }
}
