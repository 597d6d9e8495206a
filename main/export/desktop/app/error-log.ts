import { appendFileSync, writeFileSync } from 'node:fs';

/** A script that fails at every step must not fill the disk. */
const MAX_ENTRIES = 200;

export type Log = (text: string) => void;

export const stackOf = (error: unknown): string => (error instanceof Error && error.stack) || String(error);

/** The app has no developer tools, and on Windows no terminal. The file has the errors of the last launch that had any. */
export function errorLog(location: string): Log {
  let count = 0;
  return (text) => {
    if (count >= MAX_ENTRIES) return;
    const write = count++ === 0 ? writeFileSync : appendFileSync;
    console.error(text);
    try {
      write(location, `${new Date().toISOString()} ${text}\n`);
    } catch {
      // A full disk is one of the things that this is told of.
    }
  };
}
