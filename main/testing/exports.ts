import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { PackReader } from '@diorama/engine/bundle/pack-reader';
import { decodePack, GAME_DATA_GLOBAL, type GameData, packFileOf } from '@diorama/engine/bundle/packs';

/** Reads an exported folder or page as its player does. `fetched` lists the packs that have been read from their own files. */
export async function openExport(dir: string) {
  const lines = readFileSync(dir.endsWith('.html') ? dir : join(dir, 'game.js'), 'utf8').split(/\n|<script>/);
  const globals = {};
  runInNewContext(lines.filter((line) => /^(globalThis\.)?dioramaGameData[=.]/.test(line)).join('\n'), globals);
  const data: GameData = globals[GAME_DATA_GLOBAL];
  const fetched = new Set<string>();
  const reader = await PackReader.open(data.index, async (name, length) => {
    if (data.inline[name] !== undefined) return Buffer.from(data.inline[name], 'base64');
    if (!fetched.has(name)) runInNewContext(readFileSync(join(dir, packFileOf(name)), 'utf16le'), globals);
    fetched.add(name);
    return decodePack(data.loaded[name], length);
  });
  return { bundle: await reader.bundle(), read: reader.read, fetched };
}

/** By path within the folder, each file's size and a token that changes whenever it is written. */
export function filesIn(dir: string): Map<string, { bytes: number; written: string }> {
  const names = readdirSync(dir, { recursive: true, encoding: 'utf8' }).sort();
  return new Map(
    names.flatMap((name) => {
      const stats = statSync(join(dir, name), { bigint: true });
      const file = { bytes: Number(stats.size), written: `${stats.ino} ${stats.mtimeNs}` };
      return stats.isFile() ? [[name.replaceAll('\\', '/'), file] as const] : [];
    }),
  );
}
