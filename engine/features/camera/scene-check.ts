import { type Affine, compose, multiply, transformPoint } from '../../base/math/affine';
import { tidy } from '../../base/math/scalar';
import { hasSuffix, SCENE_SUFFIX } from '../../base/paths';
import type { Problem } from '../../base/problem';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import { poseOf, type ResolvedObject } from '../../document/model/expansion';

/** For each scene with no camera: the problems of those objects that have any, by address. */
const unseenByScene = new WeakMap<ExpandedScene, Map<string, Problem[]>>();

function unseenIn(scene: ExpandedScene, object: ResolvedObject, matrix: Affine): Problem[] {
  return object.components.flatMap(({ id, type, values }): Problem[] => {
    const z =
      type?.hasTransform && type.name !== 'light' ? tidy(transformPoint(matrix, ...poseOf(values).position)[2]) : 0;
    if (Math.abs(z) <= 1) return [];
    const message = `At z = ${z} this is not drawn: with no camera, only z from -1 to 1 is seen. Add a camera, or lower its z.`;
    return [{ severity: 'warning', file: scene.path, object: object.id.slice(1), component: id, message }];
  });
}

function unseenComponents(scene: ExpandedScene, changed: ReadonlySet<string>): Problem[] {
  if (scene.withType('camera').size > 0 || !hasSuffix(scene.path, [SCENE_SUFFIX])) {
    unseenByScene.delete(scene);
    return [];
  }
  const roots = unseenByScene.has(scene) ? changed : scene.childrenOf(null);
  const unseen = unseenByScene.get(scene) ?? new Map<string, Problem[]>();
  unseenByScene.set(scene, unseen);
  const matrices = new Map<ResolvedObject | undefined, Affine>();
  const visit = (object: ResolvedObject): void => {
    const [parent, own] = [matrices.get(scene.parentOf(object)), compose(poseOf(object.values))];
    const matrix = parent ? multiply(parent, own) : own;
    matrices.set(object, matrix);
    const problems = unseenIn(scene, object, matrix);
    if (problems.length > 0) unseen.set(object.address, problems);
    else unseen.delete(object.address);
  };
  const done = new Set<string>();
  for (const root of roots) {
    if (done.has(root)) continue;
    if (!scene.get(root)) {
      unseen.delete(root);
      continue;
    }
    for (const object of [...scene.lineage(root)].reverse()) visit(object);
    for (const object of scene.descendants(root)) {
      visit(object);
      done.add(object.address);
    }
  }
  return [...unseen.values()].flat();
}

function runawayFollowers(scene: ExpandedScene): Problem[] {
  return [...scene.withType('followTarget')].flatMap((address) => {
    const object = scene.get(address) as ResolvedObject;
    return object.components.flatMap(({ id, type, values }): Problem[] => {
      const target = type?.name === 'followTarget' ? scene.byId(String(values.target)) : undefined;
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
  ...runawayFollowers(scene),
];
