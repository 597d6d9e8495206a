import type { ExpandedScene } from '../../document/expanded-scene';
import { poseOf, type ResolvedObject } from '../../document/expansion';
import { hasSuffix, SCENE_SUFFIX } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { type Affine, compose, multiply, transformPoint } from '../../math/affine';
import { tidy } from '../../math/scalar';

function unseenComponents(scene: ExpandedScene): Problem[] {
  if (scene.withType('camera').size > 0 || !hasSuffix(scene.path, [SCENE_SUFFIX])) return [];
  const problems: Problem[] = [];
  const matrices = new Map<ResolvedObject | undefined, Affine>();
  for (const object of scene.descendants()) {
    const [parent, own] = [matrices.get(scene.parentOf(object)), compose(poseOf(object.values))];
    const matrix = parent ? multiply(parent, own) : own;
    matrices.set(object, matrix);
    for (const { id, type, values } of object.components) {
      const z =
        type?.hasTransform && type.name !== 'light' ? tidy(transformPoint(matrix, ...poseOf(values).position)[2]) : 0;
      if (Math.abs(z) <= 1) continue;
      const message = `At z = ${z} this is not drawn: with no camera, only z from -1 to 1 is seen. Add a camera, or lower its z.`;
      problems.push({ severity: 'warning', file: scene.path, object: object.id.slice(1), component: id, message });
    }
  }
  return problems;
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

export const checkCameras = (scene: ExpandedScene): Problem[] => [
  ...unseenComponents(scene),
  ...runawayFollowers(scene),
];
