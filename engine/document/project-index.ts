import { Emitter, type Subscribable, type Unsubscribe } from '../base/emitter';
import { jsonEqual } from '../base/json';
import { LIMITS } from '../base/limits';
import { SETTINGS_PATH } from '../base/paths';
import type { Problem } from '../base/problem';
import { unportablePaths } from './checks/portability';
import { SceneProblems } from './checks/scene-problems';
import { checkFile } from './checks/validation';
import { ExpandedScene, type SceneChange } from './model/expanded-scene';
import { ObjectCounter } from './model/object-counter';
import { type Change, summarize } from './model/patch';
import type { Place } from './model/references';
import { settingsOf } from './model/settings';
import { linkOf } from './model/text-analysis';
import { UsageIndex } from './model/usage-index';
import type { Project } from './project';
import type { Settings } from './schema/settings';

const NO_SETTINGS: Problem = {
  severity: 'error',
  file: SETTINGS_PATH,
  message: 'diorama.json is missing, so this folder is not a project. Restore it, or make one with "diorama new".',
};

/** Prefab contents that take a noticeable time to expand. */
const MANY_OBJECTS = 5000;

/** What follows from a project's files, kept current as they change: expanded scenes, settings and problems. */
export class ProjectIndex {
  readonly project: Project;
  readonly dispose: Unsubscribe;
  private readonly scenes = new Map<string, { expanded: ExpandedScene; problems: SceneProblems }>();
  private readonly fileProblems = new Map<string, Problem[]>();
  private readonly emitter = new Emitter<Change>();
  private usages: UsageIndex | undefined;
  private counter: ObjectCounter | undefined;
  private documents: string[] | undefined;
  private allProblems: Problem[] | undefined;
  private pathProblems: Problem[] | undefined;
  /** That of `project.imports` which the problems were found with. */
  private importsVersion = 0;

  constructor(project: Project) {
    this.project = project;
    this.dispose = project.changes.subscribe((change) => this.update(change));
  }

  /** The project's changes, announced once the index has caught up with them. */
  get changes(): Subscribable<Change> {
    return this.emitter;
  }

  /** With every default filled in, features' settings too. An invalid value counts as its default. */
  get settings(): Settings {
    return settingsOf(this.project);
  }

  /** The same instance until the file is reloaded or removed. Undefined when it is not a readable scene or prefab. */
  scene(path: string): ExpandedScene | undefined {
    return this.entryOf(path)?.expanded;
  }

  problemsOfObject(path: string, key: string): readonly Problem[] {
    return this.entryOf(path)?.problems.ofObject(key) ?? [];
  }

  problemsOfFile(path: string): readonly Problem[] {
    if (!this.scenes.has(path) && this.waitsForSmallerHolder(path)) return [];
    const scene = this.entryOf(path);
    if (scene) return scene.problems.all();
    if (path === SETTINGS_PATH && !this.project.files.has(path)) return [NO_SETTINGS];
    const problems = this.fileProblems.get(path) ?? checkFile(this.project, path);
    this.fileProblems.set(path, problems);
    return problems;
  }

  /** A fault in an asset that several of them import is listed once. */
  problemsOfFiles(paths: readonly string[]): Problem[] {
    const inAssets = new Set<string>();
    const isNew = (problem: Problem): boolean => inAssets.size < inAssets.add(JSON.stringify(problem)).size;
    return paths.flatMap((path) =>
      this.problemsOfFile(path).filter(
        (problem) => problem.file === path || this.project.files.get(problem.file)?.kind !== 'asset' || isNew(problem),
      ),
    );
  }

  /** Reads all that imports reach beyond the documents. Problems with those are known only once a host has awaited this. */
  async readImports(): Promise<void> {
    const { project } = this;
    const { imports, files } = project;
    for (let version = -1; version !== imports.version; ) {
      version = imports.version;
      for (const [path, { kind }] of files) if (kind === 'text') linkOf(project, path);
      if (imports.hasWanted) await imports.readWanted(files);
    }
    if (this.importsVersion === imports.version) return;
    this.importsVersion = imports.version;
    const before = [...this.fileProblems];
    this.fileProblems.clear();
    // To whatever shows a file's problems, it is as if that file had changed.
    const differing = before.filter(([path, problems]) => !jsonEqual(problems, this.problemsOfFile(path)));
    if (differing.length > 0)
      this.update({ ...summarize([]), isPoseOnly: false, files: new Set(differing.map(([path]) => path)) });
  }

  /** By file. Most have no `line` yet: see `withLines`. */
  problems(): readonly Problem[] {
    const documents = (): string[] =>
      [...this.project.files].filter(([, file]) => file.kind !== 'asset').map(([path]) => path);
    this.documents ??= [...new Set([SETTINGS_PATH, ...documents().sort()])];
    this.pathProblems ??= unportablePaths(this.project.files.keys());
    this.allProblems ??= this.problemsOfFiles(this.documents).concat(this.pathProblems);
    return this.allProblems;
  }

  /** Every place that refers to one of the files, apart from places in those files themselves. */
  usagesOf(targets: ReadonlySet<string>): Place[] {
    this.usages ??= new UsageIndex(this.project);
    return this.usages.usagesOf(targets);
  }

  /**
   * Prefabs that multiply each other past the limit include some that are just under it. Checking those would take as long
   * as the limit is meant to save, so it waits until the error in the file that holds them is mended.
   */
  private waitsForSmallerHolder(path: string): boolean {
    const file = this.project.files.get(path);
    if (file?.kind !== 'scene') return false;
    this.counter ??= new ObjectCounter(this.project);
    const { counter } = this;
    const { objects } = counter.ofFile(path);
    if (objects > LIMITS.objects || objects - file.scene.size < MANY_OBJECTS) return false;
    return [...this.project.files.keys()].some((each) => {
      const count = counter.ofFile(each);
      return count.objects > LIMITS.objects && count.files.has(path);
    });
  }

  private entryOf(path: string): { expanded: ExpandedScene; problems: SceneProblems } | undefined {
    const file = this.project.files.get(path);
    if (file?.kind !== 'scene') return undefined;
    if (!this.scenes.has(path)) {
      const expanded = new ExpandedScene(this.project, path, file.scene);
      this.scenes.set(path, { expanded, problems: new SceneProblems(expanded) });
    }
    return this.scenes.get(path);
  }

  private update(change: Change): void {
    this.allProblems = undefined;
    this.counter = undefined;
    this.usages?.update(change);
    if (change.files.size > 0) {
      this.fileProblems.clear();
      this.documents = undefined;
      if (change.hasOtherPaths) this.pathProblems = undefined;
    }
    for (const path of change.files) this.scenes.delete(path);
    const updates: [ExpandedScene, SceneChange][] = [];
    for (const { expanded, problems } of this.scenes.values()) {
      const sceneChange = expanded.update(change);
      problems.update(change, sceneChange);
      updates.push([expanded, sceneChange]);
    }
    for (const [expanded, sceneChange] of updates) expanded.announce(sceneChange);
    this.emitter.emit(change);
  }
}
