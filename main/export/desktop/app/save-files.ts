import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SavedData } from '@diorama/engine/document/schema/saves';
import { codeOf } from '../../../refusal';
import type { Log } from './error-log';

const SLOT_FILE = /^[a-z\d-]*-[\da-f]{16}\.sav$/;
const RETRY_MILLISECONDS = 20;

/** The words are for people. The hash tells apart names that a file system would not, and the name itself is in the file. */
function fileNameOf(slot: string): string {
  const words = slot.toLowerCase().match(/[a-z\d]+/g) ?? ['slot'];
  const hash = createHash('sha256').update(slot, 'utf16le').digest('hex');
  return `${words.join('-').slice(0, 40)}-${hash.slice(0, 16)}.sav`;
}

function slotIn(content: string): [name: string, text: string] | undefined {
  try {
    const { name, text } = JSON.parse(content);
    return typeof name === 'string' && typeof text === 'string' ? [name, text] : undefined;
  } catch {
    return undefined;
  }
}

/** On Windows a virus scanner or a cloud client often holds a file for a moment. */
function renamePatiently(from: string, to: string, triesLeft = 10): void {
  try {
    renameSync(from, to);
  } catch (error) {
    const isHeld = process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error));
    if (!isHeld || triesLeft === 0) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    renamePatiently(from, to, triesLeft - 1);
  }
}

/** One file a slot. Nothing else is ever put into the folder, so a cloud service can take all of it. Failures are thrown. */
export class SaveFiles {
  private readonly dir: string;
  private readonly log: Log;

  constructor(dir: string, log: Log) {
    this.dir = dir;
    this.log = log;
  }

  read(): SavedData {
    const dir = this.realDir();
    const slots: [string, string][] = [];
    for (const file of readdirSync(dir).filter((name) => SLOT_FILE.test(name))) {
      const slot = slotIn(readFileSync(join(dir, file), 'utf8'));
      if (slot && fileNameOf(slot[0]) === file) slots.push(slot);
      else this.setAside(dir, file);
    }
    return Object.fromEntries(slots);
  }

  write(name: string, text: string | null): void {
    const dir = this.realDir();
    const [location, temporary] = [join(dir, fileNameOf(name)), `${dir}.tmp`];
    if (text === null) rmSync(location, { force: true });
    else {
      writeFileSync(temporary, JSON.stringify({ name, text }), { flush: true });
      renamePatiently(temporary, location);
    }
  }

  /** A player may have linked the folder to another disk, and a rename works only within one. */
  private realDir(): string {
    mkdirSync(this.dir, { recursive: true });
    return realpathSync(this.dir);
  }

  /** The game starts without the slot, and so might write over what could still be rescued. */
  private setAside(dir: string, file: string): void {
    const kept = join(`${dir}-damaged`, `${Date.now()}-${file}`);
    mkdirSync(`${dir}-damaged`, { recursive: true });
    renamePatiently(join(dir, file), kept);
    this.log(`A damaged save was moved to ${kept}.`);
  }
}
