/** Everything that is typed into, the code editor included. */
export const TEXT_FIELDS = 'input, textarea, [contenteditable], .monaco-editor';

/** A checkbox or a slider is an input too, but has no caret. */
export const isTextInput = (element: Element): element is HTMLInputElement | HTMLTextAreaElement =>
  (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) && element.selectionStart !== null;
