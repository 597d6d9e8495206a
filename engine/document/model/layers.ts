// The values of an object or a component, through all of the instances that it is inside of.
import { type JsonObject, own, withKey } from '../../base/json';
import { mapReferences } from '../schema/field-values';
import { holdsField, mapRecords } from '../schema/field-walk';
import type { Field } from '../schema/fields';
import { type ComponentType, TRANSFORM_FIELDS } from '../schema/schema';
import { innerAddress, splitAddress } from './ids';
import type { ObjectRecord, Overrides } from './scene';

/** Stored values from all the places that set them. References to objects are flat ids, like `/enemy/head`. */
export interface Layered {
  /** What the expanded scene itself sets: the record's own values, or its override of a prefab's. */
  readonly own: JsonObject;
  /** What a component file and prefabs set beneath that. */
  readonly inherited: JsonObject;
  /** `own` over `inherited`. Defaults are not filled in. */
  readonly values: JsonObject;
}

/** An instance that expansion is inside of. */
export interface Scope {
  address: string;
  /** Empty for a variant's base, which is no level in ids. */
  id: string;
  /** The scope around it, which references in its overrides are relative to. */
  outer: Scope | undefined;
  overrides: Overrides | undefined;
  /** The object of its prefab that the instance itself is, if any. Only the instance's `asRoot` has its latest values. */
  root?: ObjectRecord;
}

const NOTHING: JsonObject = {};

export const isUrl = (field: Field): boolean => field.kind === 'string' && field.scriptType === 'url';

export const hasUrls = ({ fields }: ComponentType): boolean =>
  Object.values(fields).some((field) => holdsField(field, isUrl));

/** An address in text is looked for outward from its script, where a prefab's root has the name of the instance. */
function withRootRenamed({ fields }: ComponentType, values: JsonObject, from: string, to: string): JsonObject {
  return mapRecords(fields, values, (inner, stored) =>
    Object.entries(stored).reduce((record, [name, value]) => {
      const field = own(inner, name);
      const isMeant = field && isUrl(field) && typeof value === 'string' && splitAddress(value)[0] === from;
      return isMeant ? withKey(record, name, to + value.slice(from.length)) : record;
    }, stored),
  );
}

/** Values that a file within `scope` stores, as the expanded scene means them. */
export function qualify(type: ComponentType | undefined, values: JsonObject, scope: Scope | undefined): JsonObject {
  if (!type) return values;
  const { id = '', root } = scope ?? {};
  const qualified = mapReferences(type.fields, values, ({ kind, target }) => {
    if (kind !== 'object' || target.startsWith('/')) return target;
    return target === root?.id ? id : `${id}/${target}`;
  });
  return root && hasUrls(type)
    ? withRootRenamed(type, qualified, root.id, id.slice(id.lastIndexOf('/') + 1))
    : qualified;
}

/** `layers` run from the weakest to the scene's own. */
export function mergeLayers(layers: JsonObject[]): Layered {
  const ownValues = layers[layers.length - 1];
  const beneath = layers.filter((layer, i) => layer !== NOTHING && i < layers.length - 1);
  if (beneath.length === 0) return { own: ownValues, inherited: NOTHING, values: ownValues };
  const inherited =
    beneath.length === 1 ? beneath[0] : Object.fromEntries(beneath.flatMap((layer) => Object.entries(layer)));
  return { own: ownValues, inherited, values: ownValues === NOTHING ? inherited : { ...inherited, ...ownValues } };
}

export const overrideOf = (scope: Scope, address: string): JsonObject | undefined =>
  scope.overrides && own(scope.overrides, innerAddress(scope.address, address));

/** From the innermost instance outward, so outer overrides win. */
export function overrideLayers(innermost: Scope | undefined, address: string, type?: ComponentType): JsonObject[] {
  const layers: JsonObject[] = [];
  for (let scope = innermost; scope; scope = scope.outer) {
    const override = overrideOf(scope, address);
    layers.push(override ? qualify(type, override, scope.outer) : NOTHING);
  }
  return layers;
}

/** By a root's values. All of its instances ask. */
const poses = new WeakMap<JsonObject, JsonObject>();

function poseIn(values: JsonObject): JsonObject {
  if (!poses.has(values)) {
    const entries = Object.entries(values).filter(([name]) => Object.hasOwn(TRANSFORM_FIELDS, name));
    poses.set(values, entries.length > 0 ? Object.fromEntries(entries) : NOTHING);
  }
  return poses.get(values) as JsonObject;
}

/** An instance that is its prefab's `root` has the transform of that, until it sets its own. */
export function layersOf(
  { values }: ObjectRecord,
  scope: Scope | undefined,
  address: string,
  root?: ObjectRecord,
): Layered {
  const pose = root && poseIn(root.values);
  if (pose && pose !== NOTHING) return mergeLayers([pose, values, ...overrideLayers(scope, address)]);
  if (!scope) return { own: values, inherited: NOTHING, values };
  if (!scope.outer && !scope.overrides) return { own: NOTHING, inherited: values, values };
  return mergeLayers([values, ...overrideLayers(scope, address)]);
}
