import type { JsonObject } from '@diorama/engine/base/json';
import * as z from 'zod/mini';
import { create } from 'zustand';
import { call } from './server';

export const ASPECTS = ['fill', 'design', '16:9', '4:3', 'phone', 'ultrawide'] as const;

/** The file is the user's to edit, so a bad value falls back to its default instead of stopping the editor. */
const schema = z.object({
  theme: z.catch(z.enum(['dark', 'light']), 'dark'),
  showGrid: z.catch(z.boolean(), true),
  /** Guides show, and catch what is moved, only along with the rulers. */
  showRulers: z.catch(z.boolean(), false),
  showGizmos: z.catch(z.boolean(), true),
  /** Whether effects move in the viewport. */
  animatePreview: z.catch(z.boolean(), true),
  /** The shape of the screen that cameras are previewed on, and that the game plays in. */
  previewAspect: z.catch(z.enum(ASPECTS), 'design'),
  playAspect: z.catch(z.enum(ASPECTS), 'fill'),
  /** Whether Assets shows rows in place of tiles, and its folders beside them. */
  listsAssets: z.catch(z.boolean(), false),
  showFolderTree: z.catch(z.boolean(), false),
  snap: z.catch(z.boolean(), false),
  /** Whether a move catches on the edges and centres of other objects. */
  snapToObjects: z.catch(z.boolean(), true),
  /** Whether the move gizmo follows the object's own axes. */
  localAxes: z.catch(z.boolean(), false),
  /** By action id, the shortcuts that replace its own. */
  shortcuts: z.catch(z.record(z.string(), z.array(z.string())), {}),
  /** By desktop target, the folder that has Electron's runtime. `diorama export` reads it too. */
  runtimeFolders: z.catch(z.record(z.string(), z.string()), {}),
  /** World units. */
  snapStep: z.catch(z.number().check(z.positive()), 16),
});

export type Preferences = z.infer<typeof schema>;

export const usePreferences = create<Preferences>(() => schema.parse({}));

export async function loadPreferences(): Promise<void> {
  usePreferences.setState(schema.parse(await call('GET /api/preferences')));
}

/** Takes effect at once. If it cannot be stored it lasts until the editor closes, which is not worth an interruption. */
export function setPreferences(changes: Partial<Preferences>): void {
  usePreferences.setState(changes);
  call('POST /api/preferences', changes as JsonObject).catch(() => undefined);
}
