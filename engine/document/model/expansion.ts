import type { Json, JsonObject } from '../../base/json';
import { type Affine, compose, identity, multiply, type Pose } from '../../base/math/affine';
import { quatFromRotation, type Rotation, type Vec3 } from '../../base/math/quaternion';
import { rooted } from '../../base/paths';
import { checkValue } from '../schema/field-check';
import { referencesIn } from '../schema/field-values';
import { type ComponentType, TRANSFORM_FIELDS } from '../schema/schema';
import { addedTo, isRemoval, shadowsComponent } from './added-components';
import { findComponentType } from './declared-types';
import { componentAddress, innerAddress } from './ids';
import {
  hasUrls,
  type Layered,
  layersOf,
  mergeLayers,
  overrideLayers,
  overrideOf,
  qualify,
  type Scope,
} from './layers';
import { contentsFault, ObjectCounter } from './object-counter';
import { BASE, isBase, prefabIn } from './prefab-contents';
import type { ComponentRecord, ObjectRecord, Scene } from './scene';
import { withDeclaredFields } from './text-analysis';
import type { ProjectReader } from './transaction';

export interface ResolvedComponent extends Layered {
  readonly key: string;
  readonly id: string;
  /** Undefined when no feature knows it. */
  readonly type: ComponentType | undefined;
  readonly record: ComponentRecord;
  /** The expanded scene's own file has it, on one of its objects or added to a prefab's. Otherwise it is a prefab's. */
  readonly isOwn: boolean;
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
  /** For an instance that is its prefab's root object: the scope of its contents. */
  readonly asRoot?: Scope;
  /** The components of its prefab that the expanded scene's own file removes, or hides behind one that it adds. */
  readonly removed?: readonly ResolvedComponent[];
}

/**
 * Whether the expanded scene's own file has a part in which components the object has. A rule about those is checked only
 * then, so that a prefab's fault is reported in the prefab, and not again for each instance.
 */
export const isComposedHere = ({ components, removed }: ResolvedObject): boolean =>
  removed !== undefined || components.some(({ isOwn }) => isOwn);

/** One object of a scene with the contents of its prefab, if it is an instance. */
export interface Expansion {
  /** The object first, then its contents with parents before children. */
  objects: ResolvedObject[];
  /** Every file that was consulted, present or not. */
  files: ReadonlySet<string>;
  /** It names a type that the engine lacks, so any script of the project may change its meaning. */
  hasOwnTypes?: boolean;
  /** By prefab, the key of the record that shapes other objects here and is none itself: a root, or a variant's base. */
  folded?: Map<string, string>;
  /** Why the contents are incomplete. */
  fault?: string;
}

/** The source of a component's type, whether it is in place or a reference. */
export function typeOfRecord(project: ProjectReader, { type, file }: ComponentRecord): ComponentType | undefined {
  const { registry } = project;
  const found = type === undefined ? registry.componentTypeForFile(file ?? '') : findComponentType(project, type);
  return found && file !== undefined ? withDeclaredFields(project, found, rooted(file)) : found;
}

const NO_FILES: ReadonlySet<string> = new Set();

function keepsShape(before: ObjectRecord, after: ObjectRecord): boolean {
  if (
    before.key !== after.key ||
    before.id !== after.id ||
    before.parent !== after.parent ||
    before.under !== after.under
  )
    return false;
  if (before.overrides !== after.overrides || before.values.prefab !== after.values.prefab) return false;
  if (before.values.instancing !== after.values.instancing || before.values.isRoot !== after.values.isRoot)
    return false;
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

  /**
   * The object with the new values of its record, and of the prefab's `root` that it is. Undefined if more than values has
   * changed, which takes a new expansion.
   */
  revise(object: ResolvedObject, record: ObjectRecord, root = object.asRoot?.root): ResolvedObject | undefined {
    const { address, id, parent, file, scope } = object;
    const oldRoot = object.asRoot?.root;
    if (!keepsShape(object.record, record) || (oldRoot && root && !keepsShape(oldRoot, root))) return undefined;
    const asRoot = object.asRoot && root !== oldRoot ? { ...object.asRoot, root } : object.asRoot;
    const isKept = record.components === object.record.components && root?.components === oldRoot?.components;
    const { components, removed } = isKept ? object : this.componentsOf(record, address, scope, asRoot);
    const { own, inherited, values } = layersOf(record, scope, address, asRoot?.root);
    return { address, id, parent, record, file, scope, asRoot, components, removed, own, inherited, values };
  }

  /** `chain` has the files that lead to the record. */
  private visit(
    expansion: Expansion,
    record: ObjectRecord,
    chain: string[],
    scope: Scope | undefined,
    withContents: boolean,
  ): void {
    const prefix = scope ? `${scope.address}/` : '';
    const address = prefix + record.key;
    const id = `${scope?.id ?? ''}/${record.id}`;
    const hook = record.under === undefined ? '' : `/${record.under}`;
    const isAtTop = record.parent === null || record.parent === scope?.root?.key;
    const parent = isAtTop ? (scope?.address ?? null) : prefix + record.parent + hook;
    let layers = layersOf(record, scope, address);

    const prefab = prefabIn(layers.values);
    const contents = prefab === undefined ? undefined : this.counter.contentsOf(prefab);
    const [innerId, root] = isBase(record) ? [''] : [id, contents?.root];
    const inner = contents && { address, id: innerId, overrides: record.overrides, outer: scope, root };
    const asRoot = root && inner;
    if (root) layers = layersOf(record, scope, address, root);
    const { own, inherited, values } = layers;
    const { components, removed } = this.componentsOf(record, address, scope, asRoot);
    const file = chain[chain.length - 1];
    expansion.objects.push({
      address,
      id,
      parent,
      record,
      file,
      scope,
      asRoot,
      components,
      removed,
      own,
      inherited,
      values,
    });
    this.noteTypes(expansion, components);

    if (prefab === undefined) return;
    noteFile(expansion, prefab);
    if (!contents) return;
    noteFolded(expansion, prefab, contents.bases, root);
    if (!withContents) return;
    const innerChain = [...chain, prefab];
    expansion.fault ??= contentsFault(innerChain, contents);
    for (const child of contents.records)
      if (!expansion.fault && child !== root) this.visit(expansion, child, innerChain, inner, true);
  }

  private noteTypes(expansion: Expansion, components: readonly ResolvedComponent[]): void {
    const { registry } = this.project;
    for (const { record } of components) {
      const { type, file } = record;
      if (type !== undefined && (!registry.componentType(type) || registry.featureGivingWay(type)))
        expansion.hasOwnTypes = true;
      if (file !== undefined) noteFile(expansion, rooted(file));
    }
  }

  /** Those of its prefab's root, then its record's, with what each instance around it removes and adds. */
  private componentsOf(record: ObjectRecord, address: string, scope?: Scope, asRoot?: Scope): Parts {
    let parts: Parts = { components: this.stored(record, address, scope) };
    if (asRoot?.root) {
      const ofRoot = this.changedBy(asRoot, address, { components: this.stored(asRoot.root, address, asRoot) });
      parts = withAdded(ofRoot, parts.components, !scope);
    }
    for (let around = scope; around; around = around.outer) parts = this.changedBy(around, address, parts);
    return parts;
  }

  private changedBy(scope: Scope, address: string, parts: Parts): Parts {
    if (!scope.overrides) return parts;
    const isOwn = !scope.outer;
    const kept = without(parts, ({ key }) => isRemoval(overrideOf(scope, componentAddress(address, key))), isOwn);
    const added = addedTo(scope.overrides, innerAddress(scope.address, address));
    return withAdded(
      kept,
      added.map((each) => this.resolve(each, address, scope.outer)),
      isOwn,
    );
  }

  private stored(record: ObjectRecord, address: string, scope: Scope | undefined): readonly ResolvedComponent[] {
    const resolve = (): ResolvedComponent[] => record.components.map((each) => this.resolve(each, address, scope));
    if (!scope || overridesComponents(scope, address, record)) return resolve();
    this.sharedComponents ??= new Map();
    if (this.sharedComponents.has(record)) return this.sharedComponents.get(record) ?? resolve();
    const components = resolve();
    const namesObjects = components.some(
      ({ type, values }) =>
        type && (hasUrls(type) || referencesIn(type.fields, values).some(({ kind }) => kind === 'object')),
    );
    this.sharedComponents.set(record, namesObjects ? undefined : components);
    return components;
  }

  /** `scope` is that of the file which has the record. */
  private resolve(record: ComponentRecord, objectAddress: string, scope: Scope | undefined): ResolvedComponent {
    const type = typeOfRecord(this.project, record);
    const layers = [qualify(type, record.values, scope)];
    if (record.file !== undefined) {
      const filePath = rooted(record.file);
      const file = this.project.files.get(filePath);
      if (file?.kind === 'data') layers.unshift(qualify(type, file.values, scope));
      if (file?.kind === 'text' || file?.kind === 'scene') layers.unshift({ file: filePath });
    }
    if (scope) layers.push(...overrideLayers(scope, componentAddress(objectAddress, record.key), type));
    const { own, inherited, values } = mergeLayers(layers);
    return { key: record.key, id: record.id, type, record, isOwn: !scope, own, inherited, values };
  }
}

type Parts = Pick<ResolvedObject, 'components' | 'removed'>;

/** `isOwn` says that the expanded scene's own file takes them away. */
function without(parts: Parts, isGone: (component: ResolvedComponent) => boolean, isOwn: boolean): Parts {
  const gone = parts.components.filter(isGone);
  if (gone.length === 0) return parts;
  const components = parts.components.filter((each) => !gone.includes(each));
  return { components, removed: isOwn ? [...(parts.removed ?? []), ...gone] : parts.removed };
}

function withAdded(parts: Parts, added: readonly ResolvedComponent[], isOwn: boolean): Parts {
  if (added.length === 0) return parts;
  const { components, removed } = without(parts, (each) => added.some((other) => shadowsComponent(other, each)), isOwn);
  return { components: [...components, ...added], removed };
}

function overridesComponents(innermost: Scope, address: string, { components }: ObjectRecord): boolean {
  for (let scope: Scope | undefined = innermost; scope; scope = scope.outer)
    if (scope.overrides)
      for (const { key } of components) if (overrideOf(scope, componentAddress(address, key))) return true;
  return false;
}

function noteFolded(expansion: Expansion, prefab: string, bases: readonly string[], root?: ObjectRecord): void {
  if (bases.length === 0 && !root) return;
  expansion.folded ??= new Map();
  for (const path of bases) noteFile(expansion, path);
  const variants = [prefab, ...bases];
  const bottom = variants.pop() as string;
  for (const path of variants) expansion.folded.set(path, BASE);
  if (root) expansion.folded.set(bottom, root.key);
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
