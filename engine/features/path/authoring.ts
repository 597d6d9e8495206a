import type { JsonObject } from '../../base/json';
import { SCENE_SUFFIX } from '../../base/paths';
import type { Problem } from '../../base/problem';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { ResolvedComponent, ResolvedObject } from '../../document/model/expansion';
import type { Authoring } from '../../document/model/feature-schema';
import { checkValues } from '../../document/schema/field-check';
import { liveData } from '../../document/schema/field-values';
import { crossesItself, isPathShape } from '../physics/api';
import { outlineOf } from './area';
import { flatten, mostPieces } from './curve';
import { fillType, followerType, lineType, type PathData, pathType } from './schema';

/** The search for a crossing takes time for each pair of corners, and runs during a drag. */
const MAX_CHECKED_CORNERS = 1000;

const pathIn = (object: ResolvedObject): ResolvedComponent | undefined =>
  object.components.find(({ type }) => type?.name === pathType.name);

/** The types of its shapes that come from a path, or its own type if it draws one. */
function usesOf({ type, values: { shapes } }: ResolvedComponent): unknown[] {
  if (type?.name === lineType.name || type?.name === fillType.name) return [type.name];
  if (type?.name !== 'collisionObject' || !Array.isArray(shapes)) return [];
  return (shapes as JsonObject[]).filter((shape) => shape && isPathShape(shape)).map((shape) => shape.type);
}

function shapeFault(object: ResolvedObject, component: ResolvedComponent): string | undefined {
  const uses = usesOf(component);
  if (uses.length === 0) return undefined;
  const path = pathIn(object);
  if (!path) return 'It takes its shape from a path, and this object has none. Add a Path to it.';
  if (!uses.includes(fillType.name) || checkValues(pathType.storedFields, path.values).length > 0) return undefined;
  const data = liveData(pathType.fields, path.values) as object as PathData;
  if (mostPieces(data) > MAX_CHECKED_CORNERS) return undefined;
  const outline = outlineOf(flatten(data));
  if (outline.length < 3) return 'Its path encloses no area. Give the path three points or more, or bend it.';
  if (!crossesItself(outline)) return undefined;
  return 'Its path crosses itself, or the line between its ends, so parts are filled wrongly. Move the points apart.';
}

function followerFault(scene: ExpandedScene, object: ResolvedObject, follower: ResolvedComponent): string | undefined {
  if (follower.type?.name !== followerType.name) return undefined;
  const { path } = follower.values;
  const target = path ? scene.byId(String(path)) : scene.parentOf(object);
  // A missing object has its own problem, and a prefab's follower may be given its path by each instance.
  if (path && !target) return undefined;
  if (!path && !(target && pathIn(target)))
    return scene.path.endsWith(SCENE_SUFFIX)
      ? 'It has no path to follow. Choose one, or put this object under one.'
      : undefined;
  if (target && !pathIn(target)) return `${target.id.slice(1)} has no path to follow. Add a Path to it.`;
  for (let at = target; at; at = scene.parentOf(at))
    if (at.address === object.address)
      return 'Its path would move along with it. Put the path on an object outside this one.';
  return undefined;
}

function problemsOf(scene: ExpandedScene, address: string, faultOf: typeof shapeFault): Problem[] {
  const object = scene.get(address);
  return (object?.components ?? []).flatMap((component): Problem[] => {
    const message = object && faultOf(object, component);
    if (!message) return [];
    return [{ severity: 'warning', file: scene.path, object: object.id.slice(1), component: component.id, message }];
  });
}

/** By address, the problems of shapes, which depend on their own object alone. */
const shapeProblems = new WeakMap<ExpandedScene, Map<string, Problem[]>>();

function checkScene(scene: ExpandedScene, changed: ReadonlySet<string>): Problem[] {
  const known = shapeProblems.get(scene) ?? new Map<string, Problem[]>();
  const stale = shapeProblems.has(scene)
    ? changed
    : new Set([lineType.name, fillType.name, 'collisionObject'].flatMap((type) => [...scene.withType(type)]));
  shapeProblems.set(scene, known);
  for (const address of stale) {
    const problems = problemsOf(scene, address, shapeFault);
    if (problems.length > 0) known.set(address, problems);
    else known.delete(address);
  }
  const followers = Array.from(scene.withType(followerType.name), (address) =>
    problemsOf(scene, address, (object, component) => followerFault(scene, object, component)),
  );
  return [...known.values(), ...followers].flat();
}

export const authoring: Authoring = { checkScene };
