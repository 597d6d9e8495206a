import { MultiMap } from '../../base/multi-map';
import type { Finding, Problem } from '../../base/problem';
import { withoutConflicts } from '../model/conflict';
import { isShadowed } from '../model/declared-types';
import type { ExpandedScene, Revision, SceneChange } from '../model/expanded-scene';
import { isComposedHere } from '../model/expansion';
import { tooManyObjects } from '../model/object-counter';
import type { Change } from '../model/patch';
import { checkValues } from '../schema/field-check';
import { OBJECT_FIELDS, SCENE_FIELDS } from '../schema/schema';
import { variantFindings } from './instancing-check';
import { checkObject, objectDependency } from './validation';

const isEmpty = (values: object): boolean => Object.keys(values).length === 0;

const sizeFindings = ({ isTooLarge, fullSize }: ExpandedScene): Finding[] =>
  isTooLarge ? [{ severity: 'error', message: tooManyObjects(fullSize) }] : [];

/** The problems of one scene. An edit rechecks the objects that it touched, and those that refer to them. */
export class SceneProblems {
  private readonly scene: ExpandedScene;
  private readonly problems = new Map<string, Problem[]>();
  private readonly checked = new Map<string, { id: string; dependencies: Set<string> }>();
  private readonly keysByFile = new MultiMap<string, string>();
  private readonly keysByObject = new MultiMap<string, string>();
  private listed: Problem[] | undefined;
  private changed = new Set<string>();

  constructor(scene: ExpandedScene) {
    this.scene = scene;
    for (const { key } of scene.scene.descendants()) this.check(key);
  }

  /** With one of the scene's own objects, and with what it overrides. */
  ofObject(key: string): readonly Problem[] {
    return this.problems.get(key) ?? [];
  }

  all(): Problem[] {
    if (this.listed) return this.listed;
    const { path: file, project, scene } = this.scene;
    const { changed } = this;
    this.changed = new Set();
    const { values, findings } = withoutConflicts(scene.extras);
    this.listed = [
      ...[
        ...findings,
        // No command edits these, so they have no quick fixes.
        ...checkValues(SCENE_FIELDS, values).map(({ choices: _choices, ...finding }) => finding),
        ...sizeFindings(this.scene),
        ...variantFindings(this.scene),
      ].map((finding) => ({
        ...finding,
        file,
      })),
      ...[...this.problems.values()].flat(),
      ...project.registry.features.flatMap((feature) =>
        feature.checkScene && !isShadowed(project, feature) ? feature.checkScene(this.scene, changed) : [],
      ),
    ];
    return this.listed;
  }

  update(change: Change, { keys, revised, addresses }: SceneChange): void {
    if (keys.size === 0 && change.files.size === 0) return;
    this.listed = undefined;
    for (const address of addresses) this.changed.add(address);
    const stale = new Set<string>();
    const dependencies = new Set<string>();
    for (const key of keys) {
      const revisions = revised.get(key);
      if (!revisions || !this.staysSound(key, revisions)) stale.add(key);
      // What refers to an object depends on its id and its shape, which a revision keeps.
      if (revisions || this.keysByObject.size === 0) continue;
      for (const id of [this.checked.get(key)?.id, this.scene.scene.get(key)?.id])
        if (id !== undefined) dependencies.add(objectDependency(id));
    }
    for (const [dependents, changed] of [
      [this.keysByFile, change.files],
      [this.keysByObject, dependencies],
    ] as const)
      for (const dependency of dependents.keysAmong(changed))
        for (const key of dependents.get(dependency)) stale.add(key);
    for (const key of stale) this.check(key);
  }

  /** Whether it had no problem, and its new values can bring none. What a prefab sets is checked in the prefab. */
  private staysSound(key: string, revisions: readonly Revision[]): boolean {
    if (this.problems.has(key) || this.scene.scene.get(key)?.values.instancing === 'merged') return false;
    return revisions.every(({ before, after }) => {
      const isPrefabs = after.scope !== undefined || (after.asRoot !== undefined && !isComposedHere(after));
      if (before.components !== after.components && !(isPrefabs && after.components.every(({ own }) => isEmpty(own))))
        return false;
      return !!after.scope || before.own === after.own || checkValues(OBJECT_FIELDS, after.own).length === 0;
    });
  }

  private dependentsOf(dependency: string): MultiMap<string, string> {
    return dependency.startsWith('#') ? this.keysByObject : this.keysByFile;
  }

  private check(key: string): void {
    for (const dependency of this.checked.get(key)?.dependencies ?? [])
      this.dependentsOf(dependency).delete(dependency, key);
    const expansion = this.scene.expansionOf(key);
    const report = expansion && checkObject(this.scene, expansion);
    if (report?.problems.length) this.problems.set(key, report.problems);
    else this.problems.delete(key);
    if (!report) {
      this.checked.delete(key);
      return;
    }
    this.checked.set(key, { id: expansion.objects[0].record.id, dependencies: report.dependencies });
    for (const dependency of report.dependencies) this.dependentsOf(dependency).add(dependency, key);
  }
}
