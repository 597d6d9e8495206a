import { readFontMetrics } from '@diorama/engine/assets/text/font-file';
import type { JsonObject } from '@diorama/engine/base/json';
import { FONT_SUFFIXES, hasSuffix } from '@diorama/engine/base/paths';
import type { ProjectFile } from '@diorama/engine/document/io/project-file';
import type { LiveScene } from '@diorama/engine/preview/scene-preview';
import type { Editor } from '../../core/editor';

/** By path, those of the project's fonts that have been read. It is replaced at each change. */
const known = new WeakMap<Editor, Record<string, JsonObject>>();
const supplied = new WeakMap<LiveScene, object>();

/** Keeps the metrics of every font current, so that viewports break lines just where the game will. */
export function watchFonts(editor: Editor): () => void {
  const { files } = editor.project;
  const read = async (path: string, file: ProjectFile | undefined): Promise<void> => {
    // A font that cannot be read is reported by whatever draws with it.
    const bytes = file && (await editor.disk.readAsset(path).catch(() => undefined));
    const metrics = bytes && readFontMetrics(bytes);
    if (!metrics || files.get(path) !== file) return;
    known.set(editor, { ...known.get(editor), [path]: metrics });
    for (const viewport of editor.viewports.values()) viewport.invalidate();
  };
  const readAll = (paths: Iterable<string>): void => {
    for (const path of paths) if (hasSuffix(path, FONT_SUFFIXES)) void read(path, files.get(path));
  };
  readAll(files.keys());
  return editor.index.changes.subscribe((change) => readAll(change.files));
}

export function supplyFontMetrics(live: LiveScene, editor: Editor): void {
  const metrics = known.get(editor);
  if (!metrics || supplied.get(live) === metrics) return;
  supplied.set(live, metrics);
  Object.assign(live.game.bundle.data, metrics);
  live.world.revisions.invalidate();
}
