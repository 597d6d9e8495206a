// What an instance of a prefab holds. For a variant that is its base's objects, with its own changes written into them.
import type { JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { hasSuffix, PREFAB_SUFFIX, rooted } from '../../base/paths';
import { foldOverrides, overridesByKey } from './fold-overrides';
import { splitFirst } from './ids';
import type { ObjectRecord, Overrides, Scene } from './scene';
import type { ProjectReader } from './transaction';

/**
 * The key and the id of the instance by which a variant follows its base. It is a level in the variant's own addresses,
 * but none in ids, nor in the addresses of the variant's instances, and no game has it.
 */
export const BASE = '(base)';

export const prefabIn = ({ prefab }: JsonObject): string | undefined =>
  typeof prefab === 'string' && prefab !== '' ? rooted(prefab) : undefined;

export const isBase = ({ key, parent, values }: ObjectRecord): boolean =>
  key === BASE && parent === null && values.prefab !== undefined;

export function baseIn(scene: Scene): ObjectRecord | undefined {
  const record = scene.get(BASE);
  return record && isBase(record) ? record : undefined;
}

/** The object that each instance of the prefab is. A variant has none of its own. */
export function rootIn(scene: Scene): ObjectRecord | undefined {
  const first = scene.get(scene.childrenOf(null)[0]);
  return first?.values.isRoot === true && first.values.prefab === undefined ? first : undefined;
}

function sceneIn({ files }: ProjectReader, path: string | undefined): Scene | undefined {
  const file = files.get(path ?? '');
  return file?.kind === 'scene' ? file.scene : undefined;
}

/** The prefab that a variant follows, then the one that this follows, and so on. A loop ends with the one that repeats. */
export function basesOf(project: ProjectReader, path: string): string[] {
  const chain = [path];
  for (let at = path; chain.indexOf(at) === chain.length - 1; chain.push(at)) {
    const scene = sceneIn(project, at);
    const next = scene && prefabIn(baseIn(scene)?.values ?? {});
    if (next === undefined) break;
    at = next;
  }
  return chain.slice(1);
}

export interface PrefabContents {
  /** Parents before children. */
  records: readonly ObjectRecord[];
  /** The first of `records`, if an instance is that object. */
  root?: ObjectRecord;
  /** As `basesOf` gives them. */
  bases: readonly string[];
  /** Why it cannot be expanded. */
  fault?: string;
}

/** By a variant's base, and then by key: the last record that its overrides were written into, and the result. */
const lastFolds = new WeakMap<ObjectRecord, Map<string, [from: ObjectRecord, to: ObjectRecord]>>();

/** What an edit beneath has left alone stays the same object, which is how thousands of instances tell that it has. */
function foldAgain(base: ObjectRecord, record: ObjectRecord, overrides: Overrides | undefined): ObjectRecord {
  if (!overrides) return record;
  const folds = lastFolds.get(base) ?? new Map<string, [ObjectRecord, ObjectRecord]>();
  const [from, to] = folds.get(record.key) ?? [];
  if (to && from === record) return to;
  const keepsParts =
    from?.components === record.components &&
    from.overrides === record.overrides &&
    from.values.prefab === record.values.prefab;
  const folded = foldOverrides(record, overrides);
  const result = to && keepsParts ? { ...folded, components: to.components, overrides: to.overrides } : folded;
  lastFolds.set(base, folds.set(record.key, [record, result]));
  return result;
}

function derive(beneath: readonly ObjectRecord[], variant: Scene, base: ObjectRecord): ObjectRecord[] {
  const overrides = overridesByKey(base.overrides);
  const keys = new Set(beneath.map(({ key }) => key));
  const added = [...variant.descendants()].flatMap((record) => {
    if (record.parent !== BASE) return record === base ? [] : record;
    const [key, under] = splitFirst(record.under ?? '');
    return keys.has(key) ? { ...record, parent: key, under } : { ...record, parent: null, under: undefined };
  });
  return [...beneath.map((record) => foldAgain(base, record, overrides.get(record.key))), ...added];
}

/** Undefined when there is no such prefab. */
export function prefabContents(project: ProjectReader, path: string): PrefabContents | undefined {
  if (!sceneIn(project, path)) return undefined;
  const bases = basesOf(project, path);
  const chain = [path, ...bases];
  const faulty = (fault: string): PrefabContents => ({ records: [], bases, fault });
  if (new Set(chain).size < chain.length)
    return faulty(`Variants follow each other: ${chain.join(' > ')}. Give one of them another base.`);
  if (chain.length > LIMITS.prefabDepth)
    return faulty(`Variants follow each other more than ${LIMITS.prefabDepth} deep.`);
  let records: ObjectRecord[] = [];
  let rootKey: string | undefined;
  for (const each of chain.toReversed()) {
    const scene = sceneIn(project, each);
    const base = scene && baseIn(scene);
    if (!scene) continue;
    if (!base) [records, rootKey] = [[...scene.descendants()], rootIn(scene)?.key];
    const twin = base && records.find(({ id, key }) => scene.byId(id) ?? scene.get(key));
    if (twin) return faulty(twinMessage(each, twin.id));
    if (base) records = derive(records, scene, base);
  }
  return { records, bases, root: rootKey === undefined ? undefined : records[0] };
}

const twinMessage = (variant: string, id: string): string =>
  `The variant ${variant} and the prefab that it follows both have an object "${id}". Cut the variant's, and paste it back.`;

/** The same as `prefabContents(...).root`, without going through a prefab that is no variant. */
export function rootOf(project: ProjectReader, path: string): ObjectRecord | undefined {
  const scene = hasSuffix(path, [PREFAB_SUFFIX]) ? sceneIn(project, path) : undefined;
  return scene && (baseIn(scene) ? prefabContents(project, path)?.root : rootIn(scene));
}

/** A prefab shares its ids and keys with the prefabs that it follows and the variants that follow it. */
export function relativesOf(project: ProjectReader, path: string): Map<string, Scene> {
  if (!hasSuffix(path, [PREFAB_SUFFIX])) return new Map();
  const variants = [...project.files].flatMap(([each, file]) =>
    file.kind === 'scene' && baseIn(file.scene) && basesOf(project, each).includes(path) ? each : [],
  );
  return new Map(
    [...basesOf(project, path), ...variants].flatMap((each) => {
      const scene = sceneIn(project, each);
      return scene && each !== path ? [[each, scene]] : [];
    }),
  );
}

/** Tells whether a new object of the file may not have a name, as its id or its key. */
export function takenNames(project: ProjectReader, path: string, scene: Scene): (name: string) => boolean {
  const scenes = [scene, ...relativesOf(project, path).values()];
  return (name) => name === BASE || scenes.some((each) => each.byId(name) ?? each.get(name));
}

/** The record of the file that an id starts from: the object itself, its instance, or a variant's base. */
export const holderOf = (scene: Scene, id: string): ObjectRecord | undefined =>
  scene.byId(splitFirst(id)[0]) ?? baseIn(scene);
