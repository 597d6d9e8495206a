// The one mechanism that keeps references right. `model/renaming.ts` says what it follows, and fields say what they refer to.
import { importedAsset, noteImportedAsset } from '../model/imported-files';
import type { Patch } from '../model/patch';
import { dataFile, type ProjectFile } from '../model/project-file';
import type { Renaming } from '../model/renaming';
import type { ObjectRecord, Placement, Scene } from '../model/scene';
import type { ProjectReader, Transaction } from '../model/transaction';
import { followFiles } from './files';
import { scenesInDependencyOrder } from './instances';
import { followNames } from './names';
import { followObjects, followSpace } from './objects';
import type { Rewriter, Warn } from './rewriter';

function rewriterOf(project: ProjectReader, renaming: Renaming, warn: Warn): Rewriter {
  if (renaming.kind === 'files') return followFiles(project, renaming.paths, warn);
  if (renaming.kind === 'names') return followNames(project, renaming.set, renaming.names, warn);
  return renaming.kind === 'objects' ? followObjects(project, renaming, warn) : followSpace(project, renaming, warn);
}

/** JavaScript and JSON are assets, and count as scripts once an import has reached them. */
function rewriteImported(rewriter: Rewriter, path: string, file: Extract<ProjectFile, { kind: 'asset' }>): ProjectFile {
  const known = importedAsset(file);
  if (!known || 'failure' in known) return file;
  const text = rewriter.text(path, known.text);
  if (text === undefined || text === known.text) return file;
  // Undo needs them, once a save has replaced those on disk.
  file.bytes ??= known.bytes;
  const bytes = new TextEncoder().encode(text);
  const rewritten: ProjectFile = { kind: 'asset', stamp: `${file.stamp} followed`, bytes };
  noteImportedAsset(rewritten, path, bytes);
  return rewritten;
}

/** The same file if nothing in it changes. Scenes are changed record by record instead. */
function rewriteFile({ registry }: ProjectReader, rewriter: Rewriter, path: string, file: ProjectFile): ProjectFile {
  if (file.kind === 'data') {
    const values = rewriter.data(path, file.values);
    return values === file.values ? file : { ...dataFile(registry.fileType(path), values), commented: file.commented };
  }
  if (file.kind === 'asset') return rewriteImported(rewriter, path, file);
  if (file.kind !== 'text') return file;
  const text = rewriter[registry.fileType(path)?.spreadsheet ? 'sheet' : 'text']?.(path, file.text);
  return text === undefined || text === file.text ? file : { kind: 'text', text };
}

/**
 * Rewrites what refers to the renamed things, in every file for which `isWanted` holds. A command calls it once those
 * things have their new names. Component files come before their users, and prefabs before their instances.
 */
export function follow(
  transaction: Transaction,
  renaming: Renaming,
  isWanted = (_path: string): boolean => true,
): void {
  const said = new Set(transaction.warnings.map(({ message }) => message));
  const warn: Warn = (place, message) => {
    if (!said.has(message) && isWanted(place.file))
      transaction.warnings.push({ severity: 'warning', ...place, message });
    said.add(message);
  };
  const rewriter = rewriterOf(transaction, renaming, warn);
  for (const [path, file] of [...transaction.files]) {
    const rewritten = isWanted(path) ? rewriteFile(transaction, rewriter, path, file) : file;
    if (rewritten !== file) transaction.putFile(path, rewritten);
  }
  const delayed: [string, ObjectRecord][] = [];
  for (const path of scenesInDependencyOrder(transaction).filter(isWanted)) {
    const scene = transaction.scene(path);
    const records = rewriter.candidates?.(path, scene) ?? [...scene.descendants()];
    if (records.length === 0) continue;
    const rewrite = rewriter.forScene(path, records);
    for (const record of records) {
      const rewritten = rewrite(record);
      if (rewritten === record) continue;
      if (rewriter.readsOldContents) delayed.push([path, rewritten]);
      else transaction.putObject(path, rewritten);
    }
  }
  for (const [path, record] of delayed) transaction.putObject(path, record);
  transaction.renamings.push(renaming);
}

/**
 * Does the same to both sides of patches that wait in undo lists, in place, so that what Undo brings back has today's
 * names. Returns the patches that it changed.
 */
export function followInPatches(project: ProjectReader, renaming: Renaming, patches: readonly Patch[]): Set<Patch> {
  const changed = new Set<Patch>();
  if (patches.length === 0) return changed;
  const rewriter = rewriterOf(project, renaming, () => {});
  const liveScenes = new Set(
    Array.from(project.files.values(), (file) => (file.kind === 'scene' ? file.scene : undefined)),
  );

  const recordsByPath = new Map<string, ObjectRecord[]>();
  for (const patch of patches) {
    if (patch.kind !== 'object') continue;
    const records = recordsByPath.get(patch.path) ?? [];
    for (const side of [patch.before, patch.after]) if (side) records.push(side.record);
    recordsByPath.set(patch.path, records);
  }
  const rewrites = new Map(Array.from(recordsByPath, ([path, records]) => [path, rewriter.forScene(path, records)]));
  const rewritePlacement = (path: string, placement: Placement): Placement => {
    const record = rewrites.get(path)?.(placement.record) ?? placement.record;
    return record === placement.record ? placement : { ...placement, record };
  };

  /** A deleted or replaced scene is the same object when it comes back, so it is rewritten where it lies. */
  const rewriteScene = (path: string, scene: Scene): boolean => {
    const records = liveScenes.has(scene) ? [] : [...scene.descendants()];
    const pairs = records.map(rewriter.forScene(path, records)).map((after, i) => [records[i], after]);
    const edits = pairs.filter(([before, after]) => before !== after);
    for (const [before, after] of edits) {
      const index = scene.indexOf(before);
      scene.replace({ record: before, index }, { record: after, index });
    }
    return edits.length > 0;
  };
  /** By the old file. Patches that share one must go on sharing it, since that is how a move is recognised. */
  const files = new Map<ProjectFile, ProjectFile>();
  const rewriteSide = (path: string, file: ProjectFile): ProjectFile => {
    if (!files.has(file))
      files.set(
        file,
        file.kind === 'scene' && rewriteScene(path, file.scene)
          ? { ...file }
          : rewriteFile(project, rewriter, path, file),
      );
    return files.get(file) ?? file;
  };

  for (const patch of patches) {
    const old = { ...patch };
    for (const side of ['before', 'after'] as const) {
      if (patch.kind === 'object') patch[side] &&= rewritePlacement(patch.path, patch[side]);
      if (patch.kind === 'file') patch[side] &&= rewriteSide(patch.path, patch[side]);
    }
    if (patch.before !== old.before || patch.after !== old.after) changed.add(patch);
  }
  return changed;
}
