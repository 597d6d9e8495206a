import type { Action } from '../../core/action';
import { showPanel } from '../../core/navigation';
import { projectSearchOf } from './project-search';

export const SEARCH_PANEL = 'search';
export const FIND_IN_PROJECT = 'edit.findInProject';

export const FIND_IN_PROJECT_ACTION: Action = {
  id: FIND_IN_PROJECT,
  label: 'Find and Replace in Project',
  icon: 'text-search',
  shortcuts: ['Mod+Shift+H'],
  worksInFields: true,
  run(editor) {
    const search = projectSearchOf(editor);
    const text = editor.focus.scope.selectedText?.();
    if (text && !text.includes('\n')) search.change({ text, isRegex: false });
    showPanel(editor, SEARCH_PANEL);
    search.store.setState(({ focusRequests }) => ({ focusRequests: focusRequests + 1 }));
  },
};
