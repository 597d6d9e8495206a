import { describeProblem } from '../base/problem';
import { encodePng } from '../import/bitmaps';
import type { ImportOptions } from '../import/run';
import { GAME_PROJECT } from './defold-text';
import { importFiles } from './imports';
import { type Files, startGame } from './projects';

/** White wherever `isInk` says, and clear elsewhere. */
export function inkedPng(width: number, height: number, isInk = (_x: number, _y: number) => true): Uint8Array {
  const pixels = new Uint8Array(width * height * 4);
  return encodePng({
    width,
    height,
    pixels: pixels.map((_, i) => (isInk((i >> 2) % width, Math.floor(i / 4 / width)) ? 255 : 0)),
  });
}

/** Imports a project whose main collection is this text. `notes` are what the report says. */
export async function importDefold(collection: string, files: Files = {}, options?: ImportOptions) {
  const all = { '/game.project': GAME_PROJECT, '/main.collection': collection, ...files };
  const result = await importFiles(all, '/game.project', options);
  return { ...result, notes: [...result.unsupported, ...result.problems].map(describeProblem) };
}

/** Imports it and plays some steps. It throws if anything is left behind. */
export async function playDefold(collection: string, files: Files = {}, steps = 3) {
  const { made, unsupported, notes } = await importDefold(collection, files);
  if (unsupported.length > 0 || !made['/diorama.json']) throw new Error(notes.join('\n'));
  const started = await startGame([], made);
  started.step(steps);
  return { ...started, lines: () => started.log.map((line) => line.replaceAll('\t', ' ')) };
}
