import type { FileAsset, RiveCanvas, File as RiveFile } from '@rive-app/canvas-advanced';
import type { Files } from '../extension/api';

/** The runtime waits for ever on a picture that the browser cannot decode. */
const PATIENCE_MILLISECONDS = 20_000;

export interface Library {
  rive: RiveCanvas;
  /** By path: a file, or why it cannot be used. */
  files: Map<string, RiveFile | string>;
}

let runtime: Promise<RiveCanvas> | undefined;

async function readFile(rive: RiveCanvas, bytes: Uint8Array): Promise<RiveFile | string> {
  const outside: string[] = [];
  const loader = new rive.CustomFileAssetLoader({
    // True says that the asset has been seen to; false leaves it to the runtime to decode.
    loadContents({ name, isImage, isAudio }: FileAsset, contents: Uint8Array): boolean {
      if (contents.length === 0 && !isAudio) outside.push(name);
      return contents.length === 0 || isAudio || (isImage && !('Image' in globalThis));
    },
  });
  let timer: ReturnType<typeof globalThis.setTimeout> | undefined;
  const giveUp = new Promise<null>((resolve) => {
    timer = globalThis.setTimeout(() => resolve(null), PATIENCE_MILLISECONDS);
  });
  // The last argument keeps it from asking Rive's servers for hosted assets.
  const file = await Promise.race([rive.load(bytes, loader, false), giveUp]).catch(() => null);
  clearTimeout(timer);
  if (!file) return 'It is damaged, or not a Rive file that this runtime reads. Export it again.';
  if (outside.length === 0) return file;
  file.unref();
  return `It does not hold its asset "${outside[0]}", and games fetch nothing. Set that asset's export type to Embedded in Rive.`;
}

/** Reads every Rive file of the game. The runtime itself is not loaded until now, and is then shared. */
export async function loadLibrary(files: Files): Promise<Library> {
  runtime ??= import('./runtime').then(({ startRuntime }) => startRuntime());
  const library: Library = { rive: await runtime, files: new Map() };
  for (const path of files.paths)
    if (/\.riv$/i.test(path)) library.files.set(path, await readFile(library.rive, files.bytes(path)));
  return library;
}

export function fileAt({ files }: Library, path: string): RiveFile {
  if (path === '') throw new Error('It has no Rive file. Choose one in its properties.');
  const file = files.get(path) ?? 'It is not part of this game. Write its path as one string.';
  if (typeof file === 'string') throw new Error(`${path} cannot be loaded. ${file}`);
  return file;
}

export function requireName(path: string, what: string, names: readonly string[], name: string): void {
  if (!names.includes(name))
    throw new Error(
      `${path} has no ${what} "${name}". It has ${names.slice(0, 8).join(', ') || 'none'}${names.length > 8 ? ' and more' : ''}.`,
    );
}
