import { folderOf, relativePath } from '../../base/paths';
import { TYPESCRIPT_SUFFIX } from './schema';

/** The project paths that an import may mean, best first. None for a package, which a game cannot have. */
export function importCandidates(importer: string, specifier: string): string[] {
  if (!/^\.{0,2}\//.test(specifier)) return [];
  const parts: string[] = [];
  for (const part of (specifier.startsWith('/') ? specifier : folderOf(importer) + specifier).split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  const stem = `/${parts.join('/')}`.replace(/\.[jt]s$/, '');
  return [stem + TYPESCRIPT_SUFFIX, `${stem}/index${TYPESCRIPT_SUFFIX}`];
}

/** An import of `target` in the style of `written`: from the root or relative, and with the same ending or none. */
export function spellImport(written: string, importer: string, target: string): string {
  const path = written.startsWith('/') ? target : relativePath(importer, target);
  const ending = /\.[jt]s$/.exec(written)?.[0] ?? '';
  const stem = path.slice(0, -TYPESCRIPT_SUFFIX.length);
  return ending || /(^|\/)index$/.test(written) || /^(\.\.?)?\/index$/.test(stem)
    ? stem + ending
    : stem.replace(/\/index$/, '');
}
