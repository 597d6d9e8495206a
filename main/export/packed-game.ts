import { readFile } from 'node:fs/promises';
import { deflateRawSync } from 'node:zlib';
import { own } from '@diorama/engine/base/json';
import { MultiMap } from '@diorama/engine/base/multi-map';
import { hasSuffix, SCENE_SUFFIX } from '@diorama/engine/base/paths';
import { DOCUMENT_KINDS, type ExportIndex, type GameData } from '@diorama/engine/bundle/packs';
import type { Bundle } from '@diorama/engine/world/bundle';
import { filesOfScene } from '@diorama/engine/world/manifest';
import { builtPath } from '../installation';
import { Refusal } from '../refusal';
import { loadRegistry } from '../registry';
import type { ExportAssets } from './export-assets';
import { type GameLook, lookOf } from './game-look';
import { type Notice, noticesOf } from './licences';
import { type Item, layOutPacks, nameOf } from './pack-layout';

/** A game laid out in packs. It holds its documents and the engine, and reads assets only as a pack is asked for. */
export interface PackedGame {
  look: GameLook;
  /** The licences that it must carry. */
  notices: readonly Notice[];
  /** The prebuilt scripts that it needs: that of each feature by name, and the core. */
  features: ReadonlyMap<string, string>;
  core: string;
  index: GameData['index'];
  /** By name, how many bytes each holds. The index is among them. */
  packs: ReadonlyMap<string, number>;
  /** Every file of the game, with its bytes if they are in memory. */
  contents: readonly (Item & { stored?: Uint8Array })[];
  readPack(name: string): Promise<Uint8Array>;
}

const deflated = (value: unknown): Uint8Array => deflateRawSync(JSON.stringify(value));

async function readScripts(names: readonly string[]): Promise<Pick<PackedGame, 'features' | 'core'>> {
  const [features, { features: known }] = [new Map<string, string>(), await loadRegistry()];
  for (const name of names) {
    if (!known.some((feature) => feature.name === name)) throw new Refusal(`There is no feature "${name}".`);
    features.set(name, await readFile(builtPath('player', 'features', `${name}.js`), 'utf8'));
  }
  return { core: await readFile(builtPath('player', 'game.js'), 'utf8'), features };
}

function assetItemsOf(bundle: Bundle): PackedGame['contents'] {
  const users = new MultiMap<string, string>();
  const always = filesOfScene(bundle, bundle.scene);
  const scenes = Object.keys(bundle.scenes).filter((path) => hasSuffix(path, [SCENE_SUFFIX]));
  for (const scene of scenes.sort()) for (const path of filesOfScene(bundle, scene)) users.add(path, scene);
  return Object.entries(bundle.manifest).map(([path, { hash, bytes, headBytes }]) => {
    const stored = own(bundle.assets, path);
    const isAtStart = stored !== undefined || always.has(path);
    return {
      path,
      hash,
      bytes,
      ...(stored ? { stored } : { headBytes }),
      scenes: isAtStart ? [] : [...users.get(path)],
    };
  });
}

export async function packGame(bundle: Bundle, assets: ExportAssets): Promise<PackedGame> {
  const contents = [...assetItemsOf(bundle)];
  const documents: ExportIndex['documents'] = { scenes: {}, data: {}, texts: {} };
  for (const kind of DOCUMENT_KINDS) {
    for (const [path, value] of Object.entries(bundle[kind])) {
      const stored = deflated(value);
      const [hash, bytes] = [nameOf(stored), stored.length];
      documents[kind][path] = [hash, bytes];
      contents.push({ path, hash, bytes, stored, scenes: [], isDocument: true });
    }
  }
  const packs = layOutPacks(contents);
  const { scenes, data, texts, assets: held, ...rest } = bundle;
  // Presets name folders of the maker's machine, which are no business of players.
  const settings = { ...bundle.settings, exportPresets: [] };
  const index = deflated({
    bundle: { ...rest, settings },
    documents,
    held: Object.keys(held),
    packs,
  } satisfies ExportIndex);
  const indexName = nameOf(index);
  const byHash = new Map(contents.map((content) => [content.hash, content]));
  const sizes = Object.entries(packs).map(([name, pieces]): [string, number] => [
    name,
    pieces.reduce((sum, piece) => sum + piece[2], 0),
  ]);
  return {
    ...(await readScripts(bundle.features)),
    look: await lookOf(bundle.settings, assets),
    notices: await noticesOf(bundle, assets),
    index: [indexName, index.length],
    packs: new Map([[indexName, index.length], ...sizes]),
    contents,
    async readPack(name) {
      if (name === indexName) return index;
      const parts: Uint8Array[] = [];
      for (const [hash, start, bytes] of packs[name]) {
        const { stored, path } = byHash.get(hash) as PackedGame['contents'][number];
        parts.push(stored?.subarray(start, start + bytes) ?? (await assets.read(path, start, start + bytes)));
      }
      return Buffer.concat(parts);
    },
  };
}
