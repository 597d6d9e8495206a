import { LIBRARY_NAME } from '@diorama/engine/scripting/typescript/schema';

export interface LibraryExport {
  name: string;
  kind: 'const' | 'function' | 'type';
  doc: string;
}

export interface Insertion {
  offset: number;
  text: string;
}

const DECLARATION = /^(?: {2}\/\*\* (.*) \*\/\n)? {2}export (const|function|interface|type) (\w+)/gm;
const LIBRARY_IMPORT = new RegExp(`^([ \\t]*import\\s*\\{)([^}]*)\\}\\s*from\\s*['"]${LIBRARY_NAME}['"]`, 'm');

/** What the engine's declarations export. A name that is both a value and a type counts as the value. */
export function libraryExports(typings: string): LibraryExport[] {
  const found = new Map<string, LibraryExport>();
  for (const [, doc = '', keyword, name] of typings.matchAll(DECLARATION)) {
    const kind = keyword === 'const' || keyword === 'function' ? keyword : 'type';
    if (kind !== 'type' || !found.has(name)) found.set(name, { name, kind, doc });
  }
  return [...found.values()];
}

/** The names that a file imports or declares by keyword, in any scope. */
export function takenNames(code: string): Set<string> {
  const imported = Array.from(code.matchAll(/\bimport\s([^'"]*)['"]/g), ([, clause]) => clause.match(/\w+/g) ?? []);
  const declared = Array.from(
    code.matchAll(/\b(?:const|let|var|function|class|interface|type|enum)\s+(\w+)/g),
    ([, name]) => name,
  );
  return new Set([...imported.flat(), ...declared]);
}

/** Adds a name to the file's import of the engine, or else begins the file with one. */
export function importInsertion(code: string, { name, kind }: LibraryExport): Insertion {
  const specifier = kind === 'type' ? `type ${name}` : name;
  const match = LIBRARY_IMPORT.exec(code);
  if (!match) return { offset: 0, text: `import { ${specifier} } from '${LIBRARY_NAME}';\n` };
  const [, opening, names] = match;
  const start = match.index + opening.length;
  if (names.trim() === '') return { offset: start, text: ` ${specifier}${names ? '' : ' '}` };
  // The end of the list may lie inside a comment.
  if (names.includes('/')) return { offset: start, text: ` ${specifier},` };
  const listed = names.trimEnd();
  return { offset: start + listed.length, text: listed.endsWith(',') ? ` ${specifier},` : `, ${specifier}` };
}
