import { own } from '../../base/json';
import { hasSuffix, IMAGE_SUFFIXES, rooted } from '../../base/paths';
import { resourcePath } from '../../compat/defold/path-endings';
import type { CallContext } from '../../scripting/api/api';
import {
  bufferOfBytes,
  bytesOf,
  copyBuffer,
  createBuffer,
  type Stream,
  type StreamBuffer,
} from '../../scripting/api/buffers';
import { type Callback, type Hash, hash } from '../../scripting/api/values';
import type { Game } from '../../world/game';
import { assetBytesIn } from '../../world/manifest';
import { ATLAS_SUFFIX } from '../atlas/format';
import { type AtlasOverlay, atlasFromTable, tableFromAtlas } from './atlases';
import { BUFFER_SUFFIX } from './format';
import { bufferAt, REDRAW_BUFFER_USERS, RESOURCES } from './state';
import { findTexture, patched, readPatch, requireTexture } from './textures';

function streamOf(buffer: unknown, name?: string): Stream {
  const { streams } = Object(buffer) as Partial<StreamBuffer>;
  if (!Array.isArray(streams)) throw new Error('This needs a buffer. Make one with buffer.create.');
  const stream = streams.find((each) => name === undefined || each.name === name);
  if (!stream) throw new Error(`The buffer has no stream "${name}".`);
  return stream;
}

function copyValues(target: unknown, to: number, source: unknown, from: number, count: number): void {
  if (!ArrayBuffer.isView(target) || target.constructor !== Object(source).constructor)
    throw new Error('This needs two streams of one type.');
  const [output, input] = [target, source] as Stream['values'][];
  if (Math.min(to, from, count) < 0 || to + count > output.length || from + count > input.length)
    throw new Error('That range does not fit in both streams.');
  output.set(input.subarray(from, from + count), to);
}

/** What `buffer.*` and `resource.*` do. They are here so that only a game that calls them carries them. */
export class ResourceCalls {
  readonly createBuffer = createBuffer;
  readonly copyValues = copyValues;
  private readonly game: Game;
  private readonly overlay: AtlasOverlay;

  constructor(game: Game, overlay: AtlasOverlay) {
    this.game = game;
    this.overlay = overlay;
  }

  getStream = (buffer: unknown, name: string): Stream['values'] => streamOf(buffer, name).values;
  getBytes = (buffer: unknown, name?: string): Uint8Array => bytesOf(streamOf(buffer, name).values).slice();

  copyElements(target: unknown, to: number, source: unknown, from: number, count: number): void {
    streamOf(target);
    for (const { name, count: width, values } of (target as StreamBuffer).streams) {
      if (streamOf(source, name).count !== width) throw new Error('The streams have different counts.');
      copyValues(values, to * width, streamOf(source, name).values, from * width, count * width);
    }
  }

  /** Defold's ending stands for ours, unless the game has only a file of that very name, such as a Spine `.atlas`. */
  load(written: string): StreamBuffer {
    const { bundle } = this.game;
    const { manifest, texts, data } = bundle;
    const isCarried = (each: string): boolean => [manifest, texts, data].some((files) => Object.hasOwn(files, each));
    const path = [resourcePath(written), rooted(written)].find(isCarried) ?? resourcePath(written);
    const text = own(texts, path) ?? JSON.stringify(own(data, path));
    const bytes =
      assetBytesIn(bundle, path)?.slice() ?? (text === undefined ? undefined : new TextEncoder().encode(text));
    if (!bytes) throw new Error(`${path} is not part of this game. Write its path as one string.`);
    return bufferOfBytes('data', 1, bytes);
  }

  addBuffer(written: string, buffer: unknown): Hash {
    const path = this.newPath(written, [BUFFER_SUFFIX], '.bufferc');
    this.game.resource(RESOURCES).buffers.set(path, Object.freeze(copyBuffer(buffer)));
    return hash(path);
  }

  getBuffer(path: string): StreamBuffer {
    return copyBuffer(this.requireBuffer(path));
  }

  setBuffer(path: string, buffer: unknown): void {
    this.requireBuffer(path);
    this.game.resource(RESOURCES).buffers.set(path, Object.freeze(copyBuffer(buffer)));
    this.game.services.find(REDRAW_BUFFER_USERS)?.(path);
  }

  addTexture(context: CallContext, written: string, table: object, buffer?: unknown): Hash {
    const path = this.newPath(written, IMAGE_SUFFIXES, '.texturec');
    const { at: _, ...patch } = readPatch(context, table);
    const blank = { width: patch.width, height: patch.height, pieces: [] };
    this.game.resource(RESOURCES).textures.set(path, buffer === undefined ? blank : patched(undefined, patch, buffer));
    return hash(path);
  }

  addTextureLater(
    context: CallContext,
    written: string,
    table: object,
    buffer: unknown,
    callback?: Callback,
  ): [Hash, number] {
    const path = this.addTexture(context, written, table, buffer);
    const resources = this.game.resource(RESOURCES);
    const id = ++resources.lastRequestId;
    if (callback) resources.answers.push({ callback, id, path: path.text });
    return [path, id];
  }

  setTexture(context: CallContext, path: string, table: object, buffer: unknown): void {
    const texture = patched(requireTexture(this.game, path), readPatch(context, table), buffer);
    this.game.resource(RESOURCES).textures.set(path, texture);
  }

  textureInfo(path: string): object {
    const { width, height } = requireTexture(this.game, path);
    return { handle: hash(path), width, height, depth: 1, page_count: 1, mipmaps: 1, flags: 0, type: '2d' };
  }

  addAtlas(context: CallContext, written: string, table: object): Hash {
    const path = this.newPath(written, [ATLAS_SUFFIX], '.texturesetc');
    this.overlay.set(path, atlasFromTable(context, table));
    return hash(path);
  }

  getAtlas(path: string): object {
    if (!hasSuffix(path, [ATLAS_SUFFIX])) throw new Error(`${path} is not an atlas.`);
    return tableFromAtlas(this.game, this.overlay, path);
  }

  setAtlas(context: CallContext, path: string, table: object): void {
    if (!hasSuffix(path, [ATLAS_SUFFIX]) || !own(this.game.bundle.data, path))
      throw new Error(`There is no atlas ${path}. Make it with resource.create_atlas.`);
    this.overlay.set(path, atlasFromTable(context, table));
  }

  release(path: string): void {
    const { buffers, textures } = this.game.resource(RESOURCES);
    if (buffers.delete(path)) this.game.services.find(REDRAW_BUFFER_USERS)?.(path);
    else if (!textures.delete(path) && !this.overlay.set(path) && !this.exists(path))
      throw new Error(`There is no resource ${path}.`);
  }

  private exists(path: string): boolean {
    const { game } = this;
    return (
      (own(game.bundle.data, path) ?? findTexture(game, path) ?? game.resource(RESOURCES).buffers.get(path)) !==
      undefined
    );
  }

  private newPath(written: string, suffixes: readonly string[], older: string): string {
    const path = resourcePath(written);
    if (!hasSuffix(path, suffixes))
      throw new Error(`The path must end in ${suffixes[0]} or ${older}, unlike "${written}".`);
    if (this.exists(path))
      throw new Error(`There is already a resource ${path}. Choose another path, or release it first.`);
    return path;
  }

  private requireBuffer(path: string): StreamBuffer {
    const buffer = hasSuffix(path, [BUFFER_SUFFIX]) && bufferAt(this.game, path);
    if (!buffer)
      throw new Error(
        `There is no buffer "${path}". Give the mesh a buffer file, or make one with resource.create_buffer.`,
      );
    return buffer;
  }
}
