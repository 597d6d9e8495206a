import type { Unsubscribe } from '@diorama/engine/base/emitter';
import type * as monaco from 'monaco-editor/editor';
import type { ContributionPoint } from '../../core/contributions';
import type { Editor } from '../../core/editor';

export type CodeExtension = (editor: Editor, view: monaco.editor.IStandaloneCodeEditor, path: string) => Unsubscribe;

/** What a higher layer adds to each code editor. Each is loaded with the first, since it imports Monaco. */
export const CODE_EXTENSIONS: ContributionPoint<() => Promise<CodeExtension>> = { name: 'code extensions' };

export function extendView(...[editor, view, path]: Parameters<CodeExtension>): Unsubscribe {
  let isOpen = true;
  const extended = editor.contributions
    .all(CODE_EXTENSIONS)
    .map((load) => load().then((extend) => (isOpen ? extend(editor, view, path) : undefined)));
  return () => {
    isOpen = false;
    for (const each of extended) void each.then((remove) => remove?.());
  };
}
