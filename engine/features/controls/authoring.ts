import type { JsonObject } from '../../base/json';
import type { Finding, Problem } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { ResolvedObject } from '../../document/model/expansion';
import type { Authoring } from '../../document/model/feature-schema';
import { actionsIn } from '../../scripting/stdlib/input/project-actions';
import { platformerControlsType, topDownControlsType, USUAL_TRIGGERS } from './schema';

function faultOf({ components }: ResolvedObject, isTopDown: boolean): string | undefined {
  const mover = components.find(({ type }) => type?.name === 'characterMover')?.values;
  if (!mover) return 'Controls steer a character mover. Add one to this object.';
  if (isTopDown === (mover.mode === 'topDown' || mover.gravityScale === 0)) return undefined;
  return isTopDown
    ? 'This character mover falls. Set its mode to top down.'
    : 'This character mover has no gravity, so it cannot jump. Make it a platformer, or use top-down controls.';
}

function unknownActions(scene: ExpandedScene, values: JsonObject): Finding[] {
  return Object.keys(USUAL_TRIGGERS).flatMap((field): Finding[] => {
    const name = values[field];
    if (typeof name !== 'string' || name === '') return [];
    const known = actionsIn(scene.project);
    if (known.includes(name)) return [];
    const advice = didYouMean(name, known) || ' Add one, or choose another action.';
    return [{ severity: 'warning', field, message: `No binding has the action "${name}".${advice}` }];
  });
}

function checkScene(scene: ExpandedScene): Problem[] {
  return [platformerControlsType, topDownControlsType].flatMap(({ name }) =>
    [...scene.withType(name)].flatMap((address) => {
      const object = scene.get(address) as ResolvedObject;
      const message = faultOf(object, name === topDownControlsType.name);
      const faults: Finding[] = message ? [{ severity: 'warning', message }] : [];
      return object.components
        .filter(({ type, values }) => type?.name === name && values.enabled !== false)
        .flatMap(({ id, values }) =>
          [...faults, ...unknownActions(scene, values)].map((finding) => ({
            ...finding,
            file: scene.path,
            object: object.id.slice(1),
            component: id,
          })),
        );
    }),
  );
}

export const authoring: Authoring = { checkScene };
