import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import type { Json, JsonObject } from '../../base/json';
import { Entry, LINE_KEY } from '../entry';
import type { ImportJob } from '../job';
import { IMPORT_LIMITS } from '../source';

const LAYER_TYPES: Record<string, string | undefined> = {
  layer: 'tilelayer',
  objectgroup: 'objectgroup',
  imagelayer: 'imagelayer',
  group: 'group',
};

const childrenOf = (element: XmlElement | undefined, name?: string): XmlElement[] =>
  (element?.children ?? []).filter(
    (child): child is XmlElement => child instanceof XmlElement && (name === undefined || child.name === name),
  );

const childOf = (element: XmlElement | undefined, name: string): XmlElement | undefined => childrenOf(element, name)[0];

/** Writes TMX, TSX and TX as Tiled's JSON has them, so that one reader serves both. Numbers stay text. */
class Converter {
  private readonly lineStarts: number[];

  constructor(text: string) {
    this.lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  }

  element(element: XmlElement): JsonObject {
    const [one, all] = [(name: string) => childOf(element, name), (name: string) => childrenOf(element, name)];
    const convert = (child: XmlElement | undefined): JsonObject | undefined => child && this.element(child);
    const listed = (list: XmlElement[]): JsonObject[] | undefined =>
      list.length > 0 ? list.map((child) => this.element(child)) : undefined;
    const image = one('image')?.attributes;
    const points = (name: string): Json | undefined =>
      one(name) &&
      (one(name)?.attributes.points?.match(/\S+/g) ?? []).map((pair) => ({
        x: pair.split(',')[0],
        y: pair.split(',')[1] ?? '',
      }));
    const layers =
      element.name === 'tile' ? [] : childrenOf(element).filter(({ name }) => Object.hasOwn(LAYER_TYPES, name));
    const parts: JsonObject = {
      [LINE_KEY]: this.lineOf(element),
      properties: one('properties') && this.properties(one('properties')),
      tilesets: listed(all('tileset')),
      layers: layers.map((layer) => ({ ...this.element(layer), type: LAYER_TYPES[layer.name] })),
      objects: listed(all('object')),
      tiles: listed(all('tile')),
      objectgroup: element.name === 'tile' ? convert(one('objectgroup')) : undefined,
      animation: listed(childrenOf(one('animation'), 'frame')),
      tileoffset: convert(one('tileoffset')),
      wangsets: listed(childrenOf(one('wangsets'), 'wangset')),
      colors: listed(all('wangcolor')),
      wangtiles: listed(all('wangtile')),
      terrains: listed(childrenOf(one('terraintypes'), 'terrain')),
      image: image && (image.source ?? ''),
      imagewidth: image?.width,
      transparentcolor: image?.trans,
      imagedata: childOf(one('image'), 'data')?.text,
      ellipse: one('ellipse') && true,
      capsule: one('capsule') && true,
      point: one('point') && true,
      polygon: points('polygon'),
      polyline: points('polyline'),
      text: one('text') && { ...one('text')?.attributes, text: one('text')?.text },
      ...(one('data') && this.cells(one('data') as XmlElement)),
    };
    return {
      ...element.attributes,
      ...Object.fromEntries(Object.entries(parts).filter(([, value]) => value !== undefined)),
    };
  }

  private cells(data: XmlElement): JsonObject {
    const { encoding, compression } = data.attributes;
    const of = (holder: XmlElement): Json =>
      encoding === undefined ? childrenOf(holder, 'tile').map(({ attributes }) => attributes.gid ?? 0) : holder.text;
    const chunks = childrenOf(data, 'chunk').map((chunk) => ({
      ...chunk.attributes,
      [LINE_KEY]: this.lineOf(chunk),
      data: of(chunk),
    }));
    return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: of(data) }) };
  }

  private properties(holder: XmlElement | undefined): JsonObject[] {
    return childrenOf(holder).map((property) => {
      const { name = '', type = 'string', propertytype, value = property.text } = property.attributes;
      const typed: Record<string, () => Json> = {
        bool: () => value === 'true',
        int: () => Number(value),
        float: () => Number(value),
        object: () => Number(value),
        list: () => this.properties(property),
        class: () =>
          Object.fromEntries(
            this.properties(childOf(property, 'properties')).map((member) => [member.name, member.value]),
          ),
      };
      return { name, type, propertytype, value: Object.hasOwn(typed, type) ? typed[type]() : value };
    });
  }

  private lineOf({ start }: XmlElement): number {
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.lineStarts[middle] <= start) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}

function readXml(job: ImportJob, path: string, text: string): JsonObject {
  // The parser recurses, so depth is measured first.
  let depth = 0;
  for (const [tag] of text.matchAll(/<[^!?<>][^<>]*>/g)) {
    depth += tag.startsWith('</') ? -1 : tag.endsWith('/>') ? 0 : 1;
    if (depth > IMPORT_LIMITS.depth)
      job.fail(path, `Its elements nest more than ${IMPORT_LIMITS.depth} deep. Flatten its groups.`);
  }
  try {
    const root = parseXml(text, { includeOffsets: true }).root as XmlElement;
    const { tilesets, objects, ...rest } = new Converter(text).element(root);
    const first = (list: Json | undefined): Json | undefined => (list as Json[] | undefined)?.[0];
    return {
      ...rest,
      type: root.name,
      ...(root.name === 'template' ? { tileset: first(tilesets), object: first(objects) } : { tilesets }),
    };
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    return job.fail(
      path,
      `This is not well-formed XML: ${error.message.split(' (line')[0]}. Save it again from Tiled.`,
      error.line,
    );
  }
}

/** A map, a tile set or a template, in either of Tiled's forms. */
export async function readTiled(job: ImportJob, path: string): Promise<Entry> {
  const text = await job.readText(path);
  return new Entry(job, path, /^\s*</.test(text) ? readXml(job, path, text.trimStart()) : await job.readJson(path));
}
