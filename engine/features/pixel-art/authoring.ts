import type { Problem } from '../../base/problem';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { Authoring } from '../../document/model/feature-schema';
import { settingsOf } from '../../document/model/settings';
import { cameraType } from '../camera/api';

/** Warns of each camera that shows a pixel of the art as something other than a whole number of the screen's. */
function checkScene(scene: ExpandedScene): Problem[] {
  const { pixelArt, designSize, screenScaling } = settingsOf(scene.project);
  if (!pixelArt || screenScaling !== 'off' || scene.withType('canvas').size > 0) return [];
  return [...scene.withType(cameraType.name)].flatMap((address) => {
    const object = scene.get(address);
    return (object?.components ?? []).flatMap(({ id, type, values }): Problem[] => {
      const { orthoSize = cameraType.fields.orthoSize.default, projectionType, viewport } = values;
      if (type?.name !== cameraType.name || projectionType === 'perspective' || viewport !== undefined) return [];
      const zoom = designSize[1] / 2 / Number(orthoSize);
      if (!Number.isFinite(zoom) || (zoom >= 1 && Math.abs(zoom - Math.round(zoom)) < 1e-3)) return [];
      const value = designSize[1] / 2 / Math.max(1, Math.round(zoom));
      return [
        {
          ...{ severity: 'warning', file: scene.path, object: object?.id.slice(1), component: id, field: 'orthoSize' },
          message: `At orthoSize ${orthoSize}, pixels of the art are lost or uneven. Use half of the design height, or that divided by a whole number.`,
          quickFix: { label: `Make it ${value}`, set: [{ field: 'orthoSize', value }] },
        },
      ];
    });
  });
}

export const authoring: Authoring = { isNeededBy: ({ pixelArt }) => pixelArt === true, checkScene };
