import type { Json, JsonObject } from '../../base/json';
import { type Affine, compose, multiply, type Pose, transformPoint } from '../../base/math/affine';
import { quatFromRotation, type Rotation, type Vec3 } from '../../base/math/quaternion';
import { tidy } from '../../base/math/scalar';
import { completeValues } from '../schema/field-values';
import { TRANSFORM_FIELDS } from '../schema/schema';
import type { ExpandedScene } from './expanded-scene';

/** An object as programs outside the editor see it: with its prefab, overrides and defaults worked in. */
export type DescribedObject = {
  /** What a command's `object` takes. */
  id: string;
  parent: string | null;
  position: Json;
  rotation: Json;
  scale: Json;
  worldPosition: number[];
  prefab?: string;
  components: { id: string; type: string; values: JsonObject }[];
};

/** In the outline's order. Without `fillsDefaults`, a component has only the values that something gives it. */
export function describeScene(scene: ExpandedScene, fillsDefaults: boolean): DescribedObject[] {
  const matrices = new Map<string, Affine>();
  return Array.from(scene.descendants(), (object) => {
    const parent = scene.parentOf(object);
    const { position, rotation, scale } = completeValues(TRANSFORM_FIELDS, object.values);
    const pose = {
      position: position as Vec3,
      rotation: quatFromRotation(rotation as Rotation),
      scale: scale as Vec3,
    } satisfies Pose;
    const above = parent && matrices.get(parent.address);
    const matrix = above ? multiply(above, compose(pose)) : compose(pose);
    const { prefab } = object.values;
    matrices.set(object.address, matrix);
    return {
      id: object.id.slice(1),
      parent: parent?.id.slice(1) ?? null,
      ...({ position, rotation, scale } as Record<'position' | 'rotation' | 'scale', Json>),
      worldPosition: transformPoint(matrix, 0, 0).map(tidy),
      ...(typeof prefab === 'string' && { prefab }),
      components: object.components.map(({ id, type, record, values }) => ({
        id,
        type: type?.name ?? record.type ?? '',
        values: type && fillsDefaults ? completeValues(type.storedFields, values) : values,
      })),
    };
  });
}
