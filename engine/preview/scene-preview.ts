import type { Unsubscribe } from '../base/emitter';
import { type JsonObject, jsonEqual } from '../base/json';
import type { Pose } from '../base/math/affine';
import { MultiMap } from '../base/multi-map';
import { hasErrors } from '../base/problem';
import { bakeComponent } from '../bundle/bake';
import { validateValues } from '../document/checks/validation';
import { findBuiltInType } from '../document/model/declared-types';
import type { ExpandedScene, SceneChange } from '../document/model/expanded-scene';
import { poseOf, type ResolvedComponent, type ResolvedObject } from '../document/model/expansion';
import { componentAddress, splitAddress } from '../document/model/ids';
import type { Change } from '../document/model/patch';
import { fileAt } from '../document/model/text-analysis';
import type { ProjectIndex } from '../document/project-index';
import { liveData } from '../document/schema/field-values';
import type { ComponentSpec } from '../world/bundle';
import { emptyBundle } from '../world/bundle';
import type { Component } from '../world/component';
import { type Entity, indexOf, NO_ENTITY } from '../world/entity';
import type { RuntimeFeature } from '../world/feature';
import { Game } from '../world/game';
import { attachSpec } from '../world/instantiate';
import type { World } from '../world/world';

interface Shown {
  /** The last values that were valid. */
  spec: ComponentSpec;
  component: Component;
}

interface Entry {
  entity: Entity;
  isHidden: boolean;
  /** What `shown` was made from. */
  components?: readonly ResolvedComponent[];
  /** By component key. */
  shown: Map<string, Shown>;
}

/**
 * A world that mirrors a scene as it is edited, for the viewport to draw. Only simulations that preview run in it.
 * A component whose values turn invalid keeps its last valid ones.
 */
export class ScenePreview {
  readonly scene: ExpandedScene;
  readonly game: Game;
  readonly world: World;
  private readonly index: ProjectIndex;
  private readonly entries = new Map<string, Entry>();
  private readonly addresses = new Map<Entity, string>();
  /** By flat id, the components that name it. Their data holds its entity, which changes when it is deleted and comes back. */
  private readonly referrers = new MultiMap<string, Component>();
  /** Data files that had an error. Another file may mend it, as a picture that comes back does. */
  private readonly withheld = new Set<string>();
  /** During one `sync`: the specs of components inside prefabs, which many instances may share. */
  private readonly sharedSpecs = new Map<ResolvedComponent, ComponentSpec | undefined>();
  private leftOut: ReadonlySet<string> = new Set();
  private readonly subscriptions: Unsubscribe[];

  /** `features` are as `importPreviewFeatures` gives them. */
  constructor(index: ProjectIndex, scene: ExpandedScene, features: readonly RuntimeFeature[]) {
    this.index = index;
    this.scene = scene;
    this.game = new Game(emptyBundle(index.settings, scene.path), features);
    this.copyFiles([...index.project.registry.builtIns.keys(), ...index.project.files.keys()]);
    this.world = this.game.createWorld({ path: scene.path });
    this.sync(
      Array.from(scene.descendants(), ({ address }) => address),
      true,
    );
    this.subscriptions = [
      scene.changes.subscribe((change) => this.follow(change)),
      index.changes.subscribe((change) => this.followFiles(change)),
    ];
  }

  entityAt(address: string): Entity {
    return this.entries.get(address)?.entity ?? NO_ENTITY;
  }

  /** By `objectAddress#componentKey`. */
  componentAt(address: string): Component | undefined {
    const [objectAddress, key = ''] = splitAddress(address);
    return this.entries.get(objectAddress)?.shown.get(key)?.component;
  }

  addressOf(entity: Entity): string | undefined {
    return this.addresses.get(entity);
  }

  addressOfComponent(component: Component): string | undefined {
    const address = this.addresses.get(component.entity) ?? '';
    const key = [...(this.entries.get(address)?.shown ?? [])].find(([, shown]) => shown.component === component)?.[0];
    return key === undefined ? undefined : componentAddress(address, key);
  }

  /** Puts an object back as the scene has it, after a preview has written to it. */
  restore(entity: Entity): void {
    const address = this.addresses.get(entity) ?? '';
    const object = this.scene.get(address);
    if (!object) return;
    this.place(object);
    for (const { spec, component } of this.entries.get(address)?.shown.values() ?? []) this.rewrite(component, spec);
    this.showOrHide(object);
  }

  /** Hidden in the editor, itself or through a parent, or left out. */
  isHidden(address: string): boolean {
    return this.leftOut.has(address) || (this.entries.get(address)?.isHidden ?? false);
  }

  /** Hides these objects, without their children, and without a change to the scene. */
  leaveOut(addresses: ReadonlySet<string>): void {
    if (addresses === this.leftOut || addresses.size + this.leftOut.size === 0) return;
    this.leftOut = addresses;
    for (const object of this.scene.descendants()) this.showOrHide(object);
    this.world.settle();
  }

  dispose(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
    this.game.dispose();
  }

  private copyFiles(paths: Iterable<string>): void {
    const { bundle } = this.game;
    bundle.settings = this.index.settings;
    for (const path of paths) {
      const file = fileAt(this.index.project, path);
      if (file?.kind === 'text') bundle.texts[path] = file.text;
      else if (file?.kind === 'data' && hasErrors(this.index.problemsOfFile(path))) this.withheld.add(path);
      else if (file?.kind === 'data') bundle.data[path] = file.values;
    }
  }

  private followFiles({ files }: Change): void {
    if (files.size === 0) return;
    const waiting = [...this.withheld];
    this.withheld.clear();
    this.copyFiles([...files, ...waiting]);
    this.world.revisions.invalidate();
  }

  /** Objects that have only been given a new pose need none of the care that other changes do. */
  private follow({ revised, addresses, restructured }: SceneChange): void {
    const posed: string[] = [];
    let last: { values: JsonObject; pose: Pose } | undefined;
    for (const revisions of restructured ? [] : revised.values()) {
      for (const { before, after } of revisions) {
        if (before.components !== after.components || before.values.hiddenInEditor !== after.values.hiddenInEditor)
          continue;
        // The instances of a prefab share its values.
        if (last?.values !== after.values) last = { values: after.values, pose: poseOf(after.values) };
        this.world.transforms.setPose(this.entityAt(after.address), last.pose);
        posed.push(after.address);
      }
    }
    const rest = new Set(posed.length < addresses.size ? addresses : []);
    if (rest.size > 0) for (const address of posed) rest.delete(address);
    this.sync(rest, restructured);
  }

  private sync(addresses: Iterable<string>, restructured: boolean): void {
    const { scene, world } = this;
    const present: ResolvedObject[] = [];
    const lastEntities = new Map<string, Entity>();
    for (const address of addresses) {
      const object = scene.get(address);
      if (this.referrers.size > 0) {
        for (const id of [object?.id, this.entries.has(address) ? world.idOf(this.entityAt(address)) : undefined])
          if (id && this.referrers.get(id).size > 0 && !lastEntities.has(id)) lastEntities.set(id, world.find(id));
      }
      if (object) present.push(object);
      else this.remove(address);
    }
    for (const object of present) this.place(object);
    // What the scene hangs inside a prefab instance changes its parent when the prefab does, without being edited.
    const hanging = restructured ? present.flatMap(({ address }) => scene.scene.childrenOf(address)) : [];
    const moved =
      hanging.length > 0 ? [...new Set([...present, ...hanging.flatMap((key) => scene.get(key) ?? [])])] : present;
    if (restructured) {
      // Moving everything to the top first means that no step on the way to the new tree is a cycle.
      for (const { address } of moved) world.setParent(this.entityAt(address), NO_ENTITY);
      const byParent = new MultiMap<string | null, string>();
      for (const object of moved) byParent.add(scene.parentOf(object)?.address ?? null, object.address);
      for (const parent of byParent.keys()) this.attachChildren(parent, byParent.get(parent));
    }
    for (const object of present) this.syncComponents(object);
    this.sharedSpecs.clear();
    for (const [id, entity] of lastEntities) if (world.find(id) !== entity) this.relink(id);
    for (const object of moved) this.syncVisibility(object);
    world.settle();
  }

  /** The children before the first that has `moved` are in order already, so adding one costs the same among thousands. */
  private attachChildren(parent: string | null, moved: ReadonlySet<string>): void {
    const children = this.scene.childrenOf(parent);
    let first = children.length;
    for (let missing = moved.size; missing > 0 && first > 0; ) if (moved.has(children[--first])) missing--;
    const parentEntity = parent === null ? NO_ENTITY : this.entityAt(parent);
    for (const child of children.slice(first)) this.world.setParent(this.entityAt(child), parentEntity);
  }

  private remove(address: string): void {
    const { world } = this;
    const entity = this.entityAt(address);
    if (entity === NO_ENTITY) return;
    for (const child of world.childrenOf(entity)) world.setParent(child, world.parentOf(entity));
    world.destroy(entity);
    this.entries.delete(address);
    this.addresses.delete(entity);
  }

  private place({ address, id, values }: ResolvedObject): void {
    const { world } = this;
    let entity = this.entityAt(address);
    if (entity === NO_ENTITY) {
      // Its id may still belong to an object that is renamed later in this batch.
      entity = world.spawn(world.find(id) === NO_ENTITY ? id : `#${address}`);
      this.entries.set(address, { entity, isHidden: false, shown: new Map() });
      this.addresses.set(entity, address);
    }
    if (world.idOf(entity) !== id) world.state.objects.rename(entity, id);
    world.transforms.setPose(entity, poseOf(values));
  }

  private validSpec(
    resolved: ResolvedComponent,
    last: Shown | undefined,
    isShared: boolean,
  ): ComponentSpec | undefined {
    const shared = isShared ? this.sharedSpecs.get(resolved) : undefined;
    if (shared) return shared;
    const { type, values, id } = resolved;
    if (type?.extension) this.game.addComponentType(type);
    // The project's other types have nothing to show.
    if (!type || !(type.extension || findBuiltInType(this.index.project, type.name))) return undefined;
    if (hasErrors(validateValues(type.storedFields, values, type.validate)))
      return last?.spec.type === type.name ? { ...last.spec, id } : undefined;
    const spec = bakeComponent(resolved);
    if (isShared) this.sharedSpecs.set(resolved, spec);
    return spec;
  }

  private syncComponents(object: ResolvedObject): void {
    const { world } = this;
    const entry = this.entries.get(object.address) as Entry;
    if (entry.components === object.components) return;
    entry.components = object.components;
    const before = entry.shown;
    const specs = new Map(
      object.components.map((each) => [each.key, this.validSpec(each, before.get(each.key), !!object.scope)]),
    );
    for (const [key, { component }] of before) {
      if (specs.get(key)?.id !== component.id || specs.get(key)?.type !== component.type)
        world.components.remove(component);
    }
    entry.shown = new Map();
    for (const [key, spec] of specs) {
      if (!spec) continue;
      const last = before.get(key);
      const kept = last?.component.removed ? undefined : last?.component;
      const targets: string[] = [];
      const entityOf = (id: string): Entity => {
        targets.push(id);
        return world.find(id);
      };
      const component = kept ?? attachSpec(world, entry.entity, spec, entityOf);
      for (const id of targets) this.referrers.add(id, component);
      entry.shown.set(key, { spec, component });
      if (!kept) {
        world.components.announce(component);
      } else if (!jsonEqual(spec, last?.spec)) {
        this.rewrite(component, spec);
      }
    }
    const ordered = Array.from(entry.shown.values(), ({ component }) => component);
    if (world.components.of(entry.entity).every((component, i) => component === ordered[i])) return;
    world.state.objects.components[indexOf(entry.entity)] = ordered;
    world.revisions.invalidate();
  }

  private rewrite(component: Component, spec: ComponentSpec): void {
    const { world } = this;
    component.data = liveData(this.game.componentType(spec.type).fields, spec.values, (id) => {
      this.referrers.add(id, component);
      return world.find(id);
    });
    world.components.setPose(component, spec.pose);
    world.components.touch(component);
  }

  private relink(id: string): void {
    const components = [...this.referrers.get(id)];
    this.referrers.clear(id);
    for (const component of components) {
      const shown = this.entries.get(this.addresses.get(component.entity) ?? '')?.shown.values() ?? [];
      const spec = [...shown].find((each) => each.component === component)?.spec;
      if (spec) this.rewrite(component, spec);
    }
  }

  private syncVisibility(root: ResolvedObject): void {
    if (this.showOrHide(root)) for (const object of this.scene.descendants(root.address)) this.showOrHide(object);
  }

  /** Returns whether that changed. */
  private showOrHide(object: ResolvedObject): boolean {
    const entry = this.entries.get(object.address) as Entry;
    const parent = this.scene.parentOf(object);
    const wasHidden = entry.isHidden;
    entry.isHidden =
      object.values.hiddenInEditor === true || this.entries.get(parent?.address ?? '')?.isHidden === true;
    for (const { spec, component } of entry.shown.values())
      this.world.components.setEnabled(component, !spec.disabled && !this.isHidden(object.address));
    return entry.isHidden !== wasHidden;
  }
}
