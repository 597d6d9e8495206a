import { perEditor } from '../core/per-editor';
import type { Viewport } from './viewport';

/** By scene path, the viewports that are open. */
export const viewportsOf = perEditor(() => new Map<string, Viewport>());
