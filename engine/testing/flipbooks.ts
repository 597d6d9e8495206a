import { PNG } from 'pngjs';

export const ATLAS = '/hero.atlas.json';

export const cells = (...numbers: number[]): string[] => numbers.map((number) => `cell_${number}`);

/** An atlas of eight frames, `cell_1` to `cell_8`, with its picture. Animations play ten frames a second. */
export const atlasFiles = (animations: object[]) => ({
  '/cell.png': new Uint8Array(PNG.sync.write(new PNG({ width: 64, height: 8 }))),
  [ATLAS]: {
    format: 1,
    sheets: [{ image: '/cell.png', columns: 8 }],
    animations: animations.map((animation) => ({ fps: 10, frames: cells(1, 2, 3, 4), ...animation })),
  },
});

export const flipbook = (more: object = {}) => ({ id: 'sprite', type: 'sprite', atlas: ATLAS, ...more });

/** Printed lines with their hashes as plain names, and spaces between values. */
export const plainLines = (log: string[]): string[] =>
  log.map((line) => line.replace(/hash: |[[\]]/g, '').replaceAll('\t', ' '));
