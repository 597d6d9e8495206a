// Tiled's custom classes. A map stores only the members that were changed, and their defaults are in the project's file.

import { isJsonObject, type Json, type JsonObject, own } from '../../base/json';
import { folderOf, hasSuffix } from '../../base/paths';
import { Entry } from '../entry';
import type { ImportJob } from '../job';
import { asFolder, IMPORT_LIMITS, resolveSource } from '../source';

const PROJECT_SUFFIX = '.tiled-project';
/** How many folders above a map its project is looked for in. */
const MOST_FOLDERS = 4;
/** Values that the defaults of one class may come to, with those of the classes in it. */
const MOST_VALUES = 10_000;

/** By the name of each class, its members. */
const classes = new WeakMap<ImportJob, Map<string, Entry[]>>();

/** The nearest that has the file in one of its folders, or that lists none. */
async function projectOf(job: ImportJob, path: string): Promise<Entry | undefined> {
  let folder = folderOf(path);
  for (let left = MOST_FOLDERS; left >= 0 && folder !== ''; left--, folder = folderOf(folder.slice(0, -1))) {
    const names = (await job.source.namesIn?.(folder).catch(() => [])) ?? [];
    for (const name of names.filter((each) => hasSuffix(each, [PROJECT_SUFFIX])).sort()) {
      const project = new Entry(job, folder + name, await job.readJson(folder + name));
      const folders = project.list('folders').map((each) => asFolder(resolveSource(project.file, String(each))));
      if (folders.length === 0 || folders.some((each) => path.startsWith(each))) return project;
    }
  }
  return undefined;
}

/** Call it before any properties of the source at `path` are read. */
export async function readClasses(job: ImportJob, path: string): Promise<void> {
  const types = (await projectOf(job, path))?.entries('propertyTypes') ?? [];
  const found = types.filter((type) => type.text('type', '') === 'class');
  classes.set(job, new Map(found.map((type) => [type.text('name'), type.entries('members')])));
}

/** The members of a class: as `given` has them, and otherwise at their defaults. `plain` converts a default by its type. */
export function membersOf(
  job: ImportJob,
  name: string,
  given: JsonObject,
  plain: (type?: Json, value?: Json) => Json,
): JsonObject {
  let count = 0;
  /** `layers` are from the weakest to the strongest. */
  const fill = (className: string, layers: JsonObject[], depth: number): JsonObject => {
    const filled = (classes.get(job)?.get(className) ?? []).map((member): [string, Json] => {
      if (depth > IMPORT_LIMITS.depth || ++count > MOST_VALUES)
        member.fail(`The class "${name}" holds itself, or too many others.`);
      const key = member.text('name');
      const values = layers.map((layer) => own(layer, key)).filter((value) => value !== undefined);
      if (member.raw('type') !== 'class') return [key, values.at(-1) ?? plain(member.raw('type'), member.raw('value'))];
      return [
        key,
        fill(member.text('propertyType', ''), [member.raw('value'), ...values].filter(isJsonObject), depth + 1),
      ];
    });
    return { ...Object.assign({}, ...layers), ...Object.fromEntries(filled) };
  };
  return fill(name, [given], 0);
}
