import { inflateSync } from 'fflate';
import { joinBytes } from '../base/bytes';
import type { Bundle } from '../world/bundle';
import type { AssetEntry } from '../world/manifest';
import { lazyScenes } from './lazy-scenes';
import { DOCUMENT_KINDS, type ExportIndex, type GameData } from './packs';

/** Gives a pack's bytes, of which there are `length`. */
export type PackSource = (name: string, length: number) => Promise<Uint8Array>;

interface Place {
  pack: string;
  packBytes: number;
  /** In the pack. */
  offset: number;
  /** In the content. */
  start: number;
  bytes: number;
}

const inflatedText = (bytes: Uint8Array): string => new TextDecoder().decode(inflateSync(bytes));

/** Reads an export's contents out of its packs. */
export class PackReader {
  private readonly index: ExportIndex;
  private readonly source: PackSource;
  /** By hash, in the order of the content. */
  private readonly places = new Map<string, Place[]>();

  private constructor(index: ExportIndex, source: PackSource) {
    this.index = index;
    this.source = source;
    for (const [pack, pieces] of Object.entries(index.packs)) {
      const packBytes = pieces.reduce((sum, piece) => sum + piece[2], 0);
      let offset = 0;
      for (const [hash, start, bytes] of pieces) {
        const places = [...(this.places.get(hash) ?? []), { pack, packBytes, offset, start, bytes }];
        this.places.set(
          hash,
          places.sort((a, b) => a.start - b.start),
        );
        offset += bytes;
      }
    }
  }

  static async open(index: GameData['index'], source: PackSource): Promise<PackReader> {
    return new PackReader(JSON.parse(inflatedText(await source(...index))), source);
  }

  /** A `ContentReader`. It gives a copy, so that keeping it does not keep a whole pack. */
  readonly read = async ({ hash }: Pick<AssetEntry, 'hash'>, from: number, to: number): Promise<Uint8Array> => {
    const places = (this.places.get(hash) ?? []).filter(({ start, bytes }) => start < to && start + bytes > from);
    const parts = places.map(async ({ pack, packBytes, offset, start, bytes }) =>
      (await this.source(pack, packBytes)).subarray(
        offset + Math.max(0, from - start),
        offset + Math.min(bytes, to - start),
      ),
    );
    return joinBytes(await Promise.all(parts));
  };

  /** All that the simulation needs. `onProgress` hears of the fraction that has arrived. */
  async bundle(onProgress?: (fraction: number) => void): Promise<Bundle> {
    const { bundle, documents, held } = this.index;
    let [done, total] = [0, 0];
    const readAll = async (contents: [string, [string, number]][]): Promise<Record<string, Uint8Array>> => {
      const entries = contents.map(async ([path, [hash, bytes]]) => {
        total += bytes;
        const content = await this.read({ hash }, 0, bytes);
        done += bytes;
        onProgress?.(done / Math.max(1, total));
        return [path, content];
      });
      return Object.fromEntries(await Promise.all(entries));
    };
    const [assets, scenes, data, texts] = await Promise.all([
      readAll(held.map((path) => [path, [bundle.manifest[path].hash, bundle.manifest[path].bytes]])),
      ...DOCUMENT_KINDS.map((kind) => readAll(Object.entries(documents[kind]))),
    ]);
    const parsed = <T>(contents: Record<string, Uint8Array>): Record<string, T> =>
      Object.fromEntries(Object.entries(contents).map(([path, bytes]) => [path, JSON.parse(inflatedText(bytes))]));
    return {
      ...bundle,
      scenes: lazyScenes(Object.keys(scenes), (path) => inflatedText(scenes[path])),
      data: parsed(data),
      texts: parsed(texts),
      assets,
    };
  }
}
