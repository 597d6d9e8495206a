import { chmod, stat } from 'node:fs/promises';
import { hasSuffix } from '@diorama/engine/base/paths';
import type { ExportRequest } from '@diorama/engine/bundle/encoding';
import { gameIdFor, isDesktop, type Target } from '@diorama/engine/document/schema/export-settings';
import type { TargetOptions } from '@diorama/engine/host/targets';
import { TARGET_INFO } from '@diorama/engine/host/targets';
import type { Bundle } from '@diorama/engine/world/bundle';
import type { Capacity } from '@diorama/engine/world/world';
import type { AssetCatalog } from '../files/asset-catalog';
import { type StagedFile, stageFile } from '../files/atomic-write';
import { mapInBatches } from '../files/project-folder';
import { explain, ifAbsent, Refusal } from '../refusal';
import type { AppOptions } from './desktop/write-app';
import { requireFolderName, requireNoOtherTarget } from './earlier-export';
import { type ExportAssets, exportAssetsOf } from './export-assets';
import { type Form, webFormOf } from './forms';
import { dataBytesOf, type GameFile, isSmall } from './game-files';
import { type PackedGame, packGame } from './packed-game';
import { phoneForm } from './phone/phone-form';

export interface WrittenExport {
  /** Of all its files, and of those that had to be written. */
  bytes: number;
  writtenBytes: number;
  /** Where the files that had to be written are. */
  written: string[];
  capacity: Record<string, Capacity>;
  game: PackedGame;
  isInline: boolean;
  /** A web app's icons, manifest and worker. */
  appFiles?: readonly GameFile[];
  /** What the user should know or do next. */
  notes: string[];
}

export interface ExportOptions extends TargetOptions {
  /** Makes a folder whatever `out` ends with. */
  isFolder?: boolean;
  /** Hears of the share of the game that has been written, or of the `task` that comes before or after that. */
  onProgress?(fraction: number, task?: string): void;
  /** Stops it, and leaves an earlier export as it was. */
  signal?: AbortSignal;
}

function watched(game: PackedGame, { onProgress, signal }: ExportOptions): PackedGame {
  const total = dataBytesOf(game);
  // Packs are read in order, and those that are passed over count as done.
  const starts = new Map<string, number>();
  let done = 0;
  for (const [name, bytes] of game.packs) {
    starts.set(name, done);
    done += bytes;
  }
  return {
    ...game,
    readPack(name) {
      signal?.throwIfAborted();
      onProgress?.((starts.get(name) ?? 0) / total);
      return game.readPack(name);
    },
  };
}

function formOf(out: string, { target = 'web', isFolder = false }: ExportOptions): Form {
  return target === 'android' || target === 'ios' ? phoneForm(target) : webFormOf(out, isFolder, target === 'pwa');
}

function noteOnMissingId(name: string, target: Target): string {
  const use = target === 'android' ? 'application id' : (target === 'ios' || target === 'macos') && 'bundle id';
  const inStores = use ? ` Its ${use} is ${gameIdFor(name)}, which a store never lets you change.` : '';
  return `The game has no id, so its saves go by its name: they are lost if you rename it, and shared with any game of that name.${inStores} Set Game id (gameId) in the project's settings.`;
}

function notesOn({ settings, manifest }: Bundle, { target = 'web' }: ExportOptions): string[] {
  const ogg = ['web', 'pwa', 'ios'].includes(target) && Object.keys(manifest).find((path) => hasSuffix(path, ['.ogg']));
  return [
    !settings.gameId && noteOnMissingId(settings.name, target),
    ogg && `Ogg sounds, such as ${ogg}, are silent in Safari and on iOS before 18.4. MP3 plays everywhere.`,
    TARGET_INFO[target].untried,
  ].filter((note) => typeof note === 'string');
}

const capacityOf = ({ scenes }: Bundle): WrittenExport['capacity'] =>
  Object.fromEntries(Object.entries(scenes).flatMap(([path, { capacity }]) => (capacity ? [[path, capacity]] : [])));

const failureOf = (out: string, error: unknown): Error =>
  error instanceof Refusal ? error : new Error(`${out} could not be written. ${explain(error)}`);

async function writeDesktopExport(
  { bundle }: ExportRequest,
  assets: ExportAssets,
  out: string,
  options: AppOptions,
): Promise<WrittenExport> {
  const [{ writeApp }, game] = await Promise.all([import('./desktop/write-app'), packGame(bundle, assets)]);
  const app = await writeApp(out, watched(game, options), bundle.settings, assets, options).catch((error) => {
    throw failureOf(out, error);
  });
  const notes = [...app.notes, ...notesOn(bundle, options)];
  return { ...app, writtenBytes: app.bytes, capacity: capacityOf(bundle), game, isInline: isSmall(game), notes };
}

/**
 * Every file is written beside its place first, so a failure leaves an earlier export whole. It replaces and deletes
 * only such an export's own files, and leaves alone those that would not change.
 */
export async function writeExport(
  request: ExportRequest,
  catalog: AssetCatalog,
  out: string,
  options: ExportOptions = {},
): Promise<WrittenExport> {
  const [{ target = 'web' }, assets] = [options, exportAssetsOf(request, catalog)];
  if (target !== 'web' && target !== 'pwa') requireFolderName(out, target);
  await requireNoOtherTarget(out, target);
  if (isDesktop(target)) return writeDesktopExport(request, assets, out, { ...options, target });
  const form = formOf(out, options);
  if ((await stat(out).catch(ifAbsent)) && !(await form.mayReplace(out)))
    throw new Refusal(`${out} already exists and is not a Diorama export, so it was left alone. Choose another name.`);
  const game = await packGame(request.bundle, assets);
  const files = new Map<string, StagedFile | undefined>();
  try {
    const programs: string[] = [];
    for await (const { location, content, isProgram } of form.outputs(out, watched(game, options))) {
      files.set(location, content === undefined ? undefined : await stageFile(location, content));
      if (isProgram) programs.push(location);
    }
    await assets.requireUnchanged();
    options.signal?.throwIfAborted();
    for (const file of files.values()) await file?.commit();
    for (const location of programs) await chmod(location, 0o755);
    await form.tidy?.(out, new Set(files.keys()));
  } catch (error) {
    throw failureOf(out, error);
  } finally {
    for (const file of files.values()) await file?.discard();
  }
  const sizes = await mapInBatches([...files], async ([location, staged]) => ({ staged, ...(await stat(location)) }));
  return {
    bytes: sizes.reduce((sum, { size }) => sum + size, 0),
    writtenBytes: sizes.reduce((sum, { size, staged }) => sum + (staged ? size : 0), 0),
    written: [...files.keys()].filter((location) => files.get(location)),
    capacity: capacityOf(request.bundle),
    game,
    isInline: form.isInline(game),
    appFiles: form.appFiles,
    notes: [...(form.notes ?? []), ...notesOn(request.bundle, options)],
  };
}
