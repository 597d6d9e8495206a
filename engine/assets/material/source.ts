import { folderOf, hasSuffix, relativePath } from '../../base/paths';
import { flattenBlocks, fromDefold, isDefoldShader } from '../../compat/defold/shader-dialect';
import type { TextAnalysis } from '../../document/schema/schema';
import { type Dialect, VERTEX_SUFFIXES } from './format';
import { fromOldGlsl } from './old-glsl';

const INCLUDE = /^\s*#\s*include\s+"([^"]+)"/;
const VERSION = /^\s*#\s*version\b/;

const linesOf = (text: string): string[] => text.split(/\r\n|\r|\n/);

/** The file that a line includes. Its path starts at the project's root or beside the including file. */
function includedBy(line: string, from: string): string | undefined {
  const name = INCLUDE.exec(line)?.[1].normalize();
  if (name === undefined || name.startsWith('/')) return name;
  let path = folderOf(from);
  for (const part of name.split('/')) {
    if (part === '..') path = folderOf(path.slice(0, -1)) || '/';
    else if (part !== '.') path += `${part}/`;
  }
  return path.slice(0, -1);
}

export function analyzeShader(text: string, path: string): TextAnalysis {
  const needs = linesOf(text).flatMap((line, i) => {
    const included = includedBy(line, path);
    const written = INCLUDE.exec(line)?.[1] ?? '';
    const spell = (importer: string, target: string): string =>
      written.startsWith('/') ? target : relativePath(importer, target).replace(/^\.\//, '');
    return included === undefined ? [] : { paths: [included], line: i + 1, written, spell };
  });
  return { needs };
}

export interface ShaderSource {
  source: string;
  /** By the source numbers in its `#line` directives. */
  files: string[];
}

/** A shader with each included file in it once, and with directives that keep the compiler's line numbers true. */
export function assembleShader(
  path: string,
  read: (path: string) => string | undefined,
  dialect: Dialect,
): ShaderSource {
  const files: string[] = [];
  const expand = (file: string): string => {
    const number = files.push(file) - 1;
    const lines = linesOf(read(file) ?? '').map((line, i) => {
      const included = includedBy(line, file);
      if (included === undefined) return VERSION.test(line) ? '' : line;
      return files.includes(included) ? '' : `${expand(included)}\n#line ${i + 2} ${number}`;
    });
    return `#line 1 ${number}\n${lines.join('\n')}`;
  };
  const code = flattenBlocks(expand(path));
  const stage = hasSuffix(path, VERTEX_SUFFIXES) ? 'vertex' : 'fragment';
  const isDefold = dialect === 'defold' || (dialect === 'detect' && isDefoldShader(read(path) ?? ''));
  const translated = isDefold ? fromDefold(code, stage) : dialect === 'standard' ? fromOldGlsl(code, stage) : code;
  return { source: `precision highp float;\n${translated}`, files };
}
