// Decides about files that only one of the source and the project still has.
import { filesNamedBy } from '../../document/model/references';
import type { ProjectReader } from '../../document/model/transaction';

/**
 * Of the files that the source no longer gives, those that must stay: each that is edited, the rest of the level that it
 * belongs to, and whatever a remaining file uses. `project` is as it will be, with all of `gone` still in it.
 */
export function filesToKeep(project: ProjectReader, gone: ReadonlySet<string>, edited: readonly string[]): Set<string> {
  const kept = new Set(edited);
  if (gone.size === 0) return kept;
  const uses = new Map(
    Array.from(project.files.keys(), (path) => [path, filesNamedBy(project, path).filter((used) => gone.has(used))]),
  );
  // A set's loop also visits what is added during it.
  for (const path of kept) for (const user of gone) if (uses.get(user)?.includes(path)) kept.add(user);
  for (const [path, used] of uses) if (!gone.has(path)) for (const each of used) kept.add(each);
  for (const path of kept) for (const each of uses.get(path) ?? []) kept.add(each);
  return kept;
}

/** Of the files that the user has deleted, those that the `changed` files have newly come to need. */
export function filesToRestore(
  before: ProjectReader,
  after: ProjectReader,
  changed: readonly string[],
  deleted: ReadonlySet<string>,
): Set<string> {
  const needed = new Set<string>();
  const visit = (path: string): void => {
    const known = new Set(filesNamedBy(before, path));
    for (const used of filesNamedBy(after, path)) if (deleted.has(used) && !known.has(used)) needed.add(used);
  };
  if (deleted.size > 0) changed.forEach(visit);
  for (const path of needed) visit(path);
  return needed;
}
