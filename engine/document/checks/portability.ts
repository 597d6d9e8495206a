import { pathFault } from '../../base/paths';
import type { Problem } from '../../base/problem';

/** Warns of names that work on this disk, and that would keep the project from being copied to another system. */
export function unportablePaths(paths: Iterable<string>): Problem[] {
  const spellings = new Map<string, string>();
  const problems: Problem[] = [];
  for (const file of [...paths].sort()) {
    let message = pathFault(file);
    // Each folder above it, and then the file itself.
    for (const { index } of file.matchAll(/(?<=.)\/|$/gs)) {
      const part = file.slice(0, index);
      const twin = spellings.get(part.toLowerCase()) ?? part;
      spellings.set(part.toLowerCase(), twin);
      if (twin !== part)
        message ??= `${part} and ${twin} differ only in case, so Windows and macOS take them for one. Rename one of them.`;
    }
    if (message) problems.push({ severity: 'warning', file, message });
  }
  return problems;
}
