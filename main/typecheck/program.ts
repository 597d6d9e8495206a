import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeLeniently } from '@diorama/engine/base/text';
import { TS_CONFIG } from '@diorama/engine/scripting/typescript/typings/typings';
import { libFileMap } from 'monaco-editor/languages/features/typescript/lib/lib.js';
import { type Program, typescript } from 'monaco-editor/languages/features/typescript/lib/typescriptServices.js';
import { pathWithin } from '../files/locations';

/** No project has a file here, since its name starts with a dot. */
const LIBRARY_FOLDER = '/.typescript';

export interface ProjectProgram {
  program: Program;
  /** By project path, what it read from the disk. A file that it only looked for, such as a package's code, is empty. */
  read: Map<string, string>;
}

/**
 * Parses `sources`, which are by project path, and all that they import from the project in `dir` and its `node_modules`.
 * Nothing is run, and nothing outside the project is read, even through a link.
 */
export function createProgram(dir: string, sources: ReadonlyMap<string, string>, noLib = false): ProjectProgram {
  const read = new Map<string, string>();
  const locate = (path: string): string | undefined => {
    try {
      const real = realpathSync(join(dir, path));
      return pathWithin(dir, real) !== undefined && statSync(real).isFile() ? real : undefined;
    } catch {
      return undefined;
    }
  };
  const readFile = (path: string): string | undefined => {
    if (path.startsWith(`${LIBRARY_FOLDER}/`)) return libFileMap[path.slice(LIBRARY_FOLDER.length + 1)];
    const location = sources.has(path) ? undefined : locate(path);
    if (location) read.set(path, decodeLeniently(readFileSync(location)));
    return sources.get(path) ?? read.get(path);
  };
  const host = {
    readFile,
    fileExists(path: string): boolean {
      if (!sources.has(path) && !read.has(path) && locate(path)) read.set(path, '');
      return sources.has(path) || read.has(path);
    },
    getSourceFile(path: string, options: unknown): unknown {
      const text = readFile(path);
      return text === undefined ? undefined : typescript.createSourceFile(path, text, options);
    },
    getDefaultLibLocation: () => LIBRARY_FOLDER,
    getDefaultLibFileName: () => `${LIBRARY_FOLDER}/lib.es2022.d.ts`,
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (path: string) => path,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
  };
  const { options } = typescript.convertCompilerOptionsFromJson(TS_CONFIG.compilerOptions, '/');
  const program = typescript.createProgram(
    [...sources.keys()],
    { ...options, ...(noLib && { noLib, lib: undefined }) },
    host,
  );
  return { program, read };
}

export const messageText = (text: unknown): string => typescript.flattenDiagnosticMessageText(text, '\n');
