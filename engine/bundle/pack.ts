import { gzipSync, strToU8, zipSync } from 'fflate';
import { toBase64 } from '../base/base64';
import type { Registry } from '../document/model/registry';
import { wordsOf } from '../document/schema/fields';
import type { Bundle } from '../world/bundle';
import { encodeBundle, GAME_DATA_GLOBAL } from './encoding';
import { gamePage, PAGE_FILE, SCRIPT_FILE } from './page';

/** The prebuilt scripts that a game needs. */
export interface PlayerScripts {
  core: string;
  /** By name, those of `bundle.features`. */
  features: ReadonlyMap<string, string>;
}

/** A zip stores local time, so this gives the same bytes in every time zone. */
const ZIP_TIME = '2000-01-01T00:00:00';

/** The whole game as one script. What the user wrote is in base64, where no text can be taken for code or markup. */
export function gameScript(bundle: Bundle, { core, features }: PlayerScripts): string {
  const data = `globalThis.${GAME_DATA_GLOBAL}="${toBase64(encodeBundle(bundle))}";`;
  return [...features.values(), data, core].join('\n');
}

export function packPage(bundle: Bundle, script: string): Uint8Array {
  return strToU8(gamePage(bundle.settings.name, { code: script }));
}

/** By file name. The page comes first, since it is what marks a folder as an export. */
export function packFolder(bundle: Bundle, script: string): Record<string, Uint8Array> {
  return { [PAGE_FILE]: strToU8(gamePage(bundle.settings.name, { src: SCRIPT_FILE })), [SCRIPT_FILE]: strToU8(script) };
}

export function packZip(bundle: Bundle, script: string): Uint8Array {
  return zipSync(packFolder(bundle, script), { mtime: ZIP_TIME });
}

export interface SizePart {
  /** A project path, or a name such as "Engine" or "Physics". */
  name: string;
  kind: 'engine' | 'scene' | 'asset';
  bytes: number;
  gzipBytes: number;
}

/** What each part adds to the script, largest first. Data counts as the base64 that it is stored in. */
export function measureParts(bundle: Bundle, { core, features }: PlayerScripts, registry: Registry): SizePart[] {
  const part = (name: string, kind: SizePart['kind'], stored: string): SizePart => {
    const bytes = strToU8(stored);
    return { name, kind, bytes: bytes.length, gzipBytes: gzipSync(bytes).length };
  };
  const labelOf = (name: string): string =>
    registry.features.find((feature) => feature.name === name)?.label ?? wordsOf(name);
  const dataParts = (kind: SizePart['kind'], files: object): SizePart[] =>
    Object.entries(files).map(([path, content]) =>
      part(path, kind, toBase64(content instanceof Uint8Array ? content : strToU8(JSON.stringify(content)))),
    );
  return [
    part('Engine', 'engine', core),
    ...Array.from(features, ([name, script]) => part(labelOf(name), 'engine', script)),
    ...dataParts('scene', bundle.scenes),
    ...dataParts('asset', { ...bundle.data, ...bundle.texts, ...bundle.assets }),
  ].sort((a, b) => b.bytes - a.bytes);
}
