import { folderOf, relativePath } from '../../base/paths';
import { isModulePath, TYPESCRIPT_SUFFIX } from './schema';

/** What a module's imports mean, as the build found it. One that imports only the project's TypeScript has none. */
export interface Links {
  /** By specifier. False is an empty module, which a package's `browser` field can ask for. */
  targets: Record<string, string | false>;
  isCommonJs?: boolean;
}

/** Whether an import names a file by its path, not a package. */
export const isPathSpecifier = (specifier: string): boolean => /^(\.{0,2}\/|\.{1,2}$)/.test(specifier);

/** The path that a relative or rooted specifier spells, with no ending added. */
export function joinPath(importer: string, specifier: string): string {
  const parts: string[] = [];
  for (const part of (specifier.startsWith('/') ? specifier : folderOf(importer) + specifier).split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return `/${parts.join('/')}`;
}

/** The project paths that an import may mean, best first. None for a package. As in TypeScript, `a.js` first means `a.ts`. */
export function importCandidates(importer: string, specifier: string): string[] {
  if (!isPathSpecifier(specifier)) return [];
  const path = joinPath(importer, specifier);
  const stem = path.replace(/\.[jt]s$|\/$/, '');
  const typeScript = [stem + TYPESCRIPT_SUFFIX, `${stem}/index${TYPESCRIPT_SUFFIX}`];
  if (path.endsWith(TYPESCRIPT_SUFFIX)) return typeScript;
  return isModulePath(path) ? [...typeScript, path] : [...typeScript, `${stem}.js`, `${stem}/index.js`, `${stem}.json`];
}

/** An import of `target` in the style of `written`: from the root or relative, and with the same ending or none. */
export function spellImport(written: string, importer: string, target: string): string | undefined {
  if (!isModulePath(target)) return undefined;
  const path = written.startsWith('/') ? target : relativePath(importer, target);
  const ending = /\.[jt]s$/.exec(written)?.[0] ?? '';
  const canOmitEnding = target.endsWith(TYPESCRIPT_SUFFIX) || (target.endsWith('.js') && !isModulePath(written));
  if (!canOmitEnding) return path;
  const stem = path.slice(0, path.lastIndexOf('.'));
  return ending || /(^|\/)index$/.test(written) || /^(\.\.?)?\/index$/.test(stem)
    ? stem + ending
    : stem.replace(/\/index$/, '');
}
