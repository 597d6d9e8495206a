import type * as monaco from 'monaco-editor/editor';
import { readClipboardText, writeClipboardText } from '../../core/editing/system-clipboard';
import type { Editor } from '../../core/editor';
import type { Edits } from '../../core/focus';
import { entriesFor } from '../../core/menus';
import { displayShortcut } from '../../core/shortcuts';
import type { MenuEntry } from '../../ui/menu';

type View = monaco.editor.IStandaloneCodeEditor;

/** Monaco's id, the label, the icon and Monaco's own shortcut. */
const CODE_COMMANDS = [
  ['editor.action.revealDefinition', 'Go to Definition', 'arrow-right-to-line', 'F12'],
  ['editor.action.goToReferences', 'Go to References', 'search', 'Shift+F12'],
  ['editor.action.quickFix', 'Quick Fix…', 'lightbulb', 'Mod+.'],
] as const;

function run(view: View, command: string, payload?: unknown): void {
  view.focus();
  view.trigger('keyboard', command, payload);
}

const supports = (view: View, action: string): boolean => view.getAction(action)?.isSupported() ?? false;

export function selectedCode(view: View | undefined): string | undefined {
  const selection = view?.getSelection();
  return selection ? view?.getModel()?.getValueInRange(selection) : undefined;
}

/** What Monaco does for the editing keys, for the menus and the palette to ask for. */
export function codeEdits(view: View): Edits {
  const [model, selections] = [view.getModel(), view.getSelections() ?? []];
  if (!model) return {};
  const hasSelection = selections.some((selection) => !selection.isEmpty());
  const command = (id: string) => (): void => run(view, id);
  // With nothing selected they take the caret's line.
  const copy = (): void => {
    const textOf = (range: monaco.Selection): string =>
      hasSelection ? model.getValueInRange(range) : model.getLineContent(range.startLineNumber) + model.getEOL();
    writeClipboardText(selections.map(textOf).join(hasSelection ? model.getEOL() : ''));
    view.focus();
  };
  return {
    // Until the text has steps of its own, Undo reaches those of its file, such as the one that made it.
    ...((model.canUndo() || model.canRedo()) && {
      undo: model.canUndo() && command('undo'),
      redo: model.canRedo() && command('redo'),
    }),
    copy,
    cut() {
      copy();
      run(view, 'cut');
    },
    paste: async () => run(view, 'paste', { text: await readClipboardText() }),
    rename: supports(view, 'editor.action.rename') && command('editor.action.rename'),
    duplicate: command('editor.action.duplicateSelection'),
    delete: hasSelection && command('deleteRight'),
    selectAll: command('editor.action.selectAll'),
    search: command('actions.find'),
  };
}

/** The context menu. It is the editor's own, so that it has the look and the Edit actions of every other. */
export function codeMenu(editor: Editor, view: View): MenuEntry[] {
  const entry = (id: string, label: string, icon: string, shortcut?: string): MenuEntry => ({
    label,
    icon,
    shortcut: shortcut && displayShortcut(shortcut),
    run: () => run(view, id),
  });
  const language = view.getModel()?.getLanguageId();
  const navigation = language === 'typescript' ? CODE_COMMANDS : language === 'lua' ? CODE_COMMANDS.slice(0, 1) : [];
  const format = 'editor.action.formatDocument';
  return [
    ...navigation.map(([id, label, icon, shortcut]) => entry(id, label, icon, shortcut)),
    ...(language === 'typescript' ? entriesFor(editor, ['edit.rename']) : []),
    ...(navigation.length > 0 ? ['separator' as const] : []),
    ...entriesFor(editor, ['edit.cut', 'edit.copy', 'edit.paste', 'edit.selectAll']),
    'separator',
    entry('editor.action.changeAll', 'Change All Occurrences', 'text-cursor', 'Mod+F2'),
    entry('editor.action.commentLine', 'Toggle Comment', 'message-square-code', 'Mod+/'),
    ...(supports(view, format) ? [entry(format, 'Format Document', 'list-indent-increase')] : []),
    entry('editor.action.quickCommand', 'All Code Commands…', 'command', 'F1'),
  ];
}
