import { type Json, type JsonObject, own } from '../../base/json';
import { type Affine, compose, identity, multiply, type Pose } from '../../base/math/affine';
import { quatFromRotation, type Rotation, type Vec3 } from '../../base/math/quaternion';
import { rooted } from '../../base/paths';
import { checkValue } from '../schema/field-check';
import { mapReferences, referencesIn } from '../schema/field-values';
import { type ComponentType, TRANSFORM_FIELDS } from '../schema/schema';
import { findComponentType } from './declared-types';
import { componentAddress } from './ids';
import { nestingFault, ObjectCounter, prefabIn } from './object-counter';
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
  /** The instance that it is inside of, if any. */
  readonly scope?: Scope;
}

/** One object of a scene with the contents of its prefab, if it is an instance. */
export interface Expansion {
  /** The object first, then its contents with parents before children. */
  objects: ResolvedObject[];
  /** Every file that was consulted, present or not. */
  files: ReadonlySet<string>;
  /** It names a type that the engine lacks, so any script of the project may change its meaning. */
  hasOwnTypes?: boolean;
  /** Why the contents are incomplete. */
  fault?: string;
}

/** An instance that expansion is inside of. */
interface Scope {
  address: string;
  id: string;
  /** The scope around it, which references in its overrides are relative to. */
  outer: Scope | undefined;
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
const NO_FILES: ReadonlySet<string> = new Set();

/** `layers` run from the weakest to the scene's own. */
function merge(layers: JsonObject[]): Layered {
  const ownValues = layers[layers.length - 1];
  const beneath = layers.filter((layer, i) => layer !== NOTHING && i < layers.length - 1);
  if (beneath.length === 0) return { own: ownValues, inherited: NOTHING, values: ownValues };
  const inherited =
    beneath.length === 1 ? beneath[0] : Object.fromEntries(beneath.flatMap((layer) => Object.entries(layer)));
  return { own: ownValues, inherited, values: ownValues === NOTHING ? inherited : { ...inherited, ...ownValues } };
}

const overrideOf = (scope: Scope, address: string): JsonObject | undefined =>
  scope.overrides && own(scope.overrides, address.slice(scope.address.length + 1));

/** From the innermost instance outward, so outer overrides win. */
function overrideLayers(innermost: Scope | undefined, address: string, type?: ComponentType): JsonObject[] {
  const layers: JsonObject[] = [];
  for (let scope = innermost; scope; scope = scope.outer) {
    const override = overrideOf(scope, address);
    layers.push(override ? qualify(type, override, scope.outer?.id ?? '') : NOTHING);
  }
  return layers;
}

function layersOf({ values }: ObjectRecord, scope: Scope | undefined, address: string): Layered {
  if (!scope) return { own: values, inherited: NOTHING, values };
  if (!scope.outer && !scope.overrides) return { own: NOTHING, inherited: values, values };
  return merge([values, ...overrideLayers(scope, address)]);
}

function overridesComponents(innermost: Scope, address: string, { components }: ObjectRecord): boolean {
  for (let scope: Scope | undefined = innermost; scope; scope = scope.outer)
    if (scope.overrides)
      for (const { key } of components) if (overrideOf(scope, componentAddress(address, key))) return true;
  return false;
}

function keepsShape(before: ObjectRecord, after: ObjectRecord): boolean {
  if (before.id !== after.id || before.parent !== after.parent || before.under !== after.under) return false;
  if (before.overrides !== after.overrides || before.values.prefab !== after.values.prefab) return false;
  if (before.values.instancing !== after.values.instancing) return false;
  if (before.components === after.components) return true;
  return (
    before.components.length === after.components.length &&
    before.components.every(({ key, id, type, file }, i) => {
      const other = after.components[i];
      return key === other.key && id === other.id && type === other.type && file === other.file;
    })
  );
}

/**
 * Expands the objects of one scene. The instances of a prefab share the components that they do not override, so an
 * expander is good only until the project changes.
 */
export class Expander {
  readonly counter: ObjectCounter;
  private readonly project: ProjectReader;
  private readonly path: string;
  /** Undefined for a record whose components name objects, since those differ from instance to instance. */
  private sharedComponents?: Map<ObjectRecord, readonly ResolvedComponent[] | undefined>;
  private recordLists?: Map<Scene, ObjectRecord[]>;

  constructor(project: ProjectReader, path: string) {
    this.project = project;
    this.path = path;
    this.counter = new ObjectCounter(project);
  }

  /** Without `withContents`, an instance gets none. */
  expand(root: ObjectRecord, withContents = true): Expansion {
    const expansion: Expansion = { objects: [], files: NO_FILES };
    const { fault, files } = this.counter.ofRecord(this.path, root);
    if (fault) expansion.fault = fault;
    if (files.size > 0 && (fault || !withContents)) expansion.files = new Set(files);
    this.visit(expansion, root, [this.path], undefined, withContents);
    if (expansion.fault) expansion.objects.length = 1;
    return expansion;
  }

  /** The object with its record's new values. Undefined if more than values has changed, which takes a new expansion. */
  revise(object: ResolvedObject, record: ObjectRecord): ResolvedObject | undefined {
    if (!keepsShape(object.record, record)) return undefined;
    const { address, id, parent, file, scope } = object;
    const isKept = record.components === object.record.components;
    const components = isKept ? object.components : this.componentsOf(record, address, scope);
    const { own, inherited, values } = layersOf(record, scope, address);
    return { address, id, parent, record, file, scope, components, own, inherited, values };
  }

  /** `chain` has the files that lead to the record. */
  private visit(
    expansion: Expansion,
    record: ObjectRecord,
    chain: string[],
    scope: Scope | undefined,
    withContents: boolean,
  ): void {
    const { files, registry } = this.project;
    const prefix = scope ? `${scope.address}/` : '';
    const address = prefix + record.key;
    const id = `${scope?.id ?? ''}/${record.id}`;
    const hook = record.under === undefined ? '' : `/${record.under}`;
    const parent = record.parent === null ? (scope?.address ?? null) : prefix + record.parent + hook;
    const { own, inherited, values } = layersOf(record, scope, address);
    const components = this.componentsOf(record, address, scope);
    const file = chain[chain.length - 1];
    expansion.objects.push({ address, id, parent, record, file, scope, components, own, inherited, values });
    for (const component of record.components) {
      const { type } = component;
      if (type !== undefined && (!registry.componentType(type) || registry.featureGivingWay(type)))
        expansion.hasOwnTypes = true;
      if (component.file !== undefined) noteFile(expansion, rooted(component.file));
    }

    const prefab = prefabIn(values);
    if (prefab === undefined) return;
    noteFile(expansion, prefab);
    const inside = files.get(prefab);
    if (inside?.kind !== 'scene' || !withContents) return;
    const inner = [...chain, prefab];
    expansion.fault ??= nestingFault(inner);
    const innerScope = { address, id, overrides: record.overrides, outer: scope };
    for (const child of this.recordsOf(inside.scene))
      if (!expansion.fault) this.visit(expansion, child, inner, innerScope, true);
  }

  private recordsOf(scene: Scene): ObjectRecord[] {
    this.recordLists ??= new Map();
    const records = this.recordLists.get(scene) ?? [...scene.descendants()];
    this.recordLists.set(scene, records);
    return records;
  }

  private componentsOf(record: ObjectRecord, address: string, scope: Scope | undefined): readonly ResolvedComponent[] {
    const resolve = (): ResolvedComponent[] => record.components.map((each) => this.resolve(each, address, scope));
    if (!scope || overridesComponents(scope, address, record)) return resolve();
    this.sharedComponents ??= new Map();
    if (this.sharedComponents.has(record)) return this.sharedComponents.get(record) ?? resolve();
    const components = resolve();
    const namesObjects = components.some(
      ({ type, values }) => type && referencesIn(type.fields, values).some(({ kind }) => kind === 'object'),
    );
    this.sharedComponents.set(record, namesObjects ? undefined : components);
    return components;
  }

  private resolve(record: ComponentRecord, objectAddress: string, scope: Scope | undefined): ResolvedComponent {
    const type = typeOfRecord(this.project, record);
    const scopeId = scope?.id ?? '';
    const layers = [qualify(type, record.values, scopeId)];
    if (record.file !== undefined) {
      const filePath = rooted(record.file);
      const file = this.project.files.get(filePath);
      if (file?.kind === 'data') layers.unshift(qualify(type, file.values, scopeId));
      if (file?.kind === 'text' || file?.kind === 'scene') layers.unshift({ file: filePath });
    }
    if (scope) layers.push(...overrideLayers(scope, componentAddress(objectAddress, record.key), type));
    const { own, inherited, values } = merge(layers);
    return { key: record.key, id: record.id, type, record, own, inherited, values };
  }
}

function noteFile(expansion: Expansion, path: string): void {
  if (expansion.files === NO_FILES) expansion.files = new Set();
  (expansion.files as Set<string>).add(path);
}

export function expandObject(project: ProjectReader, path: string, root: ObjectRecord): Expansion {
  return new Expander(project, path).expand(root);
}

function validValue(values: JsonObject, name: keyof typeof TRANSFORM_FIELDS): Json | undefined {
  const value = values[name];
  return value === undefined || checkValue(TRANSFORM_FIELDS[name], value, name).length > 0 ? undefined : value;
}

function vectorIn(values: JsonObject, name: 'position' | 'scale'): Vec3 {
  const fallback = TRANSFORM_FIELDS[name].default as readonly number[];
  const value = (validValue(values, name) ?? fallback) as readonly number[];
  return [value[0], value[1], value[2] ?? fallback[2]];
}

/** The transform in these values. A part that is invalid counts as its default. */
export function poseOf(values: JsonObject): Pose {
  const rotation = validValue(values, 'rotation') as Rotation | undefined;
  return {
    position: vectorIn(values, 'position'),
    rotation: rotation === undefined ? [0, 0, 0, 1] : quatFromRotation(rotation),
    scale: vectorIn(values, 'scale'),
  };
}

/** The world matrix of the object at `address`, or the identity for null. */
export function worldMatrixAt(project: ProjectReader, path: string, scene: Scene, address: string | null): Affine {
  let matrix = identity();
  for (let next = address; next !== null; ) {
    const record = scene.get(next.split('/', 1)[0]);
    if (!record) break;
    const { objects } = new Expander(project, path).expand(record, next !== record.key);
    const object: ResolvedObject = objects.find((candidate) => candidate.address === next) ?? objects[0];
    matrix = multiply(compose(poseOf(object.values)), matrix);
    next = object.parent;
  }
  return matrix;
}
