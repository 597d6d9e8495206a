import type { Problem } from '../../base/problem';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { Authoring } from '../../document/model/feature-schema';
import { safeAreaType } from './schema';

function checkScene(scene: ExpandedScene): Problem[] {
  return [...scene.withType(safeAreaType.name)].flatMap((address): Problem[] => {
    const object = scene.get(address);
    if (!object || !scene.parentOf(object)) return [];
    const top = [...scene.lineage(address)].at(-1)?.id.slice(1);
    const message = `A Safe area works only on a top node. Put it on "${top}".`;
    return [{ severity: 'warning', file: scene.path, object: object.id.slice(1), message }];
  });
}

export const authoring: Authoring = { checkScene };
