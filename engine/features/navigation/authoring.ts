import { hasSuffix, SCENE_SUFFIX } from '../../base/paths';
import type { Finding, Problem } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import { isComposedHere, type ResolvedComponent, type ResolvedObject } from '../../document/model/expansion';
import type { Authoring } from '../../document/model/feature-schema';
import { stillTargetFinding } from '../../document/model/moving-part';
import { settingsOf } from '../../document/model/settings';
import { checkValues } from '../../document/schema/field-check';
import { liveData } from '../../document/schema/field-values';
import { DEFAULT_GROUP, type PlainShape } from '../physics/api';
import { agentType, navigationType } from './schema';
import { reachOfShapes } from './targets';

const warning = (message: string, more: Partial<Finding> = {}): Finding => ({ severity: 'warning', message, ...more });

const partOf = ({ components }: ResolvedObject, typeName: string): ResolvedComponent | undefined =>
  components.find(({ type, values }) => type?.name === typeName && values.enabled !== false);

function bodyFinding(object: ResolvedObject, { values }: ResolvedComponent): Finding | undefined {
  const [mover, body] = [partOf(object, 'characterMover'), partOf(object, 'collisionObject')];
  if (mover && mover.values.mode !== 'topDown')
    return warning(
      'An agent walks as seen from the top, and cannot jump. Set the mode of its character mover to Top down.',
    );
  if (!body?.type || checkValues(body.type.storedFields, body.values).length > 0) return undefined;
  const { bodyType, shapes } = liveData(body.type.fields, body.values) as object as {
    bodyType: string;
    shapes: PlainShape[];
  };
  if (bodyType === 'static')
    return warning('A static body is an obstacle, and cannot walk. Make its collision object kinematic.');
  const value = Math.ceil(reachOfShapes(shapes) - 1e-6);
  // Only a body that walls stop can catch on them.
  if (!(mover || bodyType === 'dynamic') || Number(values.radius ?? agentType.fields.radius.default) >= value - 1)
    return undefined;
  return warning(`Its collider reaches ${value} pixels, beyond its radius, so it will catch on corners.`, {
    field: 'radius',
    quickFix: { label: `Make it ${value}`, set: [{ field: 'radius', value }] },
  });
}

function agentFinding(scene: ExpandedScene, object: ResolvedObject, agent: ResolvedComponent): Finding | undefined {
  const { target } = agent.values;
  if (target && scene.byId(String(target)) === object)
    return warning('An agent cannot follow its own object. Choose another target.');
  // A prefab's own faults are reported in its file, and not again for each instance.
  return (
    (isComposedHere(object) ? bodyFinding(object, agent) : undefined) ?? stillTargetFinding(scene, 'target', target)
  );
}

/** A group that the settings do not list may still be some body's. */
function areaFinding(
  scene: ExpandedScene,
  _: ResolvedObject,
  { values: { groups } }: ResolvedComponent,
): Finding | undefined {
  const listed = Reflect.get(settingsOf(scene.project), 'collisionGroups') as { name: string }[];
  const known = new Set([DEFAULT_GROUP, ...listed.map(({ name }) => name)]);
  const missing = (): unknown => (Array.isArray(groups) ? groups.find((name) => !known.has(name)) : undefined);
  for (const address of scene.withType('collisionObject')) {
    if (missing() === undefined) break;
    for (const { values } of scene.get(address)?.components ?? []) known.add(String(values.group ?? DEFAULT_GROUP));
  }
  const name = missing();
  if (typeof name !== 'string') return undefined;
  const advice = didYouMean(name, [...known]) || ' If only spawned bodies have it, list it in the project settings.';
  return warning(`Nothing in this scene is in the group "${name}".${advice}`, { field: 'groups' });
}

function problemsOf(scene: ExpandedScene, typeName: string, find: typeof agentFinding): Problem[] {
  return [...scene.withType(typeName)].flatMap((address) => {
    const object = scene.get(address) as ResolvedObject;
    return object.components.flatMap((component): Problem[] => {
      const finding = component.type?.name === typeName && find(scene, object, component);
      return finding ? [{ ...finding, file: scene.path, object: object.id.slice(1), component: component.id }] : [];
    });
  });
}

function missingArea(scene: ExpandedScene): Problem[] {
  const [agent] = scene.withType(agentType.name);
  if (agent === undefined || scene.withType(navigationType.name).size > 0 || !hasSuffix(scene.path, [SCENE_SUFFIX]))
    return [];
  if (settingsOf(scene.project).globalScenes.includes(scene.path)) return [];
  const message = 'This scene has agents and nowhere for them to walk. Add a Navigation area.';
  return [{ severity: 'warning', file: scene.path, object: scene.get(agent)?.id.slice(1), message }];
}

export const authoring: Authoring = {
  checkScene: (scene) => [
    ...problemsOf(scene, agentType.name, agentFinding),
    ...problemsOf(scene, navigationType.name, areaFinding),
    ...missingArea(scene),
  ],
};
