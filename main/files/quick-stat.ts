// A save or a listing looks at thousands of files. Asking in the background costs ten times what the look itself does.
import { type BigIntStats, lstatSync, statSync } from 'node:fs';
import { ifAbsent } from '../refusal';

function quickly(look: typeof lstatSync, location: string): BigIntStats | undefined {
  try {
    return look(location, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    return ifAbsent(error);
  }
}

/** Of a link itself. Undefined when nothing is there. */
export const entryStats = (location: string): BigIntStats | undefined => quickly(lstatSync, location);

/** Of what a link leads to. Undefined when nothing is there, or it cannot be looked at. */
export function targetStats(location: string): BigIntStats | undefined {
  try {
    return quickly(statSync, location);
  } catch {
    return undefined;
  }
}
