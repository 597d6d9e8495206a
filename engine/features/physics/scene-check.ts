import type { Problem } from '../../base/problem';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { ResolvedComponent, ResolvedObject } from '../../document/model/expansion';

const bodyTypesOf = ({ components }: ResolvedObject): unknown[] =>
  components.filter(({ type }) => type?.name === 'collisionObject').map(({ values }) => values.bodyType ?? 'dynamic');

function faultOf(
  scene: ExpandedScene,
  object: ResolvedObject,
  { type, values }: ResolvedComponent,
): string | undefined {
  const own = bodyTypesOf(object);
  if (type?.name === 'characterMover' && (!own.includes('kinematic') || own.includes('dynamic')))
    return 'A character mover moves only a kinematic body. Give this object a collision object of that type.';
  if (type?.name !== 'joint') return undefined;
  if (own.length === 0) return 'A joint needs a body to hold. Add a collision object to this object.';
  const other = scene.byId(String(values.other));
  if (other === object) return 'A joint cannot tie an object to itself. Choose another, or none for the world.';
  if (other && bodyTypesOf(other).length === 0)
    return `${other.id.slice(1)} has no body to hold. Add a collision object to it.`;
  return undefined;
}

/** Warns of joints and movers that have no body to work on. */
export function checkBodies(scene: ExpandedScene): Problem[] {
  return [...new Set([...scene.withType('joint'), ...scene.withType('characterMover')])].flatMap((address) => {
    const object = scene.get(address) as ResolvedObject;
    return object.components.flatMap((component): Problem[] => {
      const message = faultOf(scene, object, component);
      const place = { file: scene.path, object: object.id.slice(1), component: component.id };
      return message ? [{ severity: 'warning', ...place, message }] : [];
    });
  });
}
