import type { JsonObject } from '../../base/json';
import { crossesItself } from '../../base/math/polygon';
import type { Vec2 } from '../../base/math/quaternion';
import { SCENE_SUFFIX } from '../../base/paths';
import type { Finding, Problem } from '../../base/problem';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { ResolvedComponent, ResolvedObject } from '../../document/model/expansion';
import type { Authoring } from '../../document/model/feature-schema';
import { checkValues } from '../../document/schema/field-check';
import { liveData } from '../../document/schema/field-values';
import { isPathShape } from '../physics/api';
import { outlineOf } from './area';
import { flatten, isZero, mostPieces } from './curve';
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

/** Pixels from a hill's lowest point to the floor that a quick fix gives it. */
const FLOOR_DEPTH = 100;

/** What to say, or with it another component to say it of and a quick fix there. */
type Fault = string | (Pick<Finding, 'message' | 'quickFix'> & { component: string }) | undefined;

/** A valley that dips below the line between a hill's ends is mended by two corners beneath those. */
function crossingFault(component: string, data: PathData, outline: readonly Vec2[]): Fault {
  const floor = Math.floor(Math.min(...outline.map(([, y]) => y))) - FLOOR_DEPTH;
  const corners = [outline[outline.length - 1], outline[0]].map(([x]): Vec2 => [x, floor]);
  if (data.closed || crossesItself([...outline, ...corners])) {
    const what = data.closed ? 'itself' : 'itself, or the line between its ends';
    return {
      component,
      message: `The path crosses ${what}, so parts are filled wrongly. Move its points until no lines cross.`,
    };
  }
  const kept = data.points.map((point, i) => ({
    position: point.position,
    ...(!isZero(point.in) && { in: point.in }),
    ...(!isZero(point.out) && i < data.points.length - 1 && { out: point.out }),
  }));
  const value = [...kept, ...corners.map((position) => ({ position }))];
  return {
    component,
    message:
      'The path crosses the straight line between its ends, so parts are filled wrongly. Give it a floor: two more points, below its lowest.',
    quickFix: { label: 'Add a floor', set: [{ field: 'points', value }] },
  };
}

function shapeFault(object: ResolvedObject, component: ResolvedComponent): Fault {
  const uses = usesOf(component);
  if (uses.length === 0) return undefined;
  const path = pathIn(object);
  if (!path) return 'It takes its shape from a path, and this object has none. Add a Path to it.';
  if (!uses.includes(fillType.name) || checkValues(pathType.storedFields, path.values).length > 0) return undefined;
  const data = liveData(pathType.fields, path.values) as object as PathData;
  if (mostPieces(data) > MAX_CHECKED_CORNERS) return undefined;
  const outline = outlineOf(flatten(data));
  if (outline.length < 3) return 'Its path encloses no area. Give the path three points or more, or bend it.';
  // The fault is the path's, so of the components that fill it only the first tells of it.
  const isFirst = object.components.find((each) => usesOf(each).includes(fillType.name)) === component;
  return isFirst && crossesItself(outline) ? crossingFault(path.id, data, outline) : undefined;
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
    const fault = object && faultOf(object, component);
    if (!fault) return [];
    const details = typeof fault === 'string' ? { component: component.id, message: fault } : fault;
    return [{ severity: 'warning', file: scene.path, object: object.id.slice(1), ...details }];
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
