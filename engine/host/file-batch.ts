// Many files in one request or answer: the length of a JSON list, the list, and then the files' bytes one after another.
import type { Warned } from './api';

/** Of an item in a batch. */
interface Carrying {
  bytes?: Uint8Array<ArrayBuffer>;
}

/** What `POST /api/files/read` says of one path. Only a document has `bytes`. */
export interface ReadFile extends Carrying {
  path: string;
  /** `NO_FILE_STAMP` when there is no such file. */
  stamp: string;
  failure?: string;
}

/**
 * What one path must hold after `PUT /api/files`: `bytes`, or the file that is now at `from`, or with neither nothing.
 * All happen as if at once, so files can swap places. A path that a file leaves must have a change of its own.
 */
export interface SavedFile extends Carrying {
  path: string;
  /** The one that the caller last saw at `path`. */
  stamp: string;
  from?: string;
}

/** Why one file kept a batch from being saved. `status` is what saving it alone would have answered. */
export interface SaveFailure {
  path: string;
  message: string;
  status: number;
}

/** The new stamps in the order of the request, or else why nothing was changed. */
export type SaveResult = (Warned & { stamps: string[] }) | { failures: SaveFailure[] };

/** `PUT /api/files` answers with a line of JSON for how far it is, now and then, and last with its result. */
export type SaveLine = { fraction: number } | SaveResult;

export function encodeBatch(items: readonly Carrying[]): Blob {
  const list = JSON.stringify(items.map((item) => ({ ...item, bytes: item.bytes?.length })));
  const head = new TextEncoder().encode(list);
  const length = new DataView(new ArrayBuffer(4));
  length.setUint32(0, head.length);
  return new Blob([length.buffer, head, ...items.flatMap(({ bytes }) => (bytes ? [bytes] : []))]);
}

/** Throws unless it is whole. Nothing but `bytes` is checked in the items, and those are views of `buffer`. */
export function decodeBatch<Item extends Carrying>(buffer: ArrayBuffer): Item[] {
  let at = 4 + new DataView(buffer).getUint32(0);
  const list: { bytes?: unknown }[] = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, at - 4)));
  const items = list.map(({ bytes: length, ...rest }) => {
    if (length === undefined) return rest;
    const bytes = new Uint8Array(buffer, at, length as number);
    at += length as number;
    return { ...rest, bytes };
  });
  if (at !== buffer.byteLength) throw new Error('The lengths in the batch do not add up.');
  return items as Item[];
}
