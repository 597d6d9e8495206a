import { hasSuffix, SCENE_SUFFIX, SETTINGS_PATH } from '../../base/paths';
import { expandObject } from '../model/expansion';
import { BASE, basesOf, prefabIn } from '../model/prefab-contents';
import type { Rename } from '../model/renaming';
import type { ObjectRecord, Scene } from '../model/scene';
import type { ProjectReader } from '../model/transaction';
import { CORE_SETTINGS } from '../schema/settings';

export function sceneAt({ files }: ProjectReader, path: string): Scene | undefined {
  const file = files.get(path);
  return file?.kind === 'scene' ? file.scene : undefined;
}

export function mainSceneOf({ files }: ProjectReader): string {
  const settings = files.get(SETTINGS_PATH);
  return String((settings?.kind === 'data' && settings.values.mainScene) || CORE_SETTINGS.mainScene.default);
}

/** The paths of all scene files, each after the prefabs that it has instances of. */
export function scenesInDependencyOrder(project: ProjectReader): string[] {
  const [seen, order] = [new Set<string>(), [] as string[]];
  const visit = (path: string): void => {
    const scene = sceneAt(project, path);
    if (!scene || seen.has(path)) return;
    seen.add(path);
    for (const use of scene.uses()) visit(use);
    order.push(path);
  };
  for (const path of project.files.keys()) visit(path);
  return order;
}

/** Where the objects of one scene file appear in another. */
export interface Appearances {
  /** The ids, and the addresses, of the instances that hold them. In the file itself each is empty, as is the id in a variant. */
  ids: ReadonlySet<string>;
  addresses: ReadonlySet<string>;
}

const ITSELF: Appearances = { ids: new Set(['']), addresses: new Set(['']) };
/** An override of a nested instance's prefab can bring in any file. */
const SWAPPED_PREFAB = '=prefab';

/** Finds the instances of one prefab, at any depth, in other files. */
export class InstanceFinder {
  private readonly project: ProjectReader;
  private readonly prefab: string;
  /** What a record must use for there to be an instance in it. */
  private readonly holders: Set<string>;
  /** The prefab and its variants. */
  private readonly sources: Set<string>;
  private readonly live = new Map<string, Appearances>();

  constructor(project: ProjectReader, prefab: string) {
    this.project = project;
    this.prefab = prefab;
    this.holders = new Set(hasSuffix(prefab, [SCENE_SUFFIX]) ? [] : [prefab, SWAPPED_PREFAB]);
    for (const path of this.holders.size > 0 ? scenesInDependencyOrder(project) : [])
      if (this.instancesIn(path).length > 0) this.holders.add(path);
    this.sources = new Set([prefab, ...[...this.holders].filter((path) => basesOf(project, path).includes(prefab))]);
  }

  /** The records of a live scene that may have an instance in them. */
  instancesIn(path: string): ObjectRecord[] {
    return path === this.prefab || this.holders.size === 0
      ? []
      : (sceneAt(this.project, path)?.recordsUsing(this.holders) ?? []);
  }

  /** In the live scene, and among `more` records of it from an undo list. */
  appearancesIn(path: string, more: readonly ObjectRecord[] = []): Appearances {
    if (path === this.prefab) return ITSELF;
    const live = this.live.get(path) ?? this.search(path, this.instancesIn(path));
    this.live.set(path, live);
    const scene = sceneAt(this.project, path);
    const gone = more.filter((record) => record.values.prefab && scene?.get(record.key) !== record);
    return gone.length > 0 && this.holders.size > 0 ? this.search(path, gone, live) : live;
  }

  private search(path: string, records: readonly ObjectRecord[], known?: Appearances): Appearances {
    const [ids, addresses] = [new Set(known?.ids), new Set(known?.addresses)];
    for (const record of records) {
      for (const { id, address, values } of expandObject(this.project, path, record).objects) {
        if (!this.sources.has(prefabIn(values) ?? '')) continue;
        ids.add(address === BASE ? '' : id.slice(1));
        addresses.add(address);
      }
    }
    return { ids, addresses };
  }
}

/**
 * Makes a `Rename` of a prefab's own ids or addresses act inside each of these instances. `root` is the id or the key of
 * the object that an instance itself is, if any.
 */
export function within(instances: ReadonlySet<string>, rename: Rename, root?: string): Rename {
  if (instances.has('') && instances.size === 1) return rename;
  return (path) => {
    for (const { index } of path.matchAll(/[/#]/g)) {
      const holder = path.slice(0, index);
      const ownRoot = holder === BASE ? undefined : root;
      if (!instances.has(holder) || (path[index] === '#' && ownRoot === undefined)) continue;
      const renamed = rename(path[index] === '#' ? ownRoot + path.slice(index) : path.slice(index + 1));
      if (renamed === undefined) continue;
      const isOnRoot = ownRoot !== undefined && renamed.startsWith(`${ownRoot}#`);
      return isOnRoot ? holder + renamed.slice(ownRoot.length) : `${holder}/${renamed}`;
    }
    return instances.has('') ? rename(path) : undefined;
  };
}
