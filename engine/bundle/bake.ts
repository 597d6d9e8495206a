import type { ExpandedScene } from '../document/expanded-scene';
import { poseOf, type ResolvedComponent, type ResolvedObject } from '../document/expansion';
import type { JsonObject } from '../document/json';
import type { Pose } from '../math/affine';
import type { BakedScene, ComponentSpec, ObjectSpec } from '../world/bundle';

function bakePose(values: JsonObject): { pose?: Pose } {
  const isPlaced = values.position !== undefined || values.rotation !== undefined || values.scale !== undefined;
  return isPlaced ? { pose: poseOf(values) } : {};
}

/** Undefined for a component of an unknown type. Unknown fields are left behind. */
export function bakeComponent({ id, type, values }: ResolvedComponent): ComponentSpec | undefined {
  if (!type) return undefined;
  return {
    id,
    type: type.name,
    values: Object.fromEntries(Object.entries(values).filter(([name]) => Object.hasOwn(type.fields, name))),
    ...(values.enabled === false && { disabled: true }),
    ...(type.hasTransform && bakePose(values)),
  };
}

export function bakeObject(scene: ExpandedScene, object: ResolvedObject): ObjectSpec {
  const parent = scene.parentOf(object);
  return {
    id: object.id,
    ...(parent && { parent: parent.id }),
    ...bakePose(object.values),
    components: object.components.flatMap((component) => bakeComponent(component) ?? []),
  };
}

/** The scene must have no errors. */
export function bakeScene(scene: ExpandedScene): BakedScene {
  return { objects: Array.from(scene.descendants(), (object) => bakeObject(scene, object)) };
}
