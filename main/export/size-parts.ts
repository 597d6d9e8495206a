import { gzipSync } from 'node:zlib';
import { pageAround } from '@diorama/engine/bundle/page';
import type { Registry } from '@diorama/engine/document/model/registry';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import type { SizePart } from '@diorama/engine/host/api';
import type { Bundle } from '@diorama/engine/world/bundle';
import type { GameFile } from './game-files';
import { licencesText } from './licences';
import type { PackedGame } from './packed-game';

/** What storing bytes adds to them: in base64, and in a pack's own file. */
const GROWTH = { inline: 4 / 3, inPack: 1.03 };

/**
 * What each part adds to an export, largest first. Only the engine is really gzipped here: the rest is compressed
 * already, so gzip takes off about what storing it has added.
 */
export function measureParts(game: PackedGame, isInline: boolean, { scenes }: Bundle, registry: Registry): SizePart[] {
  const ofScript = (name: string, code: string): SizePart => ({
    name,
    kind: 'engine',
    bytes: Buffer.byteLength(code),
    gzipBytes: gzipSync(code).length,
  });
  const labelOf = (name: string): string =>
    registry.features.find((feature) => feature.name === name)?.label ?? wordsOf(name.replaceAll('-', ' '));
  const ofData = (name: string, kind: SizePart['kind'], bytes: number): SizePart => ({
    name,
    kind,
    bytes: Math.round(bytes * (isInline ? GROWTH.inline : GROWTH.inPack)),
    gzipBytes: bytes,
  });
  // A sound or a font is two contents: its bytes, and what is known of them. One that repeats another costs nothing.
  const [sizes, counted] = [new Map<string, number>(), new Set<string>()];
  for (const { path, hash, bytes } of game.contents) {
    sizes.set(path, (sizes.get(path) ?? 0) + (counted.has(hash) ? 0 : bytes));
    counted.add(hash);
  }
  return [
    ofScript('Engine', game.core),
    ...Array.from(game.features, ([name, code]) => ofScript(labelOf(name), code)),
    ofScript('Page and licences', pageAround(game.look.page).join('') + licencesText(game.notices)),
    ofData('List of files', 'engine', game.index[1]),
    ...Array.from(sizes, ([path, bytes]) => ofData(path, Object.hasOwn(scenes, path) ? 'scene' : 'asset', bytes)),
  ].sort((a, b) => b.bytes - a.bytes);
}

/** What a web app adds to the game, as one part. */
export async function measureAppFiles(files: readonly GameFile[] = []): Promise<SizePart[]> {
  if (files.length === 0) return [];
  const all = Buffer.concat(await Promise.all(files.map(({ read }) => read())));
  return [
    { name: 'App icons, manifest and worker', kind: 'engine', bytes: all.length, gzipBytes: gzipSync(all).length },
  ];
}
