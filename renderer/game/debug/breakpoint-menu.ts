import type { Editor } from '../../core/editor';
import { askForText } from '../../ui/dialog';
import type { MenuEntry } from '../../ui/menu';
import { breakpointsOf, type UserBreakpoint } from './breakpoint-list';

const PROMPTS = {
  condition: { title: 'Condition', label: 'Only when this is true, as in self.hp < 10', icon: 'circle-question-mark' },
  message: {
    title: 'Log Message',
    label: 'Print this and do not stop, as in hp is {self.hp}',
    icon: 'message-square-text',
  },
};

/** For a breakpoint that is set, or one that a line could have. */
export function breakpointMenu(editor: Editor, breakpoint: UserBreakpoint): MenuEntry[] {
  const list = breakpointsOf(editor);
  const put = (changes: Partial<UserBreakpoint>): undefined => void list.put({ ...breakpoint, ...changes });
  const texts = Object.entries(PROMPTS).flatMap(([key, { title, label, icon }]): MenuEntry[] => {
    const initial = breakpoint[key as keyof typeof PROMPTS];
    const submit = (text: string): undefined => put({ [key]: text, isDisabled: undefined });
    const edit = {
      label: `${initial ? 'Edit' : 'Add'} ${title}…`,
      icon,
      run: () =>
        askForText(`${title} of Line ${breakpoint.line}`, { label, initial: initial ?? '', confirm: 'Set', submit }),
    };
    return initial ? [edit, { label: `Remove ${title}`, run: () => put({ [key]: undefined }) }] : [edit];
  });
  if (!list.has(breakpoint)) return [{ label: 'Add Breakpoint', icon: 'circle-dot', run: () => put({}) }, ...texts];
  return [
    ...texts,
    'separator',
    { label: 'Enabled', checked: !breakpoint.isDisabled, run: () => put({ isDisabled: !breakpoint.isDisabled }) },
    { label: 'Remove Breakpoint', icon: 'trash', run: () => list.remove(breakpoint) },
  ];
}

/** The CSS classes of its mark. */
export const markClassOf = ({ isDisabled, condition, message }: UserBreakpoint): string =>
  `breakpoint-mark ${message ? 'is-log' : ''} ${condition ? 'is-conditional' : ''} ${isDisabled ? 'is-disabled' : ''}`;
