import type { ScriptApi } from '@diorama/engine/scripting/api/api';
import * as monaco from 'monaco-editor/editor';

const HANDLER = /\bonMessage\b[^(]*\(\s*\w+[^,)]*,\s*(\w+)/;

/**
 * Until a game declares its messages, the name in `onMessage` is any string, for which TypeScript offers nothing. This
 * offers the engine's names where that parameter is compared.
 */
export function registerMessageHelp(apis: readonly ScriptApi[]): void {
  const messages = apis.flatMap((api) => Object.entries(api.messages ?? {}));
  monaco.languages.registerCompletionItemProvider('typescript', {
    triggerCharacters: ["'", '"'],
    provideCompletionItems(model, { lineNumber, column }) {
      const [, parameter] = HANDLER.exec(model.getValue()) ?? [];
      const before = model.getLineContent(lineNumber).slice(0, column - 1);
      const [, typed] = new RegExp(`(?:\\bcase|(?<![.\\w])${parameter}\\s*[=!]==?)\\s*['"](\\w*)$`).exec(before) ?? [];
      const isDeclared = (): boolean =>
        monaco.editor.getModels().some((each) => each.getValue().includes('interface GameMessages'));
      if (!parameter || typed === undefined || isDeclared()) return { suggestions: [] };
      const range = new monaco.Range(lineNumber, column - typed.length, lineNumber, column);
      const kind = monaco.languages.CompletionItemKind.Event;
      return {
        suggestions: messages.map(([label, { doc }]) => ({
          label,
          kind,
          range,
          insertText: label,
          documentation: doc,
        })),
      };
    },
  });
}
