import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Files, writeFiles } from './files';

/** A new folder with these files, which is removed after the running test. */
export function scratchDir(files: Files = {}): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'diorama-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  writeFiles(dir, files);
  return dir;
}
