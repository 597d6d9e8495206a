// What Monaco's TypeScript needs beside the project's modules: its names, and the other files that the modules import.
import { importCandidates } from '@diorama/engine/scripting/typescript/import-paths';
import { LIBRARY_NAME } from '@diorama/engine/scripting/typescript/schema';
import { createProjectTypings } from '@diorama/engine/scripting/typescript/typings/project-typings';
import { PROJECT_TYPINGS_PATH } from '@diorama/engine/scripting/typescript/typings/typings';
import * as monaco from 'monaco-editor/editor';
import { typescriptDefaults } from 'monaco-editor/languages/features/typescript/register';
import type { Editor } from '../../core/editor';
import { projectTypingsOf } from '../../core/project-typings';
import { textOfFile } from '../../core/texts';
import { call } from '../../host/server';

const PAUSE_MILLISECONDS = 300;
const IMPORT = /\b(?:from|import)\s*\(?\s*(['"])([^'"\n]+)\1/g;

/** By module, its imports of anything but the engine and other modules, as source. */
function foreignImports({ project: { files } }: Editor): Record<string, string> {
  const sources: Record<string, string> = {};
  for (const [path, file] of files) {
    if (file.kind !== 'text' || !path.endsWith('.ts')) continue;
    const isModule = (name: string): boolean =>
      importCandidates(path, name).some((each) => each.endsWith('.ts') && files.has(each));
    const names = Array.from(file.text.matchAll(IMPORT), ([, , name]) => name);
    const foreign = names.filter((name) => name !== LIBRARY_NAME && !isModule(name));
    if (foreign.length > 0) sources[path] = foreign.map((name) => `import ${JSON.stringify(name)};`).join('\n');
  }
  return sources;
}

/** Monaco reads JSON as JavaScript, so an imported JSON file becomes a module beside it, which its import then finds. */
function librariesOf(path: string, text: string): [name: string, text: string][] {
  const name = path.startsWith('/node_modules/') ? `file://${path}` : monaco.Uri.file(path).toString();
  if (!path.endsWith('.json')) return [[name, text]];
  const module: [string, string] = [`${name}.ts`, `const value = ${text}\n;export = value;`];
  return path.endsWith('/package.json') ? [[name, text], module] : [module];
}

/** Calls `changed` whenever the types of the modules may have changed without them. */
export function followDeclarations(editor: Editor, changed: () => void): void {
  const { project, disk, session } = editor;
  const typings = projectTypingsOf(editor);
  const shown = new Map<string, { text: string; library: monaco.IDisposable }>();
  let imported: { request: string; files: Record<string, string> } = { request: '', files: {} };
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isClosed = false;

  const show = (): void => {
    const wanted = new Map([
      ...librariesOf(PROJECT_TYPINGS_PATH, typings.text ?? createProjectTypings()),
      ...Object.entries(imported.files)
        .filter(([path]) => !(path.endsWith('.ts') && project.files.has(path)))
        .flatMap(([path, text]) => librariesOf(path, textOfFile(project, path) ?? text)),
    ]);
    const stale = [...shown].filter(([name, { text }]) => isClosed || wanted.get(name) !== text);
    for (const [name, { library }] of stale) {
      library.dispose();
      shown.delete(name);
    }
    const fresh = isClosed ? [] : [...wanted].filter(([name]) => !shown.has(name));
    for (const [name, text] of fresh) shown.set(name, { text, library: typescriptDefaults.addExtraLib(text, name) });
    if (!isClosed && stale.length + fresh.length > 0) changed();
  };
  const refresh = async (): Promise<void> => {
    const sources = foreignImports(editor);
    // Installing a package changes package.json, which is among these.
    const stamps = [...project.files.keys()]
      .filter((path) => /\.[cm]?js$/.test(path) || (path.endsWith('.json') && !project.registry.fileType(path)?.fields))
      .map((path) => disk.stampOf(path));
    const request = JSON.stringify([sources, stamps]);
    if (request !== imported.request) {
      const current = { request, files: imported.files };
      imported = current;
      try {
        const isNeeded = Object.keys(sources).length > 0;
        const options = { projectId: session.project.id };
        current.files = isNeeded ? (await call('POST /api/types/imports', { sources }, options)).files : {};
      } catch {
        // The status bar tells of a lost server, and the next change asks again.
        current.request = '';
      }
    }
    show();
  };
  const schedule = (): void => {
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MILLISECONDS);
  };
  typings.changes.subscribe(show);
  editor.index.changes.subscribe(({ files }) => files.size > 0 && schedule());
  disk.versionsKept.subscribe(schedule);
  editor.closed.subscribe(() => {
    isClosed = true;
    clearTimeout(timer);
    show();
  });
  show();
  void refresh();
}
