import { LIBRARY_NAME } from '@diorama/engine/scripting/typescript/schema';
import * as monaco from 'monaco-editor/editor';
import { importInsertion, type LibraryExport, libraryExports, takenNames } from './library-imports';

const { Class, Function: Callable, Module } = monaco.languages.CompletionItemKind;
const KINDS = { const: Module, function: Callable, type: Class };
/** TypeScript's own rank for names that need an import: after all that are in scope. */
const SORT_TEXT = '16';

function importEdit(model: monaco.editor.ITextModel, code: string, entry: LibraryExport): monaco.languages.TextEdit {
  const { offset, text } = importInsertion(code, entry);
  return { range: monaco.Range.fromPositions(model.getPositionAt(offset)), text };
}

/** Whether a name of the engine could begin here: not in a comment, a string, an import, a member or a new name. */
function takesName(model: monaco.editor.ITextModel, start: monaco.IPosition): boolean {
  const before = model.getValueInRange(monaco.Range.fromPositions({ lineNumber: 1, column: 1 }, start));
  if (/(?:(?<!\.)\.\s*|\bimport\s[^'";]*|\b(?:const|let|var|function|class) +)$/.test(before.slice(-500))) return false;
  const token = monaco.editor.tokenize(`${before}x`, 'typescript').at(-1)?.at(-1);
  return !/^(comment|string|regexp)/.test(token?.type ?? '');
}

/** Monaco's TypeScript completes only what is imported already. This offers the rest of the engine, and imports it. */
export function registerImportHelp(typings: string): void {
  const entries = libraryExports(typings);
  monaco.languages.registerCompletionItemProvider('typescript', {
    provideCompletionItems(model, { lineNumber, column }) {
      const { word, startColumn } = model.getWordUntilPosition({ lineNumber, column });
      if (!takesName(model, { lineNumber, column: startColumn })) return { suggestions: [] };
      const code = model.getValue();
      const taken = takenNames(code);
      const suggestions = entries
        .filter(({ name }) => !taken.has(name))
        .map((entry) => ({
          label: { label: entry.name, description: LIBRARY_NAME },
          kind: KINDS[entry.kind],
          documentation: { value: entry.doc },
          insertText: entry.name,
          sortText: SORT_TEXT,
          range: new monaco.Range(lineNumber, startColumn, lineNumber, startColumn + word.length),
          additionalTextEdits: [importEdit(model, code, entry)],
        }));
      return { suggestions };
    },
  });
}
