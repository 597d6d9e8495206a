import type { JsonObject } from '../base/json';
import type { Pose } from '../base/math/affine';
import { findComponentType } from '../document/model/declared-types';
import type { ExpandedScene } from '../document/model/expanded-scene';
import { poseOf, type ResolvedComponent, type ResolvedObject } from '../document/model/expansion';
import { isBase } from '../document/model/prefab-contents';
import { mapReferences } from '../document/schema/field-values';
import type { BakedScene, ComponentSpec, ObjectSpec } from '../world/bundle';
import { applyInstancing } from './instancing';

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
    ...(parent && !isBase(parent.record) && { parent: parent.id }),
    ...bakePose(object.values),
    components: object.components.flatMap((component) => bakeComponent(component) ?? []),
  };
}

/** The scene must have no errors. */
export function bakeScene(scene: ExpandedScene): BakedScene {
  const { name } = scene.scene.extras;
  const named = typeof name === 'string' && name !== '' && { name };
  const resolved = [...scene.descendants()].filter(({ record }) => !isBase(record));
  const specs = resolved.map((object) => bakeObject(scene, object));
  const instancing = new Map(
    resolved.flatMap(({ id, asRoot, values: { prefab, instancing: mode } }) =>
      prefab && !asRoot && (mode === 'flat' || mode === 'merged') ? [[id, mode] as const] : [],
    ),
  );
  if (instancing.size === 0) return { ...named, objects: specs };
  const { objects, renamed } = applyInstancing(specs, instancing);
  for (const component of objects.flatMap(({ components }) => components)) {
    const fields = findComponentType(scene.project, component.type)?.fields ?? {};
    component.values = mapReferences(
      fields,
      component.values,
      ({ kind, target }) => (kind === 'object' && renamed.get(target)) || target,
    );
  }
  return { ...named, objects };
}
