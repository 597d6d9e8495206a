import { open, readdir, readFile, rm, rmdir, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { LIMITS } from '@diorama/engine/base/limits';
import { PACK_ENDING, PACK_FOLDER } from '@diorama/engine/bundle/packs';
import { APP_FILES, PAGE_FILE } from '@diorama/engine/bundle/page';
import { isTemporaryName, type StagedContent } from '../files/atomic-write';
import { exportedZipNames, isExportedPage, isPackName } from '../files/recognize-export';
import { ifAbsent, Refusal } from '../refusal';
import { dataBytesOf, filesOf, type GameFile, isSmall, wholePage } from './game-files';
import { installableFilesOf } from './installable';
import type { PackedGame } from './packed-game';
import { zipped } from './zip';

/** A file of an export. It has no `content` when the disk already has it as it should be. */
export interface Output {
  location: string;
  content?: StagedContent;
  isProgram?: boolean;
}

export interface Form {
  /** Whether the game's data is in base64. */
  isInline(game: PackedGame): boolean;
  /** Whether what is already at `out` is empty or an earlier export. */
  mayReplace(out: string): Promise<boolean>;
  /** In the order in which they must take their places. */
  outputs(out: string, game: PackedGame): AsyncIterable<Output>;
  /** Deletes what only an earlier export needed. */
  tidy?(out: string, kept: ReadonlySet<string>): Promise<void>;
  /** What the user should know of it, once it is written. */
  notes?: readonly string[];
  /** What a player downloads besides the game's own files, once it is written. */
  appFiles?: readonly GameFile[];
}

type FileList = (game: PackedGame) => GameFile[] | Promise<GameFile[]>;

const isEmptyOr =
  (isExport: (location: string) => Promise<boolean>): Form['mayReplace'] =>
  async (out) => {
    const stats = await stat(out);
    return stats.isFile() && (stats.size === 0 || isExport(out));
  };

const PAGE_FORM: Form = {
  isInline: () => true,
  mayReplace: isEmptyOr(isExportedPage),
  async *outputs(out, game) {
    const [size, limit] = [dataBytesOf(game), LIMITS.singlePageBytes].map((bytes) => Math.ceil(bytes / 1e6));
    if (size > limit)
      throw new Refusal(
        `The game's files come to ${size} MB, and a single HTML file can hold ${limit} MB. Export a zip or a folder instead.`,
        413,
      );
    yield { location: out, content: wholePage(game) };
  },
};

const zipForm = (list: FileList): Form => ({
  isInline: isSmall,
  mayReplace: isEmptyOr(async (out) => (await exportedZipNames(out)) !== undefined),
  async *outputs(out, game) {
    yield { location: out, content: zipped(await list(game)) };
  },
});

/** A pack is named by its content, so one that is there is right, unless a copy of it was cut short. */
async function isWholePack(location: string): Promise<boolean> {
  const ending = Buffer.from(PACK_ENDING, 'utf16le');
  const handle = await open(location).catch(ifAbsent);
  try {
    const at = ((await handle?.stat())?.size ?? 0) - ending.length;
    return at > 0 && !!(await handle?.read(Buffer.alloc(ending.length), 0, ending.length, at))?.buffer.equals(ending);
  } finally {
    await handle?.close();
  }
}

export async function contentIfChanged(location: string, { isPack, read }: GameFile): Promise<Uint8Array | undefined> {
  if (isPack) return (await isWholePack(location)) ? undefined : read();
  const content = await read();
  return (await readFile(location).catch(ifAbsent))?.equals(content) ? undefined : content;
}

export const folderForm = (list: FileList): Form => ({
  isInline: isSmall,
  async mayReplace(out) {
    const names = await readdir(out).catch(ifAbsent);
    const packs = (await readdir(join(out, PACK_FOLDER)).catch(ifAbsent)) ?? [PACK_FOLDER];
    // A first export that was killed leaves only hidden files.
    const isLeftOver = (name: string): boolean => name === PACK_FOLDER && packs.every(isTemporaryName);
    return names?.every((name) => name.startsWith('.') || isLeftOver(name)) || isExportedPage(join(out, PAGE_FILE));
  },
  async *outputs(out, game) {
    for (const file of await list(game)) {
      const location = join(out, file.name);
      yield { location, content: await contentIfChanged(location, file) };
    }
  },
  async tidy(out, kept) {
    const dir = join(out, PACK_FOLDER);
    for (const name of (await readdir(dir).catch(ifAbsent)) ?? [])
      if ((isPackName(name) || isTemporaryName(name)) && !kept.has(join(dir, name))) await rm(join(dir, name));
    // Only an empty folder goes.
    await rmdir(dir).catch(() => {});
  },
});

const PAGE_ENDINGS = ['.html', '.htm'];
/** A name that promises what only another target makes. */
const TARGETS_BY_ENDING = new Map([
  ...[
    ['.exe', 'windows'],
    ['.app', 'macos'],
    ['.dmg', 'macos'],
    ['.appimage', 'linux'],
  ],
  ...[
    ['.apk', 'android'],
    ['.aab', 'android'],
    ['.ipa', 'ios'],
  ],
] as [string, string][]);

/** Of the targets `web` and `pwa`. The ending of `out` picks the form, unless it is said to be a folder. */
export function webFormOf(out: string, isFolder: boolean, isInstallable: boolean): Form {
  const ending = isFolder ? '' : extname(out).toLowerCase();
  const meant = TARGETS_BY_ENDING.get(ending);
  if (meant)
    throw new Refusal(
      `A web export cannot be a ${ending} file. Export a folder with --target ${meant}, or name a folder, a .zip or an .html file.`,
    );
  if (PAGE_ENDINGS.includes(ending) && isInstallable)
    throw new Refusal('A web app is several files, so it cannot be one HTML file. Name a folder or a .zip.');
  if (PAGE_ENDINGS.includes(ending)) return PAGE_FORM;
  const formOf = ending === '.zip' ? zipForm : folderForm;
  if (!isInstallable) return formOf(filesOf);
  const appFiles: GameFile[] = [];
  const form = formOf(async (game) => {
    const files = await installableFilesOf(game);
    appFiles.push(...files.filter(({ name }) => Object.values<string>(APP_FILES).includes(name)));
    return files;
  });
  return { ...form, appFiles };
}
