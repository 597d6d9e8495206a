import { isJsonArray, type Json, type JsonObject } from '../base/json';
import { hasSuffix, SCENE_SUFFIX } from '../base/paths';
import { findBuiltInType, findDeclaredType } from '../document/model/declared-types';
import type { ExpandedScene } from '../document/model/expanded-scene';
import { analysisOf } from '../document/model/text-analysis';
import { liveData, referencesIn } from '../document/schema/field-values';
import type { Fields } from '../document/schema/fields';
import type { BakedScene } from '../world/bundle';
import { bakeScene } from './bake';

/** A baked scene, and what it asks of a game. */
export interface SceneNeeds {
  baked: BakedScene;
  /** The names of its component types. */
  types: Set<string>;
  /** The files that its components name, in the order that they come. */
  named: Set<string>;
  /** Of those, the scenes that are spawned into it, and the ones that are handed to a project's own code. */
  spawned: Set<string>;
  handedToCode: Set<string>;
  /** Prefabs and component files, which baking has merged into it. */
  merged: Set<string>;
  /** The names of the fields that it sets, and the texts among its values. */
  written: Set<string>;
}

/** Whether it can be a world of its own, unlike a prefab. */
export const isWorld = (path: string): boolean => hasSuffix(path, [SCENE_SUFFIX]);

export const filesNamedIn = (fields: Fields, values: JsonObject): string[] =>
  referencesIn(fields, values).flatMap(({ kind, target }) => (kind === 'asset' ? target : []));

function collectWritten(value: Json | undefined, written: Set<string>): void {
  if (typeof value === 'string') written.add(value);
  if (typeof value !== 'object' || value === null) return;
  if (isJsonArray(value)) {
    for (const item of value) collectWritten(item, written);
    return;
  }
  for (const name in value) {
    if (value[name] !== false) written.add(name);
    collectWritten(value[name], written);
  }
}

export function needsOf(scene: ExpandedScene, baked: BakedScene): SceneNeeds {
  const { project } = scene;
  const [types, named, spawned, handedToCode, merged, written] = Array.from({ length: 6 }, () => new Set<string>());
  for (const { key } of scene.scene.descendants())
    for (const used of scene.expansionOf(key)?.files ?? []) merged.add(used);
  for (const { type: name, values } of baked.objects.flatMap(({ components }) => components)) {
    types.add(name);
    collectWritten(values, written);
    const type = findBuiltInType(project, name);
    const declared = type ? undefined : findDeclaredType(project, name);
    if (declared) named.add(declared.path);
    const files = type ? filesNamedIn(type.fields, values) : [];
    for (const path of files) named.add(path);
    const spawning = files.some(isWorld) ? type?.spawns?.(liveData(type.fields, values)) : undefined;
    if (spawning) spawned.add(spawning.prototype);
    const ofFile = typeof values.file === 'string' ? analysisOf(project, values.file).fields : undefined;
    for (const fields of [declared?.type.fields, ofFile]) {
      for (const path of fields ? filesNamedIn(fields, values) : []) {
        named.add(path);
        handedToCode.add(path);
      }
    }
  }
  return { baked, types, named, spawned, handedToCode, merged, written };
}

const known = new WeakMap<ExpandedScene, { revision: number; needs: SceneNeeds }>();

/** A scene is baked again only once it has changed. What this gives is shared between builds, so leave it as it is. */
export function bakedNeedsOf(scene: ExpandedScene): SceneNeeds {
  const [last, { revision }] = [known.get(scene), scene];
  if (last?.revision === revision) return last.needs;
  const needs = needsOf(scene, bakeScene(scene));
  known.set(scene, { revision, needs });
  return needs;
}
