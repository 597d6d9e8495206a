import { stillTargetFinding } from '../../document/model/moving-part';
import type { Problem } from '../../base/problem';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { ResolvedComponent, ResolvedObject } from '../../document/model/expansion';
import type { Authoring } from '../../document/model/feature-schema';
import { agentType } from './schema';

function faultOf(scene: ExpandedScene, object: ResolvedObject, { values }: ResolvedComponent): string | undefined {
  if (values.target && scene.byId(String(values.target)) === object)
    return 'An agent cannot follow its own object. Choose another target.';
  const mover = object.components.find(({ type }) => type?.name === 'characterMover');
  if (mover && mover.values.mode !== 'topDown')
    return 'An agent walks as seen from the top, and cannot jump. Set the mode of its character mover to Top down.';
  return undefined;
}

function checkAgents(scene: ExpandedScene): Problem[] {
  return [...scene.withType(agentType.name)].flatMap((address) => {
    const object = scene.get(address) as ResolvedObject;
    return object.components.flatMap((agent): Problem[] => {
      if (agent.type?.name !== agentType.name) return [];
      const place = { file: scene.path, object: object.id.slice(1), component: agent.id };
      const message = faultOf(scene, object, agent);
      if (message) return [{ severity: 'warning', ...place, message }];
      const still = stillTargetFinding(scene, 'target', agent.values.target);
      return still ? [{ ...still, ...place }] : [];
    });
  });
}

export const authoring: Authoring = { checkScene: checkAgents };
