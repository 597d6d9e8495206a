import type { JsonObject } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import type { Problem } from '../../base/problem';
import { formatOfValues } from '../schema/field-format';
import type { FileType } from '../schema/schema';
import type { Scene } from './scene';

interface Commented {
  /**
   * The text that a JSON file was read from, if that has comments, which are written back beside the same things. A file
   * that was read has this key even without comments. One that lacks it takes them from the file that it replaces.
   */
  readonly commented?: string;
}

export type ProjectFile =
  /** `format` is the one that it was read with, if that is not 1. */
  | ({ readonly kind: 'scene'; readonly scene: Scene; readonly format?: number } & Commented)
  /** JSON with a schema: settings, particles, a shared component. `values` lacks `format`, which is 1 if absent. */
  | ({ readonly kind: 'data'; readonly values: JsonObject; readonly format?: number } & Commented)
  | { readonly kind: 'text'; readonly text: string }
  /** Its bytes stay on disk, unless it is to be added, copied or deleted. `stamp` changes when they do. A picture has a `size` once it is measured. */
  | { readonly kind: 'asset'; readonly stamp: string; size?: Vec2; bytes?: Uint8Array<ArrayBuffer> }
  /** It could not be read. Nothing but its own `bytes` is ever written for it. */
  | { readonly kind: 'broken'; readonly problem: Problem; bytes?: Uint8Array<ArrayBuffer> };

export const isOpaque = (file: ProjectFile | undefined): file is Extract<ProjectFile, { kind: 'asset' | 'broken' }> =>
  file?.kind === 'asset' || file?.kind === 'broken';

export const isOnlyOnDisk = (file: ProjectFile | undefined): boolean => isOpaque(file) && !file.bytes;

/** A data file in the oldest format that can hold its values, so that older editors open all that they would play rightly. */
export function dataFile(type: FileType | undefined, values: JsonObject): Extract<ProjectFile, { kind: 'data' }> {
  const format = Math.max(type?.formatFor?.(values) ?? 1, formatOfValues(type?.fields, values));
  return format > 1 ? { kind: 'data', values, format } : { kind: 'data', values };
}

export function pictureSizeOf(file: ProjectFile | undefined): Vec2 | undefined {
  return file?.kind === 'asset' ? file.size : undefined;
}

/** An edited file, with the comments of the one that it was made from. */
export function inheritComments(
  before: ProjectFile | undefined,
  after: ProjectFile | undefined,
): ProjectFile | undefined {
  const isEdit = (after?.kind === 'scene' || after?.kind === 'data') && !('commented' in after);
  return isEdit && before && 'commented' in before ? { ...after, commented: before.commented } : after;
}
