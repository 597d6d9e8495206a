import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** By project path: text, bytes, or a value to write as JSON. */
export type Files = Record<string, unknown>;

export function writeFiles(dir: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

/** The files of a project whose main scene has these objects. */
export function sceneFiles(objects: unknown[], settings: object = {}): Files {
  return { '/diorama.json': { format: 1, name: 'Test', ...settings }, '/main.scene.json': { format: 1, objects } };
}
