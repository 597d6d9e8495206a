import { createHash, randomBytes } from 'node:crypto';
import { readdir, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { codeOf, ifAbsent } from '../refusal';
import { removeFile } from './patient';

const CLAIM_NAME = /^\.diorama-([\da-f]{8})-(\d+)-[\da-f]+\.lock$/;
const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
const REFRESH_MS = 2000;
/** A claim that has not been refreshed for this long is from another machine's crash, or its process id was reused. */
const ABANDONED_MS = 20_000;
const LONGEST_WAIT_MS = 60_000;

/** The claims that this process has made and not yet withdrawn. */
const ownClaims = new Set<string>();

function isRunning(pid: number): boolean {
  try {
    // Signal 0 sends nothing, and only tests that the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

async function isAbandoned(dir: string, name: string): Promise<boolean> {
  const [, machine, pid] = CLAIM_NAME.exec(name) as RegExpExecArray;
  if (machine === MACHINE && Number(pid) === process.pid) return !ownClaims.has(name);
  if (machine === MACHINE && !isRunning(Number(pid))) return true;
  const stats = await stat(join(dir, name)).catch(ifAbsent);
  return !stats || Date.now() - stats.mtimeMs > ABANDONED_MS;
}

async function hasRival(dir: string, claim: string): Promise<boolean> {
  for (const name of await readdir(dir)) {
    if (name === claim || !CLAIM_NAME.test(name)) continue;
    if (!(await isAbandoned(dir, name))) return true;
    await removeFile(join(dir, name));
  }
  return false;
}

/**
 * Runs `work` while no other caller, in any process, holds the lock of `dir`. Each caller writes a claim file and then
 * looks for others, so of two that overlap at least one sees the other and steps back. No name is ever used twice,
 * which lets anyone remove the claim of a killed process at once, with no risk of removing a live one.
 */
export async function withFolderLock<T>(dir: string, work: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let tries = 1; Date.now() < deadline; tries++) {
    const claim = `.diorama-${MACHINE}-${process.pid}-${randomBytes(6).toString('hex')}.lock`;
    const location = join(dir, claim);
    const refresh = setInterval(() => utimes(location, new Date(), new Date()).catch(() => {}), REFRESH_MS);
    ownClaims.add(claim);
    try {
      await writeFile(location, '', { flag: 'wx' });
      if (!(await hasRival(dir, claim))) return await work();
    } finally {
      clearInterval(refresh);
      // A claim that cannot be removed now counts as abandoned, and must not hide how the work went.
      await removeFile(location).catch(() => {});
      ownClaims.delete(claim);
    }
    await delay(Math.random() * Math.min(10 * tries, 200));
  }
  throw new Error(`Another Diorama has been writing to ${dir} for over a minute. Try again when it has finished.`);
}
