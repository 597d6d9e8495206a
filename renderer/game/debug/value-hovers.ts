import * as monaco from 'monaco-editor/editor';
import type { DebugController } from './debug-controller';

const MAX_CHILDREN = 12;
/** A name and the fields that lead to it. It has no call in it, so pointing at it runs nothing. */
const NAME_PATH = /(?<![\w$.:)\]])[A-Za-z_$][\w$]*(?:\??\.[A-Za-z_$][\w$]*)*$/;

/** While the debugger has stopped in this file, pointing at a name shows its value in the chosen call. */
export function registerValueHovers(
  debug: DebugController,
  view: monaco.editor.IStandaloneCodeEditor,
  path: string,
): monaco.IDisposable {
  const language = view.getModel()?.getLanguageId() ?? '';
  return monaco.languages.registerHoverProvider(language, {
    async provideHover(model, position) {
      const { inspection, level } = debug.store.getState();
      const word = model.getWordAtPosition(position);
      if (model !== view.getModel() || inspection?.stack[level]?.file !== path || !word) return undefined;
      const { lineNumber } = position;
      const [expression] = NAME_PATH.exec(model.getLineContent(lineNumber).slice(0, word.endColumn - 1)) ?? [];
      const value = expression === undefined ? undefined : await debug.evaluate(expression);
      if (!expression || !value || value.kind === 'error' || value.text === 'function') return undefined;
      const children = (value.kind === 'table' && value.children) || [];
      const lines = children.slice(0, MAX_CHILDREN).map(({ name, text }) => `  ${name} = ${text}`);
      if (children.length > MAX_CHILDREN) lines.push('  …');
      const text = lines.length > 0 ? `${expression} = {\n${lines.join('\n')}\n}` : `${expression} = ${value.text}`;
      // No line of it can close the block, so the game's text stays text.
      const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
      return {
        range: new monaco.Range(lineNumber, word.endColumn - expression.length, lineNumber, word.endColumn),
        contents: [{ value: `${fence}${language}\n${text}\n${fence}` }],
      };
    },
  });
}
