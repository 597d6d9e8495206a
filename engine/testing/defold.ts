import { describeProblem } from '../document/problem';
import { encodePng } from '../import/defold/bitmaps';
import { importFiles } from './imports';
import { type Files, startGame } from './projects';

/** A string as Defold writes it: one literal a line, with octal bytes for what is not ASCII. */
export function quoted(text: string): string {
  const escaped = (line: string) =>
    JSON.stringify(line).replace(/[^ -~]+/g, (run) =>
      Array.from(new TextEncoder().encode(run), (byte) => `\\${byte.toString(8)}`).join(''),
    );
  return `${text
    .split(/(?<=\n)/)
    .map(escaped)
    .join('\n')}\n""`;
}

export const linked = (id: string, path: string, rest = '') =>
  `components { id: "${id}" component: "${path}" ${rest} }\n`;
export const embedded = (id: string, type: string, data: string) =>
  `embedded_components { id: "${id}" type: "${type}" data: ${quoted(data)} }\n`;
export const instance = (id: string, data: string, rest = '') =>
  `embedded_instances { id: "${id}" data: ${quoted(data)} ${rest} }\n`;
export const property = (id: string, value: string, type = 'NUMBER') =>
  `properties { id: "${id}" value: "${value}" type: PROPERTY_TYPE_${type} }`;

/** White wherever `isInk` says, and clear elsewhere. */
export function inkedPng(width: number, height: number, isInk = (_x: number, _y: number) => true): Uint8Array {
  const pixels = new Uint8Array(width * height * 4);
  return encodePng({
    width,
    height,
    pixels: pixels.map((_, i) => (isInk((i >> 2) % width, Math.floor(i / 4 / width)) ? 255 : 0)),
  });
}

export const GAME_PROJECT = '[bootstrap]\nmain_collection = /main.collectionc\n';

/** Imports a project whose main collection is this text. `notes` are what the report says. */
export async function importDefold(collection: string, files: Files = {}) {
  const all = { '/game.project': GAME_PROJECT, '/main.collection': collection, ...files };
  const result = await importFiles(all, '/game.project');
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
