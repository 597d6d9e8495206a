// Finds the components whose fields a value stands for: see `StandIn`.
import type { JsonObject } from '../../base/json';
import { rooted } from '../../base/paths';
import { expandObject, type ResolvedComponent, type ResolvedObject } from '../model/expansion';
import { componentOfTarget } from '../model/field-target';
import { flatId } from '../model/ids';
import { holderOf } from '../model/prefab-contents';
import type { ProjectReader } from '../model/transaction';
import type { FieldTarget } from '../schema/fields';
import { mainSceneOf, sceneAt } from './instances';

/** Gives the components that a target means from one place. A shared file has one for each of its users. */
export type TargetFinder = (target: FieldTarget, record: JsonObject) => ResolvedComponent[];

function objectsOf(project: ProjectReader, path: string, id: string): readonly ResolvedObject[] {
  const scene = sceneAt(project, path);
  const record = scene && holderOf(scene, id);
  return record ? expandObject(project, path, record).objects : [];
}

/** For values in the scene at `path`. `beside` are the objects of the owner's own record, which may be from an undo list. */
export function finderInScene(
  project: ProjectReader,
  path: string,
  owner?: ResolvedObject,
  beside: readonly ResolvedObject[] = [],
): TargetFinder {
  return (target) => {
    const id = flatId(target.object);
    const isMeant = (each: ResolvedObject): boolean => each.id === id;
    const object = id === '' ? owner : (beside.find(isMeant) ?? objectsOf(project, path, id).find(isMeant));
    const component = componentOfTarget(object, target);
    return component ? [component] : [];
  };
}

/** For the values of a data file: one that names its own scenes, such as a replay, or a component's. */
export function finderInFile(project: ProjectReader, file: string, values: JsonObject): TargetFinder {
  const sceneOf = project.registry.fileType(file)?.sceneOf;
  return (target, record) => {
    if (sceneOf) return finderInScene(project, rooted(sceneOf(record, values, mainSceneOf(project))))(target, record);
    return [...project.files.keys()].flatMap((path) =>
      (sceneAt(project, path)?.recordsUsing([file]) ?? []).flatMap((user) => {
        const { objects } = expandObject(project, path, user);
        return finderInScene(project, path, objects[0], objects)(target, record);
      }),
    );
  };
}
