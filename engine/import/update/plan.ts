// Works out what an import does to a project: a three-way merge of its last import, the project and the source.
import type { JsonObject } from '../../base/json';
import { fileNameOf, stemOf } from '../../base/paths';
import type { Problem } from '../../base/problem';
import { ProblemError } from '../../base/problem';
import type { Command } from '../../document/commands/command';
import { formatDocument, formatFile } from '../../document/io/project-file';
import { isOpaque, type ProjectFile } from '../../document/model/project-file';
import type { ProjectReader } from '../../document/model/transaction';
import { isOpenOffer, LAST_IMPORT_SUFFIX, OFFER_REMARK } from '../../document/schema/last-import';
import { hashOf } from '../hash';
import type { Converted } from '../run';
import { asFolder, portablePath, safeName } from '../source';
import { filesToKeep, filesToRestore } from './leftovers';
import { FreePaths, type FreshFile, type Pair, pairFiles, placeFiles } from './match';
import type { FileOutcome, Outcome } from './outcome';
import type { RecordedFile } from './record';
import { contentOf, saySame, withSide } from './sides';
import { Merge, type Opaque, type Part, resultOf } from './three-way';

export interface PlanOptions {
  project: ProjectReader;
  /** The project's folder, as a source path. Undefined when the source was dropped, and so has no real path. */
  dir: string | undefined;
  readAsset(path: string): Promise<Uint8Array>;
}

export interface ImportPlan {
  /** Deletions, moves and renames, which the rest of the project follows. They come before `writes`. */
  commands: Command[];
  /** The present paths of the files that it moves, deletes or overwrites. */
  touched: string[];
  /** By path. The records are among them. */
  writes: Map<string, Uint8Array>;
  files: FileOutcome[];
  records: string[];
  mainScene: string | undefined;
  warnings: Problem[];
}

const encoded = (text: string | undefined): Uint8Array => new TextEncoder().encode(text);

/**
 * A file may take the name of another, as LDtk's levels do when it renumbers them, so the other moves first. Where they
 * form a ring, one steps aside.
 */
function movesOf(pairs: Pair[], free: FreePaths): Command[] {
  const waiting = new Map<string, { file: string; to: string }>();
  for (const { current: file, path: to } of pairs)
    if (file && file !== to) waiting.set(file.toLowerCase(), { file, to });
  const moves: { file: string; to: string }[] = [];
  for (const [start, first] of waiting) {
    const chain: typeof moves = [];
    for (let move: typeof first | undefined = first; move; move = waiting.get(move.to.toLowerCase())) {
      waiting.delete(move.file.toLowerCase());
      chain.unshift(move);
    }
    if (chain[0].to.toLowerCase() === start) {
      const aside = free.take(first.file, ' (moving)');
      moves.push({ file: first.file, to: aside });
      first.file = aside;
    }
    moves.push(...chain);
  }
  return moves.map((move) => ({ op: 'moveFile', ...move }));
}

function recordOf({ source, inputs, record }: Converted, dir: string | undefined, files: RecordedFile[]): JsonObject {
  const hashes = Array.from(inputs, ([path, hash]) => [portablePath(source, path), hash]);
  // A drop does not tell where the source is, so what was known of that stays.
  const known = record && fileNameOf(record.source) === fileNameOf(source) ? record.source : fileNameOf(source);
  return {
    source: dir === undefined ? known : portablePath(asFolder(dir), source),
    inputs: Object.fromEntries(hashes.sort(([a], [b]) => (a < b ? -1 : 1))),
    files: files.sort((a, b) => (a.name < b.name ? -1 : 1)),
  };
}

async function partOf(converted: Converted, { files }: ProjectReader): Promise<Part> {
  const fresh: FreshFile[] = [];
  for (const [path, bytes] of converted.files) {
    const name = path.slice(converted.folder.length);
    fresh.push({ path, name, bytes, hash: await hashOf(bytes), ...converted.origins.get(path) });
  }
  return { converted, pairs: pairFiles(converted, fresh, (path) => files.has(path)) };
}

/** Without a part that the last import had, such as a library, this one would take its files away, and every use of them. */
function refuseToLoseFiles({ record, lacking }: Converted): void {
  for (const [start, cure] of lacking) {
    const lost = record?.files.find(({ origin }) => origin?.startsWith(start));
    if (lost) throw new ProblemError(lost.file, `Nothing was changed, since ${lost.file} would be lost. ${cure}`);
  }
}

/** It changes nothing. A host runs the commands and then writes the files, as one step. */
export async function planImport(sources: readonly Converted[], options: PlanOptions): Promise<ImportPlan> {
  const { project, dir, readAsset } = options;
  for (const converted of sources) refuseToLoseFiles(converted);
  const parts: Part[] = [];
  for (const converted of sources) parts.push(await partOf(converted, project));
  const pairs = parts.flatMap((part) => part.pairs);
  const opaque = new Map<string, Opaque>();
  for (const { current } of pairs) {
    const bytes = current && isOpaque(project.files.get(current)) && (await readAsset(current));
    if (bytes) opaque.set(current, { bytes, hash: await hashOf(bytes) });
  }

  // Which files go depends on the merge, and the paths that they free change it, so that takes a trial run.
  const gone = pairs.filter(({ fresh, current }) => !fresh && current);
  let removed = new Set<string | undefined>();
  if (gone.length > 0) {
    const trialParts = parts.map((part) => ({ ...part, pairs: part.pairs.map((pair) => ({ ...pair })) }));
    const trialPairs = trialParts.flatMap((part) => part.pairs);
    const free = new FreePaths([...project.files.keys(), ...trialPairs.flatMap(({ last }) => last?.file ?? [])]);
    for (const pair of trialPairs) if (!pair.last && !pair.current) pair.path = free.take(pair.path);
    const trial = new Merge(project, trialParts, opaque);
    const edited = [...trial.edited].filter(({ fresh }) => !fresh).map(({ path }) => path);
    const paths = new Set(gone.map(({ path }) => path));
    const kept = filesToKeep(resultOf(project, trial), paths, edited);
    removed = new Set([...paths].filter((path) => !kept.has(path)));
  }
  const free = placeFiles(
    pairs,
    [...project.files.keys()].filter((path) => !removed.has(path)),
  );
  // Another file may take the path of one that has left, and the last import's references to the two must stay apart.
  const leaving = pairs.filter(({ fresh, current }) => !fresh && (!current || removed.has(current)));
  const inUse = new Set(pairs.filter(({ fresh }) => fresh).map(({ path }) => path));
  for (const pair of leaving) {
    pair.current = undefined;
    if (inUse.has(pair.path)) pair.path = free.take(pair.path, ' (removed)');
  }
  const merge = new Merge(project, parts, opaque);

  const settled = [...merge.settled];
  const pathsWith = (...outcomes: Outcome[]): string[] =>
    settled.filter(([, { outcome }]) => outcomes.includes(outcome)).map(([{ path }]) => path);
  const restored = filesToRestore(
    withSide(project, merge.present),
    resultOf(project, merge, true),
    pathsWith('added', 'updated', 'merged', 'conflict'),
    new Set(pathsWith('leftOut')),
  );
  const plan: ImportPlan = {
    commands: [
      ...Array.from(removed, (file): Command => ({ op: 'deleteFile', file: file as string })),
      ...movesOf(pairs, free),
      ...merge.renamings,
    ],
    touched: [...removed, ...pairs.map(({ current, path }) => (current === path ? undefined : current))].filter(
      (path) => path !== undefined,
    ),
    writes: new Map(),
    files: gone.map(({ last }) => ({
      path: last?.file ?? '',
      outcome: removed.has(last?.file) ? 'removed' : 'orphaned',
    })),
    records: [],
    mainScene: undefined,
    warnings: merge.warnings,
  };
  const write = (path: string, bytes: Uint8Array): void => {
    plan.writes.set(path, bytes);
    if (project.files.has(path)) plan.touched.push(path);
  };

  for (const { converted, pairs: own } of parts) {
    const files: RecordedFile[] = [];
    for (const pair of own) {
      const { path, current, last, fresh } = pair;
      const result = merge.settled.get(pair);
      if (!fresh || !result) continue;
      const outcome = restored.has(path) ? 'added' : result.outcome;
      const bytesOf = (file: ProjectFile | undefined): Uint8Array =>
        isOpaque(file) || !file ? fresh.bytes : encoded(formatFile(file, { project, path }));
      const isDue = result.takesBytes || (result.file && !saySame(result.file, merge.present.get(path)));
      if (isDue && outcome !== 'leftOut') write(path, bytesOf(result.file));
      let offered = isOpenOffer(last?.offered, (each) => project.files.has(each)) ? last?.offered : undefined;
      if (result.isOffered) {
        offered ??= free.take(path, OFFER_REMARK);
        write(offered, bytesOf(merge.sides.theirs.get(path)));
      }
      plan.files.push({ path, outcome, ...(current && current !== path && { from: current }) });
      if (fresh.path === converted.mainScene && outcome !== 'leftOut') plan.mainScene ??= path;
      const { name, origin, hash, objects } = fresh;
      files.push({
        name,
        file: path,
        offered,
        importedAt: path,
        origin,
        hash,
        objects,
        content: contentOf(merge.recorded.get(path)),
      });
    }
    const { record, folder, source } = converted;
    const path = record?.path ?? free.take(folder + safeName(stemOf(source)) + LAST_IMPORT_SUFFIX);
    const text = formatDocument(recordOf(converted, dir, files));
    const old = project.files.get(path);
    if (plan.commands.length > 0 || !old || formatFile(old) !== text) write(path, encoded(text));
    plan.records.push(path);
    if (
      !record &&
      own.some((pair) => pair.current && ['merged', 'conflict'].includes(merge.settled.get(pair)?.outcome ?? ''))
    )
      plan.warnings.push({
        severity: 'warning',
        file: path,
        message:
          "These files had no record of their last import, so your edits could not be told from the source's changes. Whatever either has was kept, even if the other had deleted it. Later imports will know.",
      });
  }
  plan.files.sort((a, b) => (a.path < b.path ? -1 : 1));
  return plan;
}
