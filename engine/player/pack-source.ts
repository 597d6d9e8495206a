import { fromBase64 } from '../base/base64';
import type { PackSource } from '../bundle/pack-reader';
import { decodePack, type GameData } from '../bundle/packs';
import { runPack } from './export-files';

/** A pack's contents are asked for one by one, and music comes back for more, so it is kept this long after its last use. */
const KEPT_MILLISECONDS = 10_000;
/** Beyond this, the packs that have rested longest go at once. */
const KEPT_BYTES = 16_000_000;

interface Kept {
  bytes: Promise<Uint8Array>;
  /** Both are set once it has arrived. */
  length?: number;
  timer?: ReturnType<typeof setTimeout>;
}

/** Gets an export's packs from inside its script, or else from their own files. */
export function packSourceOf({ inline, loaded }: GameData): PackSource {
  const kept = new Map<string, Kept>();
  const fetchPack: PackSource = async (name, length) => {
    if (Object.hasOwn(inline, name)) return fromBase64(inline[name]);
    return runPack(name, () => {
      const text = loaded[name];
      delete loaded[name];
      return decodePack(text, length);
    });
  };
  const trim = (): void => {
    let total = 0;
    for (const [name, { length = 0 }] of [...kept].reverse()) {
      total += length;
      if (length > 0 && total > KEPT_BYTES) kept.delete(name);
    }
  };
  return async (name, length) => {
    const pack = kept.get(name) ?? { bytes: fetchPack(name, length) };
    kept.delete(name);
    kept.set(name, pack);
    const bytes = await pack.bytes;
    const isNew = pack.length === undefined;
    pack.length = length;
    clearTimeout(pack.timer);
    pack.timer = setTimeout(kept.delete.bind(kept, name), KEPT_MILLISECONDS);
    if (isNew) trim();
    return bytes;
  };
}
