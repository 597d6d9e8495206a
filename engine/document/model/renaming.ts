import { type Affine, invert } from '../../base/math/affine';
import type { NameSet } from '../schema/fields';

/** Each old name's new one. */
export type Renames = ReadonlyMap<string, string>;

/**
 * Says that things have new names or places. A command only states this: `follow/` rewrites whatever refers to them, in
 * every file and in the undo lists.
 */
export type Renaming =
  | { kind: 'files'; paths: Renames }
  /** Objects and components of one scene file, by id and by address within it: `head`, `boss/head` or `head#face`. */
  | { kind: 'objects'; scene: string; ids: Renames; addresses: Renames }
  /** An object has another parent. `change` takes points from the old parent's space to the new one's. */
  | { kind: 'space'; scene: string; id: string; address: string; change: Affine }
  | { kind: 'names'; set: NameSet; names: Renames };

export const reversed = (renames: Renames): Renames => new Map(Array.from(renames, ([from, to]) => [to, from]));

/** What undoing them amounts to. */
export function invertRenamings(renamings: readonly Renaming[]): Renaming[] {
  return renamings.toReversed().flatMap((renaming): Renaming | [] => {
    if (renaming.kind === 'files') return { ...renaming, paths: reversed(renaming.paths) };
    if (renaming.kind === 'names') return { ...renaming, names: reversed(renaming.names) };
    if (renaming.kind === 'objects')
      return { ...renaming, ids: reversed(renaming.ids), addresses: reversed(renaming.addresses) };
    const change = invert(renaming.change);
    return change ? { ...renaming, change } : [];
  });
}

/** Gives an id or an address its new form, or undefined to leave it. It may end in `#component`. */
export type Rename = (path: string) => string | undefined;

/** What lies inside a renamed thing follows it, so `boss/head#face` follows `boss`. The longest match wins. */
export function renameBy(renames: Renames): Rename {
  return (path) => {
    for (
      let end = path.length;
      end > 0;
      end = Math.max(path.lastIndexOf('/', end - 1), path.lastIndexOf('#', end - 1))
    ) {
      const renamed = renames.get(path.slice(0, end));
      if (renamed !== undefined) return renamed + path.slice(end);
    }
    return undefined;
  };
}
