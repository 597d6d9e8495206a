import { type JsonObject, own } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { type Affine, compose, identity, multiply, type Pose } from '../../base/math/affine';
import { quatFromRotation } from '../../base/math/quaternion';
import { rooted } from '../../base/paths';
import { checkValue } from '../schema/field-check';
import { liveData, mapReferences } from '../schema/field-values';
import { type ComponentType, TRANSFORM_FIELDS } from '../schema/schema';
import { findComponentType } from './declared-types';
import { componentAddress } from './ids';
import type { ComponentRecord, ObjectRecord, Overrides, Scene } from './scene';
import { withDeclaredFields } from './text-analysis';
import type { ProjectReader } from './transaction';

/** Stored values from all the places that set them. References to objects are flat ids, like `/enemy/head`. */
interface Layered {
  /** What the expanded scene itself sets: the record's own values, or its override of a prefab's. */
  readonly own: JsonObject;
  /** What a component file and prefabs set beneath that. */
  readonly inherited: JsonObject;
  /** `own` over `inherited`. Defaults are not filled in. */
  readonly values: JsonObject;
}

export interface ResolvedComponent extends Layered {
  readonly key: string;
  readonly id: string;
  /** Undefined when no feature knows it. */
  readonly type: ComponentType | undefined;
  readonly record: ComponentRecord;
}

export interface ResolvedObject extends Layered {
  /** Keys, joined by `/` through prefab instances. It survives renames. */
  readonly address: string;
  /** Flat: `/ship`, or `/instance/id` inside a prefab instance. */
  readonly id: string;
  /** The parent's address. For an object that hangs `under` a prefab's, that address may have ceased to exist. */
  readonly parent: string | null;
  readonly record: ObjectRecord;
  /** The scene or prefab that holds `record`. */
  readonly file: string;
  readonly components: readonly ResolvedComponent[];
}

/** One object of a scene with the contents of its prefab, if it is an instance. */
export interface Expansion {
  /** The object first, then its contents with parents before children. */
  objects: ResolvedObject[];
  /** Every file that was consulted, present or not. */
  files: Set<string>;
  /** It names a type that the engine lacks, so any script of the project may change its meaning. */
  hasOwnTypes?: boolean;
  /** Why the contents are incomplete. */
  fault?: string;
}

/** An instance that expansion is inside of. */
interface Scope {
  address: string;
  id: string;
  /** The id of the scope around it, which references in its overrides are relative to. */
  outerId: string;
  overrides: Overrides | undefined;
}

/** The source of a component's type, whether it is in place or a reference. */
export function typeOfRecord(project: ProjectReader, { type, file }: ComponentRecord): ComponentType | undefined {
  const { registry } = project;
  const found = type === undefined ? registry.componentTypeForFile(file ?? '') : findComponentType(project, type);
  return found && file !== undefined ? withDeclaredFields(project, found, rooted(file)) : found;
}

function qualify(type: ComponentType | undefined, values: JsonObject, scopeId: string): JsonObject {
  if (!type) return values;
  return mapReferences(type.fields, values, ({ kind, target }) =>
    kind === 'object' && !target.startsWith('/') ? `${scopeId}/${target}` : target,
  );
}

const NOTHING: JsonObject = {};

/** `layers` run from the weakest to the scene's own. */
function merge(layers: JsonObject[]): Layered {
  const ownValues = layers.at(-1) ?? NOTHING;
  if (layers.length === 1) return { own: ownValues, inherited: NOTHING, values: ownValues };
  const inherited = Object.fromEntries(layers.slice(0, -1).flatMap((layer) => Object.entries(layer)));
  return { own: ownValues, inherited, values: { ...inherited, ...ownValues } };
}

/** `scopes` run from the innermost instance outward, so outer overrides win. */
function overrideLayers(scopes: Scope[], address: string, type?: ComponentType): JsonObject[] {
  return scopes.map((scope) =>
    qualify(type, own(scope.overrides, address.slice(scope.address.length + 1)) ?? NOTHING, scope.outerId),
  );
}

/** `room` is how many objects the scene can still take. */
export function expandObject(
  project: ProjectReader,
  path: string,
  root: ObjectRecord,
  room: number = LIMITS.objects,
): Expansion {
  const expansion: Expansion = { objects: [], files: new Set() };

  const resolveComponent = (record: ComponentRecord, objectAddress: string, scopes: Scope[]): ResolvedComponent => {
    const type = typeOfRecord(project, record);
    if (record.type !== undefined && !project.registry.componentType(record.type)) expansion.hasOwnTypes = true;
    const scopeId = scopes[0]?.id ?? '';
    const layers = [qualify(type, record.values, scopeId)];
    if (record.file !== undefined) {
      const filePath = rooted(record.file);
      const file = project.files.get(filePath);
      expansion.files.add(filePath);
      if (file?.kind === 'data') layers.unshift(qualify(type, file.values, scopeId));
      if (file?.kind === 'text' || file?.kind === 'scene') layers.unshift({ file: filePath });
    }
    layers.push(...overrideLayers(scopes, componentAddress(objectAddress, record.key), type));
    return { key: record.key, id: record.id, type, record, ...merge(layers) };
  };

  const visit = (record: ObjectRecord, chain: string[], scopes: Scope[]): void => {
    const [scope] = scopes as (Scope | undefined)[];
    const prefix = scope ? `${scope.address}/` : '';
    const address = prefix + record.key;
    const id = `${scope?.id ?? ''}/${record.id}`;
    const hook = record.under === undefined ? '' : `/${record.under}`;
    const parent = record.parent === null ? (scope?.address ?? null) : prefix + record.parent + hook;
    const layered = merge([record.values, ...overrideLayers(scopes, address)]);
    const components = record.components.map((component) => resolveComponent(component, address, scopes));
    expansion.objects.push({ address, id, parent, record, file: chain[chain.length - 1], components, ...layered });

    const { prefab } = layered.values;
    if (typeof prefab !== 'string' || prefab === '') return;
    const inner = [...chain, rooted(prefab)];
    const file = project.files.get(rooted(prefab));
    expansion.files.add(rooted(prefab));
    if (file?.kind !== 'scene') return;
    expansion.fault ??= nestingFault(inner, room - expansion.objects.length - file.scene.size);
    const innerScopes = [{ address, id, outerId: scope?.id ?? '', overrides: record.overrides }, ...scopes];
    for (const child of file.scene.descendants()) if (!expansion.fault) visit(child, inner, innerScopes);
  };

  visit(root, [path], []);
  if (expansion.fault) expansion.objects.length = 1;
  return expansion;
}

function nestingFault(chain: string[], roomLeft: number): string | undefined {
  if (chain.indexOf(chain[chain.length - 1]) < chain.length - 1) {
    return `Prefabs contain each other: ${chain.join(' > ')}. Remove one of these instances.`;
  }
  if (chain.length > LIMITS.prefabDepth) return `Prefabs nest more than ${LIMITS.prefabDepth} deep. Unpack some.`;
  return roomLeft < 0
    ? `With this prefab the scene has more than ${LIMITS.objects} objects. Use fewer instances.`
    : undefined;
}

/** The transform in these values. A part that is invalid counts as its default. */
export function poseOf(values: JsonObject): Pose {
  const valid = Object.entries(TRANSFORM_FIELDS)
    .filter(([name, field]) => values[name] !== undefined && checkValue(field, values[name], name).length === 0)
    .map(([name]) => [name, values[name]]);
  const { position, rotation, scale } = liveData(TRANSFORM_FIELDS, Object.fromEntries(valid));
  return { position, rotation: quatFromRotation(rotation), scale };
}

/** The world matrix of the object at `address`, or the identity for null. */
export function worldMatrixAt(project: ProjectReader, path: string, scene: Scene, address: string | null): Affine {
  let matrix = identity();
  for (let next = address; next !== null; ) {
    const record = scene.get(next.split('/', 1)[0]);
    if (!record) break;
    const { objects } = expandObject(project, path, record);
    const object: ResolvedObject = objects.find((candidate) => candidate.address === next) ?? objects[0];
    matrix = multiply(compose(poseOf(object.values)), matrix);
    next = object.parent;
  }
  return matrix;
}
