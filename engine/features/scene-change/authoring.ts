import { SETTINGS_PATH } from '../../base/paths';
import type { Finding, Problem } from '../../base/problem';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { ResolvedComponent, ResolvedObject } from '../../document/model/expansion';
import type { Authoring } from '../../document/model/feature-schema';
import { settingsOf } from '../../document/model/settings';
import { sceneLinkType } from './schema';

const linksIn = (scene: ExpandedScene): ResolvedComponent[] =>
  [...scene.withType(sceneLinkType.name)]
    .flatMap((address) => scene.get(address)?.components ?? [])
    .filter(({ type }) => type?.name === sceneLinkType.name);

function faultOf(scene: ExpandedScene, object: ResolvedObject, { values }: ResolvedComponent): Finding | undefined {
  const { scene: to = '', when = 'touched' } = values;
  if (settingsOf(scene.project).globalScenes.includes(String(to))) {
    const message = `${to} is a global scene, which is always there. Choose another, or take it out of ${SETTINGS_PATH}.`;
    return { severity: 'error', field: 'scene', message };
  }
  const twin = linksIn(scene).find(
    (link) => link.values.entrance && link.values.scene === to && (link.values.door ?? '') === (values.door ?? ''),
  );
  if (values.entrance && twin && twin.values !== values) {
    const message = `Another link to ${to} has the same door name, so nobody arrives at this one's entrance. Give it, and the link that leads to it, a name of their own.`;
    return { severity: 'warning', field: 'door', message };
  }
  const hasTrigger = object.components.some((each) => each.values.bodyType === 'trigger');
  if (when !== 'touched' || hasTrigger) return undefined;
  const message = 'Nothing can touch it. Add a collision object of the type trigger to its object.';
  return { severity: 'warning', field: 'when', message };
}

function checkScene(scene: ExpandedScene): Problem[] {
  return [...scene.withType(sceneLinkType.name)].flatMap((address) => {
    const object = scene.get(address) as ResolvedObject;
    return object.components.flatMap((component) => {
      const fault = component.type?.name === sceneLinkType.name ? faultOf(scene, object, component) : undefined;
      return fault ? { ...fault, file: scene.path, object: object.id.slice(1), component: component.id } : [];
    });
  });
}

export const authoring: Authoring = { checkScene };
