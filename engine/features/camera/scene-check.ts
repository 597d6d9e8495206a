import { isJsonArray, type JsonObject } from '../../base/json';
import { type Affine, compose, multiply, transformPoint } from '../../base/math/affine';
import { tidy } from '../../base/math/scalar';
import { hasSuffix, SCENE_SUFFIX, SETTINGS_PATH } from '../../base/paths';
import type { Problem } from '../../base/problem';
import { soundValues } from '../../document/checks/validation';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import { poseOf, type ResolvedObject } from '../../document/model/expansion';
import { stillTargetFinding } from '../../document/model/moving-part';

/** For each scene with no camera: the problems of those objects that have any, by address. */
const unseenByScene = new WeakMap<ExpandedScene, Map<string, Problem[]>>();

/** Whether the transform in these values leaves every z as it is, which nearly all do. */
const keepsDepth = ({ position, rotation, scale }: JsonObject): boolean =>
  !(isJsonArray(position) && position[2]) && !isJsonArray(rotation) && !(isJsonArray(scale) && (scale[2] ?? 1) !== 1);

/** A matrix that gives the right z beneath an object, or undefined while z is as in the world. */
function depthUnder(parent: Affine | undefined, { values }: ResolvedObject): Affine | undefined {
  if (parent) return multiply(parent, compose(poseOf(values)));
  return keepsDepth(values) ? undefined : compose(poseOf(values));
}

function unseenIn(scene: ExpandedScene, object: ResolvedObject, matrix: Affine | undefined): Problem[] {
  const problems: Problem[] = [];
  for (const { id, type, values } of object.components) {
    if (!type?.hasTransform || type.name === 'light' || (!matrix && keepsDepth(values))) continue;
    const { position } = poseOf(values);
    const z = tidy((matrix ? transformPoint(matrix, ...position) : position)[2]);
    if (Math.abs(z) <= 1) continue;
    const message = `At z = ${z} this is not drawn: with no camera, only z from -1 to 1 is seen. Add a camera, or lower its z.`;
    problems.push({ severity: 'warning', file: scene.path, object: object.id.slice(1), component: id, message });
  }
  return problems;
}

function unseenComponents(scene: ExpandedScene, changed: ReadonlySet<string>): Problem[] {
  // A render script has a projection of its own.
  const hasRenderScript = Boolean(soundValues(scene.project, SETTINGS_PATH)?.renderScript);
  if (hasRenderScript || scene.withType('camera').size > 0 || !hasSuffix(scene.path, [SCENE_SUFFIX])) {
    unseenByScene.delete(scene);
    return [];
  }
  const roots = unseenByScene.has(scene) ? changed : scene.childrenOf(null);
  const unseen = unseenByScene.get(scene) ?? new Map<string, Problem[]>();
  unseenByScene.set(scene, unseen);
  /** Of the objects that have children, once they are visited. */
  const matrices = new Map<ResolvedObject, Affine | undefined>();
  const depthAbove = (object: ResolvedObject): Affine | undefined => {
    const above: ResolvedObject[] = [];
    let top = scene.parentOf(object);
    for (; top && !matrices.has(top); top = scene.parentOf(top)) above.push(top);
    let matrix = top && matrices.get(top);
    for (const each of above.reverse()) {
      matrix = depthUnder(matrix, each);
      matrices.set(each, matrix);
    }
    return matrix;
  };
  const pending = new Set(roots);
  // A set's iteration reaches what is added to it, once each.
  for (const address of pending) {
    const object = scene.get(address);
    const problems = object ? unseenIn(scene, object, depthUnder(depthAbove(object), object)) : [];
    if (problems.length > 0) unseen.set(address, problems);
    else unseen.delete(address);
    if (object) for (const child of scene.childrenOf(address)) pending.add(child);
  }
  return [...unseen.values()].flat();
}

function followerProblems(scene: ExpandedScene): Problem[] {
  return [...scene.withType('followTarget')].flatMap((address) => {
    const object = scene.get(address) as ResolvedObject;
    return object.components.flatMap(({ id, type, values, own }): Problem[] => {
      const target = type?.name === 'followTarget' ? scene.byId(String(values.target)) : undefined;
      const still =
        target && (!object.scope || own.target !== undefined) && stillTargetFinding(scene, 'target', values.target);
      if (still) return [{ ...still, file: scene.path, object: object.id.slice(1), component: id }];
      if (!target || ![...scene.lineage(target.address)].includes(object)) return [];
      const message = 'target moves with this object, so it can never be reached. Choose one that is not beneath it.';
      return [
        { severity: 'warning', file: scene.path, object: object.id.slice(1), component: id, field: 'target', message },
      ];
    });
  });
}

export const checkCameras = (scene: ExpandedScene, changed: ReadonlySet<string>): Problem[] => [
  ...unseenComponents(scene, changed),
  ...followerProblems(scene),
];
