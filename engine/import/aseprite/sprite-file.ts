// Reads an .aseprite file into its parts, as Aseprite's "ase-file-specs" describes them.

import type { JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import type { ImportJob } from '../job';
import { IMPORT_LIMITS } from '../source';
import { ByteReader } from './byte-reader';

const [FILE_MAGIC, FRAME_MAGIC] = [0xa5e0, 0xf1fa];
const CHUNKS = {
  oldPalette: 4,
  olderPalette: 0x11,
  layer: 0x2004,
  cel: 0x2005,
  tags: 0x2018,
  palette: 0x2019,
  slice: 0x2022,
  tileSet: 0x2023,
};
const HEADER_FLAGS = { hasOpacity: 1, composesGroups: 2 };
const LAYER_FLAGS = { visible: 1, background: 8, reference: 64 };
const [GROUP_LAYER, TILE_LAYER] = [1, 2];
const [RAW_CEL, LINKED_CEL, PACKED_CEL, TILE_CEL] = [0, 1, 2, 3];
const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];
/** One byte names a colour, so no pixel can use more. */
const PALETTE_SIZE = 256;

export interface Layer {
  name: string;
  /** The layer is visible, and is not a reference layer. */
  isShown: boolean;
  isBackground: boolean;
  blendMode: number;
  /** From 0 to 255. */
  opacity: number;
  /** Set for a group. From the bottom up. */
  children?: Layer[];
  tileSet?: number;
}

/** Its `data` is as the file has it: `pixelBytes` for each pixel, or four for each tile. */
export interface Image {
  width: number;
  height: number;
  data: Uint8Array;
  /** Set for tiles: the bits of a tile's number, and of its flips. */
  masks?: { id: number; x: number; y: number; diagonal: number };
}

export interface Cel {
  x: number;
  y: number;
  opacity: number;
  /** The cel is drawn this many layers later than its own layer. */
  zIndex: number;
  image: Image;
}

export interface SpriteFrame {
  /** In milliseconds. */
  duration: number;
  cels: Map<Layer, Cel>;
  /** Red, green, blue and alpha for each index. */
  palette: Uint8Array;
}

export interface SpriteFile {
  width: number;
  height: number;
  /** 4 for colour, 2 for grey and alpha, and 1 for an index. */
  pixelBytes: number;
  transparentIndex: number;
  /** A group is blended as one picture. Otherwise its layers are blended one by one, and its own mode and opacity are unused. */
  composesGroups: boolean;
  layers: Layer[];
  frames: SpriteFrame[];
  /** By id. `height` is that of one tile, and the tiles lie one below another. */
  tileSets: Map<number, Image>;
  /** `frameTags` and `slices` have the form of Aseprite's JSON export. */
  frameTags: JsonObject[];
  slices: JsonObject[];
}

function readOldPalette(chunk: ByteReader, palette: Uint8Array, isSixBit: boolean): void {
  for (let [packets, index] = [chunk.word(), 0]; packets > 0; packets--) {
    index += chunk.byte();
    for (let left = chunk.byte() || PALETTE_SIZE; left > 0; left--, index++) {
      const color = Array.from(chunk.bytes(3), (part) => (isSixBit ? (part << 2) | (part >> 4) : part));
      if (index < PALETTE_SIZE) palette.set([...color, 255], 4 * index);
    }
  }
}

function readPalette(chunk: ByteReader, palette: Uint8Array): void {
  const [, first, last] = [chunk.dword(), chunk.dword(), chunk.dword(), chunk.skip(8)];
  for (let index = first; index <= Math.min(last, PALETTE_SIZE - 1); index++) {
    const hasName = chunk.word() & 1;
    palette.set(chunk.bytes(4), 4 * index);
    if (hasName) chunk.text();
  }
}

function readTags(chunk: ByteReader): JsonObject[] {
  const [length] = [chunk.word(), chunk.skip(8)];
  return Array.from({ length }, () => {
    const [from, to, way, repeat] = [chunk.word(), chunk.word(), chunk.byte(), chunk.word(), chunk.skip(10)];
    return { name: chunk.text(), from, to, direction: DIRECTIONS[way] ?? DIRECTIONS[0], repeat };
  });
}

function readSlice(chunk: ByteReader): JsonObject {
  const [count, flags, , name] = [chunk.dword(), chunk.dword(), chunk.dword(), chunk.text()];
  const point = (): JsonObject => ({ x: chunk.long(), y: chunk.long() });
  const box = (): JsonObject => ({ ...point(), w: chunk.dword(), h: chunk.dword() });
  const keys: JsonObject[] = [];
  while (keys.length < count)
    keys.push({
      frame: chunk.dword(),
      bounds: box(),
      center: flags & 1 ? box() : null,
      pivot: flags & 2 ? point() : null,
    });
  return { name, keys };
}

class SpriteReader {
  readonly sprite: SpriteFile;
  private readonly job: ImportJob;
  private readonly path: string;
  private readonly hasOpacity: boolean;
  /** In the order of the file, by which cels name them. */
  private readonly layers: Layer[] = [];
  /** By depth, the list that a layer at that depth joins. */
  private readonly siblings: Layer[][];
  private hasNewPalette = false;
  private bytesLeft: number = IMPORT_LIMITS.fileBytes;

  constructor(job: ImportJob, path: string, bytes: Uint8Array) {
    this.job = job;
    this.path = path;
    const file = new ByteReader(bytes, () => this.fail('It is cut short.'));
    const header = file.part(128);
    const [, magic, frameCount, width, height, depth] = [header.dword(), ...Array.from({ length: 5 }, header.word)];
    const [flags, speed, , transparentIndex] = [header.dword(), header.word(), header.skip(8), header.byte()];
    const [, pixelWidth, pixelHeight] = [header.skip(5), header.byte(), header.byte()];
    if (magic !== FILE_MAGIC)
      job.fail(path, 'This is not a file of Aseprite. If it is a palette of Adobe, it cannot be imported.');
    if (![8, 16, 32].includes(depth) || width * height * frameCount === 0) this.fail('Its header is damaged.');
    if (Math.max(width, height) > LIMITS.pictureSide)
      job.fail(
        path,
        `It is ${width} by ${height} pixels, over the limit of ${LIMITS.pictureSide} a side. Make the canvas smaller.`,
      );
    if (pixelWidth * pixelHeight > 0 && pixelWidth !== pixelHeight)
      job.warn(path, `Its pixels are ${pixelWidth}:${pixelHeight}, and come in square. Scale the sprite to match.`);
    this.hasOpacity = (flags & HEADER_FLAGS.hasOpacity) !== 0;
    this.sprite = {
      ...{
        width,
        height,
        transparentIndex,
        pixelBytes: depth / 8,
        composesGroups: (flags & HEADER_FLAGS.composesGroups) !== 0,
      },
      ...{ layers: [], frames: [], tileSets: new Map(), frameTags: [], slices: [] },
    };
    this.siblings = [this.sprite.layers];
    while (this.sprite.frames.length < frameCount) this.readFrame(file.part(file.dword() - 4), speed);
  }

  private fail(fault: string): never {
    return this.job.fail(this.path, `${fault} Open it in Aseprite, and save it again.`);
  }

  private readFrame(part: ByteReader, usualDuration: number): void {
    const { frames } = this.sprite;
    const [magic, oldCount, duration, , count] = [part.word(), part.word(), part.word(), part.word(), part.dword()];
    if (magic !== FRAME_MAGIC) this.fail(`Frame ${frames.length + 1} is damaged.`);
    const palette = frames.at(-1)?.palette ?? new Uint8Array(4 * PALETTE_SIZE);
    const frame: SpriteFrame = { duration: duration || usualDuration, cels: new Map(), palette };
    frames.push(frame);
    for (let left = count || oldCount; left > 0; left--) {
      const chunk = part.part(part.dword() - 4);
      this.readChunk(chunk.word(), chunk, frame);
    }
  }

  /** What is not listed, such as user data and colour profiles, changes no pixel. */
  private readChunk(type: number, chunk: ByteReader, frame: SpriteFrame): void {
    const isOldPalette = (type === CHUNKS.oldPalette || type === CHUNKS.olderPalette) && !this.hasNewPalette;
    // Earlier frames keep theirs.
    if (isOldPalette || type === CHUNKS.palette) frame.palette = frame.palette.slice();
    this.hasNewPalette ||= type === CHUNKS.palette;
    if (isOldPalette) readOldPalette(chunk, frame.palette, type === CHUNKS.olderPalette);
    else if (type === CHUNKS.palette) readPalette(chunk, frame.palette);
    else if (type === CHUNKS.layer) this.readLayer(chunk);
    else if (type === CHUNKS.cel) this.readCel(chunk, frame);
    else if (type === CHUNKS.tileSet) this.readTileSet(chunk);
    else if (type === CHUNKS.tags) this.sprite.frameTags = this.sprite.frameTags.concat(readTags(chunk));
    else if (type === CHUNKS.slice) this.sprite.slices.push(readSlice(chunk));
  }

  private readLayer(chunk: ByteReader): void {
    const [flags, type, depth, , , blendMode] = Array.from({ length: 6 }, chunk.word);
    const [opacity, , name] = [chunk.byte(), chunk.skip(3), chunk.text()];
    if (depth >= this.siblings.length || depth > IMPORT_LIMITS.depth)
      this.fail(`The layer "${name}" is in no group, or in over ${IMPORT_LIMITS.depth}.`);
    const isBackground = (flags & LAYER_FLAGS.background) !== 0;
    const layer: Layer = {
      ...{ name, isBackground, blendMode: isBackground ? 0 : blendMode },
      isShown: (flags & LAYER_FLAGS.visible) !== 0 && (flags & LAYER_FLAGS.reference) === 0,
      opacity: this.hasOpacity && !isBackground ? opacity : 255,
      children: type === GROUP_LAYER ? [] : undefined,
      tileSet: type === TILE_LAYER ? chunk.dword() : undefined,
    };
    this.layers.push(layer);
    this.siblings[depth].push(layer);
    this.siblings.splice(depth + 1, Infinity, ...(layer.children ? [layer.children] : []));
  }

  private readCel(chunk: ByteReader, frame: SpriteFrame): void {
    const { frames, pixelBytes } = this.sprite;
    const layer =
      this.layers[chunk.word()] ?? this.fail(`Frame ${frames.length} has a cel of a layer that does not exist.`);
    const [x, y, opacity, type, zIndex] = [
      chunk.short(),
      chunk.short(),
      chunk.byte(),
      chunk.word(),
      chunk.short(),
      chunk.skip(5),
    ];
    const place = `"${layer.name}" in frame ${frames.length}`;
    if (type === LINKED_CEL) {
      const { image } = frames[chunk.word()]?.cels.get(layer) ?? this.fail(`The cel of ${place} is linked to none.`);
      frame.cels.set(layer, { x, y, opacity, zIndex, image });
      return;
    }
    const [width, height] = [chunk.word(), chunk.word()];
    const image: Image = { width, height, data: new Uint8Array() };
    if (type === TILE_CEL && chunk.word() === 32) {
      image.masks = { id: chunk.dword(), x: chunk.dword(), y: chunk.dword(), diagonal: chunk.dword() };
      chunk.skip(10);
    } else if (type !== RAW_CEL && type !== PACKED_CEL) {
      this.job.unsupported(this.path, `The cel of ${place}, which is of a kind that is not known.`);
      return;
    }
    const length = width * height * (image.masks ? 4 : pixelBytes);
    image.data = type === RAW_CEL ? chunk.bytes(length) : this.unpack(chunk.bytes(), length, `The cel of ${place}`);
    frame.cels.set(layer, { x, y, opacity, zIndex, image });
  }

  private readTileSet(chunk: ByteReader): void {
    const [id, flags, count, width, height] = [
      chunk.dword(),
      chunk.dword(),
      chunk.dword(),
      chunk.word(),
      chunk.word(),
      chunk.skip(16),
    ];
    const name = chunk.text();
    if (flags & 1) chunk.skip(8);
    if (flags & 2) {
      const data = this.unpack(
        chunk.bytes(chunk.dword()),
        count * width * height * this.sprite.pixelBytes,
        `The tile set "${name}"`,
      );
      this.sprite.tileSets.set(id, { width, height, data });
    } else
      this.job.unsupported(this.path, `The tile set "${name}", which is in another file. Its layers are left empty.`);
  }

  private unpack(packed: Uint8Array, length: number, what: string): Uint8Array {
    this.bytesLeft -= length;
    if (this.bytesLeft < 0)
      this.job.fail(
        this.path,
        `Its cels unpack to over ${IMPORT_LIMITS.fileBytes >> 20} MB. Split it into several files.`,
      );
    const data = length === 0 ? new Uint8Array() : this.job.inflate(this.path, packed, length);
    return data.length === length ? data : this.fail(`${what} has too few pixels.`);
  }
}

export const readSpriteFile = async (job: ImportJob, path: string): Promise<SpriteFile> =>
  new SpriteReader(job, path, await job.read(path)).sprite;
