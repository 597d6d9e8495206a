import type { JsonObject } from '../../base/json';
import type { Problem } from '../../base/problem';
import type { Scene } from './scene';

export type ProjectFile =
  | { readonly kind: 'scene'; readonly scene: Scene }
  /** JSON with a schema: settings, particles, a shared component. `values` lacks `format`. */
  | { readonly kind: 'data'; readonly values: JsonObject }
  | { readonly kind: 'text'; readonly text: string }
  /** Its bytes stay on disk, unless it is to be added, moved or deleted. `stamp` changes when they do. */
  | { readonly kind: 'asset'; readonly stamp: string; bytes?: Uint8Array<ArrayBuffer> }
  /** It could not be read. Nothing but its own `bytes` is ever written for it. */
  | { readonly kind: 'broken'; readonly problem: Problem; bytes?: Uint8Array<ArrayBuffer> };

export const isOpaque = (file: ProjectFile | undefined): file is Extract<ProjectFile, { kind: 'asset' | 'broken' }> =>
  file?.kind === 'asset' || file?.kind === 'broken';
