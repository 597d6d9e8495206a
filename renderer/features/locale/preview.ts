import { type ProjectStrings, stringsOf } from '@diorama/engine/features/locale/project-strings';
import { isTablePath } from '@diorama/engine/features/locale/strings';
import type { ScenePreview } from '@diorama/engine/preview/scene-preview';
import type { Editor } from '../../core/editor';
import { perEditor } from '../../core/per-editor';
import { viewportsOf } from '../../viewport/open-viewports';

/** Kept current by `watchLanguage`, since finding the tables goes through every file. */
const latestOf = perEditor((editor) => ({ strings: stringsOf(editor.project) }));
const supplied = new WeakMap<ScenePreview, { strings: ProjectStrings; language: string | undefined }>();

export function watchLanguage(editor: Editor): () => void {
  const redraw = (): void => {
    for (const viewport of viewportsOf(editor).values()) viewport.invalidate();
  };
  const subscriptions = [
    editor.store.subscribe(({ previewLanguage }, last) => previewLanguage !== last.previewLanguage && redraw()),
    editor.index.changes.subscribe(({ files }) => {
      if (![...files].some(isTablePath)) return;
      latestOf(editor).strings = stringsOf(editor.project);
      redraw();
    }),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}

/** Gives a viewport's game the project's tables and the previewed language. */
export function supplyStrings(preview: ScenePreview, editor: Editor): void {
  const [{ strings }, language] = [latestOf(editor), editor.store.getState().previewLanguage];
  const last = supplied.get(preview);
  if (last ? last.strings === strings && last.language === language : strings.tables.size === 0) return;
  supplied.set(preview, { strings, language });
  const { game, world } = preview;
  const others = Object.entries(game.bundle.data).filter(([path]) => !isTablePath(path));
  game.bundle.data = Object.fromEntries([...others, ...strings.tables]);
  game.platform.languages = language === undefined ? [] : [language];
  world.revisions.invalidate();
}
