import type { Action } from '../../core/action';
import { type ManualRequest, openManual } from '../../core/manual';

const opening = (id: string, label: string, icon: string, request: ManualRequest): Action => ({
  id: `help.${id}`,
  label,
  icon,
  run: (editor) => openManual(editor, request),
});

export const HELP_ACTIONS: Action[] = [
  opening('contents', 'Contents of the Manual', 'book-open', { link: 'README.md' }),
  {
    ...opening('search', 'Search the Manual', 'search', { search: true }),
    shortcuts: ['Shift+F1'],
    worksInFields: true,
  },
  opening('tutorial', 'Tutorial', 'graduation-cap', { link: 'tutorial.md' }),
  opening('components', 'Component Reference', 'blocks', { link: 'components.md' }),
  opening('scripts', 'Script Reference', 'code', { link: 'script-api.md' }),
];
