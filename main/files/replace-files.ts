import { access, constants, copyFile, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { mapLimited } from '@diorama/engine/base/concurrency';
import { hasSuffix, PREFAB_SUFFIX, SCENE_SUFFIX } from '@diorama/engine/base/paths';
import type { Problem } from '@diorama/engine/base/problem';
import type { SaveFailure } from '@diorama/engine/host/file-batch';
import type { Writer } from '@diorama/engine/host/versions';
import { codeOf, explain, ifAbsent, Refusal } from '../refusal';
import { type Content, writeReplacement } from './atomic-write';
import { withFolderLock } from './folder-lock';
import type { LocalHistory, NewVersion } from './local-history';
import { entryStats } from './quick-stat';
import { identityOf, linkOrCopy, PARALLEL_FILES, SaveJournal, type Step } from './save-journal';

/** A file to write, or to move here from `source`, or with neither to delete. */
export interface Replacement {
  /** Its name in the history and in messages. */
  path: string;
  /** Already judged by the guards of `locations.ts`, as `source` is. */
  location: string;
  content?: Content;
  source?: string;
  /** What is here moves elsewhere, so the history needs no copy of it. */
  isMovedAway?: boolean;
  /** It is deleted before anything is written, because a new name cannot exist beside it. */
  isInTheWay?: boolean;
  /** Its place is one that such a deletion frees. */
  isBlocked?: boolean;
  /** The paths of folders above it that the disk has in another case, and that are to take this one. */
  recased?: string[];
  /** It arrives only once all other files have. */
  isLast?: boolean;
  /** Whether the file is still what the caller last saw. */
  isAsSeen(): Promise<boolean>;
}

export interface Destination {
  dir: string;
  history: LocalHistory;
}

/** Nothing was changed, because of these files. It reads as the first of them. */
export class NotSaved extends Refusal {
  readonly failures: SaveFailure[];

  constructor(failures: SaveFailure[]) {
    super(failures[0].message, failures[0].status as Refusal['status']);
    this.failures = failures;
  }
}

function failureOf(path: string, error: unknown): SaveFailure {
  if (error instanceof Refusal) return { path, message: error.message, status: error.status };
  return { path, message: `${path} could not be saved. ${explain(error)}`, status: 500 };
}

/** Goes through all of the files even when one fails, so that the caller hears of every one that stands in its way. */
export async function forEveryFile<T extends { path: string }, R>(
  files: readonly T[],
  work: (file: T, index: number) => Promise<R>,
): Promise<R[]> {
  const failures: SaveFailure[] = [];
  const results = await mapLimited(files, PARALLEL_FILES, (file, i) =>
    work(file, i).catch((error) => {
      failures[i] = failureOf(file.path, error);
    }),
  );
  if (failures.length > 0) throw new NotSaved(failures.filter(Boolean));
  return results as R[];
}

const changedOnDisk = (path: string): Refusal =>
  new Refusal(`${path} has changed on disk since it was read, so it was left as it is.`, 409);

async function requireAsSeen({ path, isAsSeen }: Replacement): Promise<void> {
  if (!(await isAsSeen())) throw changedOnDisk(path);
}

const isDeletion = ({ content, source }: Replacement): boolean => content === undefined && source === undefined;

function versionsOf(replacement: Replacement, by: Writer): NewVersion[] {
  const { path, location, content, isMovedAway } = replacement;
  const reason = isDeletion(replacement) ? 'deleted' : 'overwritten';
  const old: NewVersion[] = isMovedAway ? [] : [{ path, by, reason, location }];
  return content === undefined ? old : [...old, { path, by, reason: 'written', content }];
}

/** Kinds of file that mostly refer to those before them. All others come first. */
const REFERRING_KINDS = [['.lua', '.ts'], ['.json'], [PREFAB_SUFFIX], [SCENE_SUFFIX]];

/** Groups that are taken one after another. Within a group the order does not matter. */
function inSafeOrder(steps: readonly Step[], replacements: readonly Replacement[]): Step[][] {
  const groups = new Map<number, Step[]>();
  for (const step of steps) {
    const replacement = replacements[step.index];
    const kind = REFERRING_KINDS.findLastIndex((suffixes) => hasSuffix(step.path, suffixes));
    const written = (step.before === undefined ? 10 : 20) + kind;
    const rank = replacement.isInTheWay ? 0 : isDeletion(replacement) ? 40 - kind : replacement.isLast ? 30 : written;
    if (!groups.get(rank)?.push(step)) groups.set(rank, [step]);
  }
  return [...groups].sort(([a], [b]) => a - b).map(([, group]) => group);
}

/** Of the folder, or of the nearest above it that exists. */
async function requireWritable(folder: string): Promise<void> {
  await access(folder, constants.W_OK).catch((error) => {
    if (codeOf(error) !== 'ENOENT' || dirname(folder) === folder) throw error;
    return requireWritable(dirname(folder));
  });
}

/** One save, from staging to the last removal. `save-journal.ts` tells how it survives a crash. */
class Save {
  readonly problems: Problem[] = [];
  private readonly journal: SaveJournal;
  private readonly replacements: readonly Replacement[];
  private readonly onProgress?: (fraction: number) => void;
  private readonly writable = new Map<string, Promise<void>>();
  private done = 0;

  constructor(journal: SaveJournal, replacements: readonly Replacement[], onProgress?: (fraction: number) => void) {
    this.journal = journal;
    this.replacements = replacements;
    this.onProgress = onProgress;
  }

  /** Changes nothing in the project. */
  async prepare(history: LocalHistory, by: Writer): Promise<Step[]> {
    const { journal, replacements } = this;
    const steps = await forEveryFile(replacements, (replacement, index) => this.stageContent(replacement, index));
    const versions = replacements.flatMap((each, i) =>
      versionsOf(each, by).filter((version) => 'content' in version || steps[i].before !== undefined),
    );
    for (const message of await history.keep(versions))
      this.problems.push({ severity: 'warning', file: replacements[0].path, message });
    // Other programs take no lock, and one may have written while the history was busy.
    await forEveryFile(replacements, async (each) => each.isMovedAway || each.source || requireAsSeen(each));
    // A link changes the stamp of its file, so links come after the last look at stamps.
    await forEveryFile(steps, async (step) => {
      const { source } = replacements[step.index];
      if (source !== undefined) {
        // A link's target may be relative to where the link is, so what it leads to is copied.
        await (entryStats(source)?.isSymbolicLink() ? copyFile : linkOrCopy)(source, journal.stagedAt(step));
        step.after = identityOf(journal.stagedAt(step));
      }
      if (steps.length > 1 && step.before !== undefined && (step.after !== undefined || step.isInTheWay))
        await journal.keepOld(step);
      this.advance();
    });
    return steps;
  }

  /** If a step fails before the old names start to go, those that were taken are taken back. */
  async commit(steps: readonly Step[]): Promise<void> {
    const { journal, replacements } = this;
    const groups = inSafeOrder(steps, replacements);
    const taken: Step[] = [];
    const isCleanUp = ({ after, isInTheWay }: Step): boolean => steps.length > 1 && after === undefined && !isInTheWay;
    if (steps.length > 1 || steps[0].recased) await journal.write(groups.flat());
    try {
      for (const group of groups.filter(([first]) => !isCleanUp(first))) {
        await forEveryFile(group, async (step) => taken.push(await this.take(step)));
        if (group[0].after === undefined) await journal.removeEmptyFolders(group);
      }
      await journal.recaseFolders(steps);
    } catch (error) {
      await journal.takeBackCases();
      for (const step of taken.toReversed()) await journal.takeBack(step);
      await journal.close();
      throw error;
    }
    for (const group of groups.filter(([first]) => isCleanUp(first))) {
      await mapLimited(group, PARALLEL_FILES, (step) =>
        this.take(step).catch((error) => {
          const message = `${step.path} is still on disk. ${explain(error)}`;
          this.problems.push({ severity: 'error', file: step.path, message });
        }),
      );
      await journal.removeEmptyFolders(group);
    }
  }

  private async stageContent(replacement: Replacement, index: number): Promise<Step> {
    const { path, location, content, isBlocked, isInTheWay, recased } = replacement;
    const step: Step = {
      index,
      path,
      location,
      isInTheWay,
      recased,
      before: isBlocked ? undefined : identityOf(location),
    };
    if (!isBlocked) {
      await requireAsSeen(replacement);
      const folder = dirname(location);
      if (!this.writable.has(folder)) this.writable.set(folder, requireWritable(folder));
      await this.writable.get(folder);
    }
    if (content !== undefined) {
      await writeReplacement(this.journal.stagedAt(step), content, step.before && location);
      step.after = identityOf(this.journal.stagedAt(step));
    }
    this.advance();
    return step;
  }

  private async take(step: Step): Promise<Step> {
    if (identityOf(step.location) !== step.before) throw changedOnDisk(step.path);
    await this.journal.take(step);
    this.advance();
    return step;
  }

  /** Each file counts three times: when it is staged, linked and put in place. */
  private advance(): void {
    this.onProgress?.(++this.done / (3 * this.replacements.length));
  }
}

/** Finishes a save that a killed process left half done, if there is one. */
export async function finishInterruptedSave({ dir, history }: Destination): Promise<void> {
  if (await SaveJournal.isLeftIn(dir)) await withFolderLock(dir, () => new SaveJournal(dir).finishInterrupted(history));
}

/**
 * The one way that a user's files are overwritten, moved or deleted. It changes nothing unless every file can be written
 * and is as it was seen, and first puts the old and the new content into the history. Returns the history's warnings,
 * and an error for each old name that could not be removed once all else was done.
 */
export async function replaceFiles(
  { dir, history }: Destination,
  replacements: readonly Replacement[],
  by: Writer,
  onProgress?: (fraction: number) => void,
): Promise<Problem[]> {
  if (replacements.length === 0) return [];
  try {
    return await withFolderLock(dir, async () => {
      if (await SaveJournal.isLeftIn(dir)) await new SaveJournal(dir).finishInterrupted(history);
      const journal = new SaveJournal(dir);
      const save = new Save(journal, replacements, onProgress);
      await journal.open();
      const steps = await save.prepare(history, by).catch(async (error) => {
        await journal.close();
        throw error;
      });
      await save.commit(steps);
      // The next save or open clears it away.
      await journal.close().catch(() => {});
      return save.problems;
    });
  } catch (error) {
    throw error instanceof NotSaved ? error : new NotSaved(replacements.map(({ path }) => failureOf(path, error)));
  }
}

/** Whether the file at `location` has exactly these bytes, or is absent when there are none. */
export async function fileHasBytes(location: string, bytes: Uint8Array | undefined): Promise<boolean> {
  const current = await readFile(location).catch(ifAbsent);
  return current && bytes ? current.equals(bytes) : current === bytes;
}
