// Changes several files so that a crash at any point harms nothing.
//
// 1. All new content is put into a hidden folder of the project. A file that moves gets a hard link there, not a copy.
// 2. A journal in that folder lists the steps. Without it, the folder is only litter, and nothing has changed yet.
// 3. Each step is one rename or one removal. New names come first and old names go last, so that between any two steps
//    every file still has the name that others know it by.
// 4. Whoever next opens or saves the project, and finds the journal, takes the steps that are left.
import { constants, copyFile, link, lstat, mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { mapLimited } from '@diorama/engine/base/concurrency';
import * as z from 'zod/mini';
import { codeOf, ifAbsent } from '../refusal';
import { writeAtomically } from './atomic-write';
import { recaseFolder } from './letter-case';
import type { LocalHistory } from './local-history';
import { locateEntry, pathWithin } from './locations';
import { removeFile, removeIfEmpty, removeTree, renamePatiently } from './patient';
import { entryStats } from './quick-stat';

export const STAGING_FOLDER = '.diorama-save';
const JOURNAL_FILE = 'journal.json';
/** Files open at once; well under any system's limit. */
export const PARALLEL_FILES = 32;

/** Gives one place its new content, or removes what is there. */
export interface Step {
  /** Names its files in the staging folder. */
  index: number;
  /** What the user knows it as. */
  path: string;
  location: string;
  /** The identity of what is there before and after. Undefined for nothing. */
  before?: string;
  after?: string;
  /** A removal that comes before all else, because a new name cannot exist beside this one. */
  isInTheWay?: boolean;
  /** The paths of folders above it that the disk has in another case. They are renamed once all new files are in place. */
  recased?: string[];
}

const JOURNAL = z.array(
  z.object({
    index: z.int(),
    path: z.string(),
    before: z.optional(z.string()),
    after: z.optional(z.string()),
    isInTheWay: z.optional(z.boolean()),
    recased: z.optional(z.array(z.string())),
  }),
);

/** Tells versions of a file apart. Unlike a stamp, it survives being linked or renamed. */
export function identityOf(location: string): string | undefined {
  const stats = entryStats(location);
  return stats && !stats.isDirectory() ? `${stats.ino} ${stats.size} ${stats.mtimeNs}` : undefined;
}

/** Some disks, such as FAT, have no hard links, and none has them to another disk. */
export async function linkOrCopy(from: string, to: string): Promise<void> {
  await link(from, to).catch((error) => {
    if (!['EPERM', 'ENOTSUP', 'ENOSYS', 'EXDEV', 'EMLINK', 'EINVAL', 'EISDIR'].includes(codeOf(error))) throw error;
    return copyFile(from, to, constants.COPYFILE_FICLONE);
  });
}

/** The staging folder of one project. Callers hold the project folder's lock. */
export class SaveJournal {
  private readonly root: string;
  private readonly dir: string;
  /** Folders that are being made, or are known to exist. */
  private readonly folders = new Map<string, Promise<unknown>>();
  /** The earlier paths of the folders whose case has been changed. */
  private readonly oldCases: string[] = [];

  constructor(root: string) {
    this.root = root;
    this.dir = join(root, STAGING_FOLDER);
  }

  static async isLeftIn(root: string): Promise<boolean> {
    return (await lstat(join(root, STAGING_FOLDER)).catch(ifAbsent)) !== undefined;
  }

  async open(): Promise<void> {
    await mkdir(this.dir);
  }

  /** Where a step's new content waits. */
  stagedAt({ index }: Pick<Step, 'index'>): string {
    return join(this.dir, `new-${index}`);
  }

  /** Keeps what the step will displace within reach of `takeBack`. */
  keepOld(step: Step): Promise<void> {
    return linkOrCopy(step.location, this.oldAt(step));
  }

  /** From here on, the save is finished even if this process is killed. */
  write(steps: readonly Step[]): Promise<void> {
    const listed = steps.map(({ location, ...step }) => ({ ...step, path: pathWithin(this.root, location) }));
    return writeAtomically(join(this.dir, JOURNAL_FILE), JSON.stringify(listed));
  }

  async take(step: Step): Promise<void> {
    if (step.after !== undefined) await this.moveIn(this.stagedAt(step), step.location);
    else await removeFile(step.location);
  }

  /** Undoes a step whose old content was kept. The journal stays true throughout. */
  async takeBack(step: Step): Promise<void> {
    if (step.after !== undefined) await linkOrCopy(step.location, this.stagedAt(step));
    if (step.before !== undefined) await this.moveIn(this.oldAt(step), step.location);
    else await removeFile(step.location).then(() => this.removeEmptyFolders([step]));
  }

  /** A folder outlasts its files if it holds something that is no part of the project, such as `.DS_Store`. */
  async recaseFolders(steps: readonly Step[]): Promise<void> {
    for (const path of steps.flatMap(({ recased }) => recased ?? [])) {
      const old = await recaseFolder(this.root, path);
      if (old !== undefined) this.oldCases.push(old);
    }
  }

  async takeBackCases(): Promise<void> {
    for (const path of this.oldCases.splice(0).reverse()) await recaseFolder(this.root, path);
  }

  /** A folder goes with its last file, since a project knows folders only through their files. */
  async removeEmptyFolders(steps: readonly Step[]): Promise<void> {
    for (const folder of new Set(steps.map(({ location }) => dirname(location)))) {
      for (let dir = folder; dir.length > this.root.length; dir = dirname(dir)) {
        if (!(await removeIfEmpty(dir))) break;
        this.folders.delete(dir);
      }
    }
  }

  /** The journal goes first, since it would be false without the files beside it. */
  async close(): Promise<void> {
    if ((await lstat(this.dir).catch(ifAbsent))?.isDirectory()) await removeFile(join(this.dir, JOURNAL_FILE));
    await removeTree(this.dir);
  }

  /**
   * Takes the steps that a killed process left. A file that has been changed since stays as it is, and then no old name is
   * removed, since that file may use any of them. What could not be put in its place goes to the history.
   */
  async finishInterrupted(history: LocalHistory): Promise<void> {
    const steps = await this.read();
    await this.clearTheWay(steps);
    const found = await mapLimited(
      steps.filter(({ isInTheWay }) => !isInTheWay),
      PARALLEL_FILES,
      async (step) => ({
        step,
        now: identityOf(step.location),
        isStaged: await this.isStaged(step),
      }),
    );
    const left = found.filter(({ step, now }) => now !== step.after);
    const isAsLeft = ({ step, now, isStaged }: (typeof found)[number]): boolean =>
      (step.after === undefined || isStaged) && now === step.before;
    const isUntouched = left.every(isAsLeft);
    const taking = left.filter((each) => isAsLeft(each) && (isUntouched || each.step.after !== undefined));
    const stranded = left.filter((each) => each.isStaged && !isAsLeft(each));
    await history.keep(
      stranded.map(({ step }) => ({
        path: step.path,
        by: 'editor',
        reason: 'discarded',
        location: this.stagedAt(step),
      })),
    );
    for (const { step } of taking) await this.take(step);
    await this.recaseFolders(steps);
    await this.removeEmptyFolders(steps.filter(({ after }) => after === undefined));
    await this.close();
  }

  /** Once any new file is in place these are done, and where case is ignored their names lead to the new files. */
  private async clearTheWay(steps: readonly Step[]): Promise<void> {
    const removals = steps.filter(({ isInTheWay }) => isInTheWay);
    if (removals.length === 0) return;
    for (const step of steps) if (step.after !== undefined && !(await this.isStaged(step))) return;
    for (const step of removals) if (identityOf(step.location) === step.before) await this.take(step);
    await this.removeEmptyFolders(removals);
  }

  private async isStaged(step: Step): Promise<boolean> {
    return (await lstat(this.stagedAt(step)).catch(ifAbsent))?.isFile() === true;
  }

  /** A project may come from anyone, so the journal's paths are judged as those of a request are. */
  private async read(): Promise<Step[]> {
    const location = join(this.dir, JOURNAL_FILE);
    const [folder, file] = await Promise.all([this.dir, location].map((each) => lstat(each).catch(ifAbsent)));
    if (!folder?.isDirectory() || !file?.isFile()) return [];
    const text = await readFile(location, 'utf8');
    try {
      return await mapLimited(JOURNAL.parse(JSON.parse(text)), PARALLEL_FILES, async (step) => ({
        ...step,
        location: await locateEntry(this.root, step.path),
      }));
    } catch {
      throw new Error(
        `${location} lists a save that was cut short, and cannot be followed. Take what you need from that folder, and delete it.`,
      );
    }
  }

  private oldAt({ index }: Step): string {
    return join(this.dir, `old-${index}`);
  }

  private async moveIn(from: string, location: string): Promise<void> {
    const folder = dirname(location);
    if (!this.folders.has(folder)) this.folders.set(folder, mkdir(folder, { recursive: true }));
    await this.folders.get(folder)?.catch((error) => {
      this.folders.delete(folder);
      throw error;
    });
    await renamePatiently(from, location).catch(async (error) => {
      // A folder of the project can be another disk.
      if (codeOf(error) !== 'EXDEV') throw error;
      await writeAtomically(location, await readFile(from));
    });
  }
}
