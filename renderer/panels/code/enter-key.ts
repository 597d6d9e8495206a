import * as monaco from 'monaco-editor/editor';

/** A shorter word is more likely a name than the start of one. */
const SHORTEST_PREFIX = 3;
const { Enter, UpArrow, DownArrow, PageUp, PageDown, Space } = monaco.KeyCode;
const LIST_KEYS = [UpArrow, DownArrow, PageUp, PageDown];

/** Whether the caret ends a word that means nothing as it stands: no keyword, and found nowhere else in the file. */
function endsUnfinishedWord(model: monaco.editor.ITextModel, position: monaco.Position): boolean {
  const before = model.getLineContent(position.lineNumber).slice(0, position.column - 1);
  const word = /\w*$/.exec(before)?.[0] ?? '';
  const token = monaco.editor.tokenize(before, model.getLanguageId()).at(-1)?.at(-1);
  if (word.length < SHORTEST_PREFIX || /^(keyword|number|comment)/.test(token?.type ?? '')) return false;
  return model.findMatches(`\\b${word}\\b`, false, true, true, null, false, 2).length < 2;
}

/**
 * Suggestions open by themselves while one types, and Enter at the end of a line must still be a line break. So Enter
 * takes a suggestion only if the user has turned to the list, or the word is unfinished. Tab always takes it.
 */
export function guardEnterKey(view: monaco.editor.IStandaloneCodeEditor): void {
  let hasTurnedToList = false;
  view.onDidChangeCursorPosition(() => {
    hasTurnedToList = false;
  });
  // This runs before the key's command is looked up. An arrow that moves the caret instead is forgotten above.
  view.onKeyDown(({ keyCode, ctrlKey }) => {
    if (LIST_KEYS.includes(keyCode) || (keyCode === Space && ctrlKey)) hasTurnedToList = true;
    const [model, position] = [view.getModel(), view.getPosition()];
    if (keyCode !== Enter || !model || !position) return;
    const unprompted = endsUnfinishedWord(model, position) ? 'smart' : 'off';
    view.updateOptions({ acceptSuggestionOnEnter: hasTurnedToList ? 'on' : unprompted });
  });
}
