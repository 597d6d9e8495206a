import { isJsonObject, type Json } from '../../base/json';
import { fileNameOf, hasSuffix, IMAGE_SUFFIXES, rooted } from '../../base/paths';

// What a host must read from the disk before it applies a list of commands that it did not write itself.

/** What the commands may delete, replace or copy. A file that is only moved is never read. */
export function assetsToHold(commands: readonly Json[]): string[] {
  const named = commands.filter(isJsonObject).flatMap(({ op, file, to }) => {
    if (typeof file !== 'string') return [];
    return { file: rooted(file), to: op === 'moveFile' && typeof to === 'string' ? rooted(to) : undefined };
  });
  // From the last command back, since a file may be used under a name that an earlier command gives it.
  const used = new Set<string>();
  for (const { file, to } of named.toReversed()) {
    if (to === undefined) used.add(file);
    else
      for (const path of [...used]) {
        if (path === to || (path.endsWith('/') && to.startsWith(path))) used.add(file);
        else if (to.endsWith('/') && path.startsWith(to)) used.add(file + path.slice(to.length));
      }
  }
  return [...used];
}

/** The commands may cut up pictures that no file names yet. */
export function picturesToMeasure(commands: readonly Json[], paths: Iterable<string>): string[] {
  const text = JSON.stringify(commands);
  return [...paths].filter((path) => hasSuffix(path, IMAGE_SUFFIXES) && text.includes(fileNameOf(path)));
}
