import type { ProjectFile } from '@diorama/engine/document/model/project-file';
import type { Token } from '@diorama/engine/scripting/lua/tokens';
import * as monaco from 'monaco-editor/editor';
import type { Editor } from '../../core/editor';
import { findDefinitions, type LuaFiles } from './lua-definitions';
import { type LuaOutline, outlineOf } from './lua-outline';

/** A file's record is replaced at each edit, so these never go stale. */
const outlines = new WeakMap<ProjectFile, LuaOutline>();

function luaFilesOf({ project }: Editor): LuaFiles {
  return {
    outline(path) {
      const file = project.files.get(path);
      if (file?.kind !== 'text') return undefined;
      if (!outlines.has(file)) outlines.set(file, outlineOf(file.text));
      return outlines.get(file);
    },
    mentioning: (word) =>
      [...project.files].flatMap(([path, file]) =>
        file.kind === 'text' && path.endsWith('.lua') && file.text.includes(word) ? path : [],
      ),
  };
}

/** Go to Definition in Lua, until the project closes. */
export function registerLuaDefinitions(editor: Editor, modelOf: (path: string) => monaco.editor.ITextModel): void {
  const rangeOf = (file: string, token?: Token): monaco.Range => {
    if (!token) return new monaco.Range(1, 1, 1, 1);
    const source = editor.project.textOf(file) ?? '';
    const column = token.start - source.lastIndexOf('\n', token.start - 1);
    return new monaco.Range(token.line, column, token.line, column + token.end - token.start);
  };
  const provider = monaco.languages.registerDefinitionProvider('lua', {
    provideDefinition(model, { lineNumber, column }) {
      const { path } = model.uri;
      // The model's own offsets differ from the file's when that mixes line endings.
      const lines = (editor.project.textOf(path) ?? '').split('\n').slice(0, lineNumber - 1);
      const offset = lines.reduce((sum, line) => sum + line.length + 1, column - 1);
      const { origin, found } = findDefinitions(luaFilesOf(editor), path, offset);
      return found.map(({ file, token }) => ({
        uri: modelOf(file).uri,
        range: rangeOf(file, token),
        originSelectionRange: rangeOf(path, origin),
      }));
    },
  });
  editor.closed.subscribe(() => provider.dispose());
}
