// Gives renamed frames, animations and layers one name on all three sides, so that a rename is no conflict, and what
// one side has added still finds what the other has renamed.
import { isJsonArray, isJsonObject, type JsonObject } from '../../base/json';
import type { Command } from '../../document/commands/command';
import { followNames } from '../../document/follow/names';
import { formatFile } from '../../document/io/project-file';
import type { Renames } from '../../document/model/renaming';
import type { ProjectReader } from '../../document/model/transaction';
import { loners } from './match';
import { dataIn, putData, rewrite, type Side, type Sides, withSide } from './sides';

/** A list of named records in a data file. */
interface NamedList {
  path: string;
  list: string;
  /** The property that has an item's name. */
  by: string;
}

function itemsIn(side: Side, { path, list }: NamedList): JsonObject[] {
  const items = dataIn(side, path)?.[list];
  return isJsonArray(items) && items.every(isJsonObject) ? [...items] : [];
}

/** An item was renamed if it has gone and its like has come. With `byPlace`, also if a new one stands where it stood. */
function renamesIn(base: Side, side: Side, where: NamedList, byPlace: boolean): Map<string, string> {
  const nameOf = (item: JsonObject): string => String(item[where.by] ?? '');
  const [before, after] = [itemsIn(base, where), itemsIn(side, where)];
  const [oldNames, names] = [before, after].map((items) => new Set(items.map(nameOf)));
  const gone = new Set(before.filter((item) => nameOf(item) && !names.has(nameOf(item))));
  const added = new Set(after.filter((item) => nameOf(item) && !oldNames.has(nameOf(item))));
  const renames = new Map<string, string>();
  const pair = (old: JsonObject | undefined, item: JsonObject): void => {
    if (!old || !gone.has(old) || !added.delete(item)) return;
    gone.delete(old);
    renames.set(nameOf(old), nameOf(item));
  };
  const restOf = (item: JsonObject): string => JSON.stringify({ ...item, [where.by]: undefined });
  const alike = loners(gone, restOf);
  for (const [rest, item] of loners(added, restOf)) pair(alike.get(rest), item);
  if (byPlace) for (const [i, item] of after.entries()) pair(before[i], item);
  return renames;
}

/** Those that `other` has left alone. When both have renamed a thing, the merge makes that a conflict. */
function undisputed(renames: Renames, other: Side, where: NamedList): Renames {
  const names = new Set(itemsIn(other, where).map((item) => item[where.by]));
  return new Map([...renames].filter(([from, to]) => names.has(from) && !names.has(to)));
}

function rename(project: ProjectReader, side: Side, where: NamedList, renames: Renames): void {
  if (renames.size === 0) return;
  const { registry } = project;
  const { path, list, by } = where;
  const items = itemsIn(side, where).map((item) => {
    const name = renames.get(String(item[by]));
    return name === undefined ? item : { ...item, [by]: name };
  });
  putData(registry, side, path, { ...dataIn(side, path), [list]: items });
  for (const set of registry.fileType(path)?.names ?? [])
    rewrite(
      registry,
      side,
      followNames(withSide(project, side), set, renames, () => {}),
    );
}

/** Returns the commands that carry the source's renames into the rest of the project. */
export function alignNames(project: ProjectReader, { base, ours, theirs }: Sides): Command[] {
  const commands: Command[] = [];
  for (const path of base.keys()) {
    const { names, fields = {} } = project.registry.fileType(path) ?? {};
    if (!names || !dataIn(ours, path) || !dataIn(theirs, path)) continue;
    let isRenamedBySource = false;
    for (const [list, field] of Object.entries(fields)) {
      const item = field.kind === 'list' && field.item.kind === 'record' ? field.item.fields : {};
      const by = ['id', 'name'].find((name) => name in item);
      if (!by) continue;
      const where = { path, list, by };
      const byUser = undisputed(renamesIn(base, ours, where, true), theirs, where);
      for (const side of [base, theirs]) rename(project, side, where, byUser);
      // A packer may put any other picture in a place, so a place says nothing about the source's names.
      const bySource = undisputed(renamesIn(base, theirs, where, false), ours, where);
      for (const side of [base, ours]) rename(project, side, where, bySource);
      isRenamedBySource ||= bySource.size > 0;
    }
    const file = ours.get(path);
    if (isRenamedBySource && file) commands.push({ op: 'setText', file: path, text: formatFile(file) ?? '' });
  }
  return commands;
}
