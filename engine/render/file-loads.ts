import { messageOf, type Problem } from '../base/problem';

export type AssetReader = (path: string) => Promise<Uint8Array>;

/** Reads and decodes files, and knows which are on their way and which have failed. */
export class FileLoads {
  readonly read: AssetReader;
  /** By path. */
  readonly failures = new Map<string, Problem>();
  private readonly jobs = new Map<string, Promise<void>>();
  private readonly onSettled: (path: string) => void;

  constructor(read: AssetReader, onSettled: (path: string) => void) {
    this.read = read;
    this.onSettled = onSettled;
  }

  /** `keep` gets undefined after a failure. It is not called if the load is cancelled, or another of that path begins. */
  start<T>(path: string, decode: (bytes: Uint8Array) => Promise<T>, keep: (result: T | undefined) => void): void {
    const finish = (result: T | undefined, error?: unknown): void => {
      if (this.jobs.get(path) !== job) return;
      this.jobs.delete(path);
      if (result) this.failures.delete(path);
      else
        this.failures.set(path, {
          severity: 'error',
          file: path,
          message: `${path} cannot be loaded. ${messageOf(error)}`,
        });
      keep(result);
      this.onSettled(path);
    };
    const job: Promise<void> = this.read(path)
      .then(decode)
      .then(finish, (error) => finish(undefined, error));
    this.jobs.set(path, job);
  }

  isUnderWay(path: string): boolean {
    return this.jobs.has(path);
  }

  /** With no `path`, all of them. */
  cancel(path?: string): void {
    if (path === undefined) this.jobs.clear();
    else this.jobs.delete(path);
  }

  /** Resolves once this file has loaded or failed. With no `path`, that is all that have been asked for so far. */
  async settled(path?: string): Promise<void> {
    if (path === undefined) while (this.jobs.size > 0) await Promise.all(this.jobs.values());
    else while (this.jobs.has(path)) await this.jobs.get(path);
  }
}
