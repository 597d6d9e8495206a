import type { Token } from '@diorama/engine/scripting/lua/tokens';
import { keyOf, type LuaOutline, type NamePath } from './lua-outline';

/** The project's Lua files. */
export interface LuaFiles {
  outline(path: string): LuaOutline | undefined;
  /** The files that have this word in their text. */
  mentioning(word: string): string[];
}

export interface Definition {
  file: string;
  /** Absent for a module as a whole. */
  token?: Token;
}

/** Aliases can form a ring, in which a path may grow at each turn, as with `node = node.next`. */
const MAX_KEYS = 16;

function resolve(files: LuaFiles, file: string, path: NamePath, seen = new Set<string>()): Definition[] {
  const [root, ...keys] = path;
  if (root.startsWith('@')) {
    const module = `/${root.slice(1).replaceAll('.', '/').replace(/^\//, '')}.lua`;
    if (keys.length > 0) return resolve(files, module, ['return', ...keys], seen);
    return files.outline(module) ? [{ file: module }] : [];
  }
  const here = resolveIn(files, file, path, seen);
  const isGlobal = !root.startsWith('#') && root !== 'return';
  if (here.length > 0 || !isGlobal) return here;
  return files.mentioning(root).flatMap((other) => (other === file ? [] : resolveIn(files, other, path, seen)));
}

function resolveIn(files: LuaFiles, file: string, path: NamePath, seen: Set<string>): Definition[] {
  const outline = files.outline(file);
  const visit = `${file} ${keyOf(path)}`;
  if (!outline || path.length > MAX_KEYS || seen.has(visit)) return [];
  seen.add(visit);
  const through = (length: number): Definition[] => {
    const alias = outline.aliases.get(keyOf(path.slice(0, length)));
    return alias ? resolve(files, file, [...alias, ...path.slice(length)], seen) : [];
  };
  const [first] = outline.definitions.get(keyOf(path)) ?? [];
  if (first) {
    // What a module exports under a name, as in `return { move = move }`, is the function itself.
    const exported = path[0] === 'return' ? through(path.length) : [];
    return exported.length > 0 ? exported : [{ file, token: first }];
  }
  for (let length = path.length - 1; length > 0; length--) {
    const found = through(length);
    if (found.length > 0) return found;
  }
  return [];
}

/** Where the name at an offset of a file is defined. A global that this file does not set may have several places. */
export function findDefinitions(
  files: LuaFiles,
  file: string,
  offset: number,
): { origin?: Token; found: Definition[] } {
  const outline = files.outline(file);
  const use = outline?.uses.find(({ token }) => token.start <= offset && offset <= token.end);
  if (!outline || !use) return { found: [] };
  const found = resolve(files, file, use.path);
  // A local that only names something of a module, as in `local move = require("hero").move`, leads on to that.
  const alias = outline.aliases.get(keyOf(use.path));
  const beyond = alias ? resolve(files, file, alias).filter((each) => each.file !== file) : [];
  return { origin: use.token, found: beyond.length > 0 ? beyond : found };
}
