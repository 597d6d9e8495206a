import { type JsonObject, jsonEqual } from '../../base/json';
import { MultiMap } from '../../base/multi-map';
import { rooted } from '../../base/paths';
import { mapRecordTargets, renamingTargets } from '../follow/object-fields';
import { componentAddress } from '../model/ids';
import { mapDataReferences, mapRecordReferences, possiblePathsIn } from '../model/references';
import { type Renames, renameBy } from '../model/renaming';
import type { ObjectRecord, Scene } from '../model/scene';
import type { ProjectReader } from '../model/transaction';

/** From old ids to today's, of one object and its components. */
function renamesBetween(was: ObjectRecord, is: ObjectRecord | undefined): [string, string][] {
  if (!is) return [];
  const renames: [string, string][] = is.id === was.id ? [] : [[was.id, is.id]];
  for (const { key, id } of was.components) {
    const to = is.components.find((each) => each.key === key)?.id ?? id;
    if (to !== id) renames.push([componentAddress(was.id, id), componentAddress(is.id, to)]);
  }
  return renames;
}

/** What the objects and files that an old version of a scene names are called today. */
export class FormerNames {
  private readonly project: ProjectReader;
  private readonly old: Scene;
  /** By key, for the objects that have any. */
  private readonly renamed = new Map<string, [string, string][]>();
  private renames: Renames = new Map();
  /** Today's path of each file that it named and that has gone. */
  private moves = new Map<string, string>();
  /** By a path that the old scene may name: the records that do. */
  private readonly namers = new MultiMap<string, ObjectRecord>();

  constructor(project: ProjectReader, old: Scene) {
    this.project = project;
    this.old = old;
    for (const record of old.descendants()) for (const path of possiblePathsIn(record)) this.namers.add(path, record);
  }

  /** Catches up with the objects that have these keys, and with files. Returns whether any name is another now. */
  update(path: string, now: Scene, keys: Iterable<string>): boolean {
    let isChanged = false;
    for (const key of keys) {
      const was = this.old.get(key);
      const renames = was ? renamesBetween(was, now.get(key)) : [];
      if (jsonEqual(renames, this.renamed.get(key) ?? [])) continue;
      isChanged = true;
      if (renames.length > 0) this.renamed.set(key, renames);
      else this.renamed.delete(key);
    }
    if (isChanged) this.renames = new Map([...this.renamed.values()].flat());
    return this.noteMoves(path, now) || isChanged;
  }

  /** The renames of every object but the one with this key. */
  renamesWithout(key: string): Renames {
    return new Map([...this.renamed].flatMap(([each, renames]) => (each === key ? [] : renames)));
  }

  pathOf(file: string): string {
    return this.moves.get(file) ?? file;
  }

  /** An old record, as it would be if its references had followed each rename and move. */
  inRecord(path: string, written: ObjectRecord, renames = this.renames): ObjectRecord {
    const { project, moves } = this;
    const record =
      moves.size === 0
        ? written
        : mapRecordReferences(
            project,
            path,
            written,
            ({ kind, target }) => (kind === 'asset' && moves.get(rooted(target))) || target,
          );
    return renames.size === 0 ? record : mapRecordTargets(project, path, record, renamingTargets(renameBy(renames)));
  }

  /** Updates the references in `written`, the old values of a data file whose current values are `now`. */
  inData(path: string, written: JsonObject, now: JsonObject): JsonObject {
    const { project } = this;
    const named = new Map<string, string>();
    mapDataReferences(project, path, now, ({ kind, target, field }) => {
      if (kind === 'asset' && project.files.has(rooted(target))) named.set(field, target);
      return target;
    });
    return mapDataReferences(project, path, written, ({ kind, target, field }) =>
      kind === 'asset' && !project.files.has(rooted(target)) ? (named.get(field) ?? target) : target,
    );
  }

  /** By component and field. */
  private filesNamedIn(path: string, record: ObjectRecord): Map<string, string> {
    const named = new Map<string, string>();
    mapRecordReferences(this.project, path, record, ({ kind, target, field }, { component }) => {
      if (kind === 'asset')
        named.set(`${record.components.find(({ id }) => id === component)?.key ?? component} ${field}`, rooted(target));
      return target;
    });
    return named;
  }

  /** No version says where a file went. It is taken to be the one that stands in its place in a field that named it. */
  private noteMoves(path: string, now: Scene): boolean {
    const { files } = this.project;
    const moves = new Map([...this.moves].filter(([from, to]) => !files.has(from) && files.has(to)));
    for (const from of this.namers.keys()) {
      const was =
        files.has(from) || moves.has(from) || !from.includes('.')
          ? undefined
          : [...this.namers.get(from)].find(({ key }) => now.get(key));
      const is = was && now.get(was.key);
      if (!was || !is) continue;
      const place = [...this.filesNamedIn(path, was)].find(([, target]) => target === from)?.[0];
      const to = this.filesNamedIn(path, is).get(place ?? '');
      if (to !== undefined && files.has(to)) moves.set(from, to);
    }
    const isChanged = !jsonEqual([...moves], [...this.moves]);
    this.moves = moves;
    return isChanged;
  }
}
