import type { JsonObject } from '@diorama/engine/base/json';
import { FONT_SUFFIXES, hasSuffix } from '@diorama/engine/base/paths';
import type { ProjectFile } from '@diorama/engine/document/model/project-file';
import type { ScenePreview } from '@diorama/engine/preview/scene-preview';
import type { Editor } from '../../core/editor';
import { viewportsOf } from '../../viewport/open-viewports';

/** By path, those of the project's fonts that have been read. It is replaced at each change. */
const known = new WeakMap<Editor, Record<string, JsonObject>>();
const supplied = new WeakMap<ScenePreview, object>();

/** Keeps the metrics of every font current, so that viewports break lines just where the game will. */
export function watchFonts(editor: Editor): () => void {
  const { files } = editor.project;
  const read = async (path: string, file: ProjectFile | undefined): Promise<void> => {
    // A font that cannot be read is reported by whatever draws with it.
    const bytes = file && (await editor.disk.readAsset(path).catch(() => undefined));
    const metrics = bytes && (await import('@diorama/engine/assets/text/font-file')).readFontMetrics(bytes);
    if (!metrics || files.get(path) !== file) return;
    known.set(editor, { ...known.get(editor), [path]: metrics });
    for (const viewport of viewportsOf(editor).values()) viewport.invalidate();
  };
  const readAll = (paths: Iterable<string>): void => {
    for (const path of paths) if (hasSuffix(path, FONT_SUFFIXES)) void read(path, files.get(path));
  };
  readAll(files.keys());
  return editor.index.changes.subscribe((change) => readAll(change.files));
}

export function supplyFontMetrics(preview: ScenePreview, editor: Editor): void {
  const metrics = known.get(editor);
  if (!metrics || supplied.get(preview) === metrics) return;
  supplied.set(preview, metrics);
  Object.assign(preview.game.bundle.data, metrics);
  preview.world.revisions.invalidate();
}
