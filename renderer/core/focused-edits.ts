import { readClipboardText, writeClipboardText } from './editing/system-clipboard';
import type { Editor } from './editor';
import type { Edits } from './focus';

/** What the browser does for the keys in a text field, for a menu or the palette to ask for. */
function textEdits(field: HTMLInputElement | HTMLTextAreaElement): Edits {
  const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
  const insert = (text: string): void => {
    field.focus();
    field.setSelectionRange(start, end);
    // Unlike setting the value, this sends an input event, and joins the field's own undo.
    document.execCommand(text === '' ? 'delete' : 'insertText', false, text);
  };
  const copy = (): void => writeClipboardText(field.value.slice(start, end));
  const cut = (): void => {
    copy();
    insert('');
  };
  const selectAll = (): void => {
    field.focus();
    field.select();
  };
  const canRemove = end > start && !field.readOnly;
  return {
    copy: end > start && copy,
    cut: canRemove && cut,
    delete: canRemove && (() => insert('')),
    paste: !field.readOnly && (async () => insert(await readClipboardText())),
    selectAll,
  };
}

/** Text that the user has selected in a panel, such as a part of the console. */
function selectedText(panel: string): string {
  const selection = getSelection();
  const holder = selection?.anchorNode?.parentElement?.closest<HTMLElement>('[data-panel]');
  return holder?.dataset.panel === panel ? String(selection) : '';
}

/** What the focused scope can do now. A text field takes the edits that text has, and leaves the rest to the scope. */
export function focusedEdits({ focus }: Editor): Edits {
  const { panel, field } = focus.place;
  const edits = focus.scope.edits?.() ?? {};
  if (field?.isConnected) return { ...edits, ...textEdits(field) };
  const text = edits.copy ? '' : selectedText(panel);
  return text === '' ? edits : { ...edits, copy: () => writeClipboardText(text) };
}
