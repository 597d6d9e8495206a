import type { JsonObject } from '../../base/json';
import type { Place } from '../model/references';
import type { ObjectRecord, Scene } from '../model/scene';

/** Applies one `Renaming` to the content of any file, live or from an undo list. Each returns its argument when nothing changes. */
export interface Rewriter {
  /** It looks into prefabs by their old paths, so no scene may change until all have been read. */
  readsOldContents?: boolean;
  /** The records of a live scene that may need it. Without this, all of them. */
  candidates?(path: string, scene: Scene): ObjectRecord[];
  /** `records` are those that will be passed to the result. They need not be in the scene at `path` now. */
  forScene(path: string, records: readonly ObjectRecord[]): (record: ObjectRecord) => ObjectRecord;
  data(path: string, values: JsonObject): JsonObject;
  text(path: string, text: string): string;
  /** Of a file that people edit in spreadsheets. Without this, it stays as it is. */
  sheet?(path: string, text: string): string;
}

/** Reports a reference that could not be followed. */
export type Warn = (place: Place, message: string) => void;
