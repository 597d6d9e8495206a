import { MultiMap } from '../../base/multi-map';
import type { Problem } from '../../base/problem';
import { withoutConflicts } from '../model/conflict';
import type { ExpandedScene, SceneChange } from '../model/expanded-scene';
import type { Change } from '../model/patch';
import { checkValues } from '../schema/field-check';
import { SCENE_FIELDS } from '../schema/schema';
import { checkObject, objectDependency } from './validation';

/** The problems of one scene. An edit rechecks the objects that it touched, and those that refer to them. */
export class SceneProblems {
  private readonly scene: ExpandedScene;
  private readonly problems = new Map<string, Problem[]>();
  private readonly checked = new Map<string, { id: string; dependencies: Set<string> }>();
  private readonly keysByDependency = new MultiMap<string, string>();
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
    const { path: file, project, scene } = this.scene;
    const { changed } = this;
    this.changed = new Set();
    const { values, findings } = withoutConflicts(scene.extras);
    return [
      ...[...findings, ...checkValues(SCENE_FIELDS, values)].map((finding) => ({ ...finding, file })),
      ...[...this.problems.values()].flat(),
      ...project.registry.features.flatMap((feature) => feature.checkScene?.(this.scene, changed) ?? []),
    ];
  }

  update(change: Change, { keys, addresses }: SceneChange): void {
    for (const address of addresses) this.changed.add(address);
    const stale = new Set(keys);
    const dependencies = [...change.files];
    for (const key of keys) {
      for (const id of [this.checked.get(key)?.id, this.scene.scene.get(key)?.id]) {
        if (id !== undefined) dependencies.push(objectDependency(id));
      }
    }
    for (const dependency of dependencies) for (const key of this.keysByDependency.get(dependency)) stale.add(key);
    for (const key of stale) this.check(key);
  }

  private check(key: string): void {
    for (const dependency of this.checked.get(key)?.dependencies ?? []) this.keysByDependency.delete(dependency, key);
    const expansion = this.scene.expansionOf(key);
    const report = expansion && checkObject(this.scene, expansion);
    if (report?.problems.length) this.problems.set(key, report.problems);
    else this.problems.delete(key);
    if (!report) {
      this.checked.delete(key);
      return;
    }
    this.checked.set(key, { id: expansion.objects[0].record.id, dependencies: report.dependencies });
    for (const dependency of report.dependencies) this.keysByDependency.add(dependency, key);
  }
}
