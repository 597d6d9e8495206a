import { MultiMap } from '../../base/multi-map';
import { rooted } from '../../base/paths';
import type { Change } from './patch';
import { filesNamedBy, findUsages, type Place, possiblePathsIn, typesFrom } from './references';
import type { ProjectReader } from './transaction';

/** Finds what refers to a file without going through the project. It does no work until it is asked. */
export class UsageIndex {
  private readonly project: ProjectReader;
  /** By file, and then by the key of an object or '' for the whole file: the paths that it may name. */
  private readonly named = new Map<string, Map<string, string[]>>();
  /** By a path that may be named: the file and the key, with a line break between them. */
  private readonly namers = new MultiMap<string, string>();
  private readonly staleFiles: Set<string>;
  private readonly staleObjects = new MultiMap<string, string>();

  constructor(project: ProjectReader) {
    this.project = project;
    this.staleFiles = new Set(project.files.keys());
  }

  update({ files, objects }: Change): void {
    for (const path of files) this.staleFiles.add(path);
    for (const [path, keys] of objects)
      if (!this.staleFiles.has(path)) for (const key of keys) this.staleObjects.add(path, key);
  }

  /** The same places as `findUsages`, by file. */
  usagesOf(targets: ReadonlySet<string>): Place[] {
    this.catchUp();
    const keysByFile = new MultiMap<string, string>();
    for (const target of [...targets, ...typesFrom(this.project, targets).map((name) => rooted(name))]) {
      for (const namer of this.namers.get(target)) {
        const split = namer.indexOf('\n');
        keysByFile.add(namer.slice(0, split), namer.slice(split + 1));
      }
    }
    const among = new Map([...keysByFile.keys()].sort().map((path) => [path, keysByFile.get(path)]));
    return findUsages(this.project, targets, among);
  }

  private catchUp(): void {
    for (const path of this.staleFiles) {
      const file = this.project.files.get(path);
      for (const key of this.named.get(path)?.keys() ?? []) this.note(path, key, []);
      this.named.delete(path);
      if (file?.kind === 'scene')
        for (const record of file.scene.descendants()) this.note(path, record.key, possiblePathsIn(record));
      else if (file && file.kind !== 'asset') this.note(path, '', filesNamedBy(this.project, path));
    }
    this.staleFiles.clear();
    for (const path of [...this.staleObjects.keys()]) {
      const file = this.project.files.get(path);
      for (const key of file?.kind === 'scene' ? this.staleObjects.get(path) : []) {
        const record = file?.kind === 'scene' ? file.scene.get(key) : undefined;
        this.note(path, key, record ? possiblePathsIn(record) : []);
      }
      this.staleObjects.clear(path);
    }
  }

  private note(path: string, key: string, targets: string[]): void {
    const byKey = this.named.get(path) ?? new Map<string, string[]>();
    const namer = `${path}\n${key}`;
    for (const old of byKey.get(key) ?? []) this.namers.delete(old, namer);
    for (const target of targets) this.namers.add(target, namer);
    if (targets.length === 0) byKey.delete(key);
    else this.named.set(path, byKey.set(key, targets));
  }
}
