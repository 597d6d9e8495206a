import { createHash } from 'node:crypto';
import { open, readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Version } from '@diorama/engine/host/versions';
import * as z from 'zod/mini';
import { ifAbsent } from '../refusal';
import { type Content, writeAtomically } from './atomic-write';
import { removeFile, removeTree } from './patient';

const VERSION = z.looseObject({
  id: z.string(),
  path: z.string(),
  time: z.number(),
  reason: z.string(),
  by: z.string(),
  bytes: z.number(),
  hash: z.string().check(z.regex(/^[\da-f]{64}$/)),
});

export const sha256 = (content: Content): string => createHash('sha256').update(content).digest('hex');

/** A line starts with its line break, so one that was cut short never runs into the next. */
const linesOf = (versions: readonly Version[]): string => versions.map((each) => `\n${JSON.stringify(each)}`).join('');

function parseLine(line: string): Version[] {
  try {
    return [VERSION.parse(JSON.parse(line)) as Version];
  } catch {
    // A process was killed while it wrote this line, and so never went on to replace the file.
    return [];
  }
}

/**
 * One project's history on disk: `versions.jsonl` has a line for each version, and `contents/` a file for each distinct
 * content, named by its hash. Content is written before its line and removed after it, so a kill at any point leaves
 * every listed version readable. Callers hold the folder's lock while they change it.
 */
export class VersionStore {
  readonly dir: string;
  private readonly journal: string;
  private cache: { state: string; versions: readonly Version[] } | undefined;

  constructor(dir: string) {
    this.dir = dir;
    this.journal = join(dir, 'versions.jsonl');
  }

  /** Oldest first. */
  async versions(): Promise<readonly Version[]> {
    const state = await this.journalState();
    if (this.cache?.state !== state) {
      const text = (await readFile(this.journal, 'utf8').catch(ifAbsent)) ?? '';
      this.cache = { state, versions: text.split('\n').flatMap(parseLine) };
    }
    return this.cache.versions;
  }

  /** In milliseconds since 1970. */
  async lastChanged(): Promise<number> {
    return ((await stat(this.journal).catch(ifAbsent)) ?? (await stat(this.dir))).mtimeMs;
  }

  /** Undefined when it is missing or damaged. */
  async content(hash: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const bytes = await readFile(join(this.dir, 'contents', hash)).catch(ifAbsent);
    return bytes && sha256(bytes) === hash ? bytes : undefined;
  }

  /** Returns its hash. */
  async putContent(content: Content): Promise<string> {
    const hash = sha256(content);
    if (!(await this.content(hash))) await writeAtomically(join(this.dir, 'contents', hash), content);
    return hash;
  }

  async append(added: readonly Version[]): Promise<void> {
    const known = await this.versions();
    const handle = await open(this.journal, 'a');
    try {
      await handle.writeFile(linesOf(added));
      await handle.sync();
    } finally {
      await handle.close();
    }
    this.cache = { state: await this.journalState(), versions: [...known, ...added] };
  }

  async replaceAll(versions: readonly Version[]): Promise<void> {
    await writeAtomically(this.journal, linesOf(versions));
    this.cache = { state: await this.journalState(), versions };
    await this.removeUnusedContents();
  }

  /** Deletes the contents that no version refers to, including whatever a killed process left half written. */
  async removeUnusedContents(): Promise<void> {
    const used = new Set((await this.versions()).map(({ hash }) => hash));
    for (const name of (await readdir(join(this.dir, 'contents')).catch(ifAbsent)) ?? [])
      if (!used.has(name)) await removeFile(join(this.dir, 'contents', name));
  }

  async remove(): Promise<void> {
    await removeFile(this.journal);
    await removeTree(this.dir);
  }

  /** Differs whenever another process has changed the journal. */
  private async journalState(): Promise<string> {
    const stats = await stat(this.journal, { bigint: true }).catch(ifAbsent);
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs}` : '';
  }
}
