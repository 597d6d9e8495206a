import { own } from '../../base/json';
import { isProblemError, messageOf } from '../../base/problem';
import type { CallContext, ComponentTarget, Property } from '../../scripting/api/api';
import type { ScriptValue } from '../../scripting/api/values';
import type { Host } from '../../scripting/typescript/runtime/host';
import { toGame } from '../../scripting/typescript/runtime/script-modules';
import { TYPESCRIPT_HOST } from '../../scripting/typescript/service';
import type { Component } from '../../world/component';
import type { Game } from '../../world/game';
import { cloneState } from '../../world/plain-state';
import type { Memory } from '../../world/systems';
import type { World } from '../../world/world';
import type { Extension, Files } from './interface';
import { type ExtensionComponent, filesOf, Instance } from './self';
import { Recorder, type Shape, type ShapeSource } from './shapes';

const NO_SHAPES: readonly Shape[] = [];

/** Runs the extensions of one game, whether they came with Diorama or are the project's own. */
export class Extensions implements ShapeSource, Memory {
  private readonly game: Game;
  private readonly bundled = new Map<string, Extension>();
  /** By type, those whose `load` has succeeded. */
  private loaded = new Map<string, { extension: Extension; files: Files; shared: unknown }>();
  private readonly instances = new Map<Component, Instance>();
  private readonly reported = new Set<string>();

  constructor(game: Game) {
    this.game = game;
  }

  get typeNames(): string[] {
    const declared = Object.entries(this.game.bundle.declaredTypes ?? {});
    return [
      ...this.bundled.keys(),
      ...declared.flatMap(([name, { extension }]) => (extension && this.game.findComponentType(name) ? name : [])),
    ];
  }

  add<Data extends object, State, Shared>(extension: Extension<Data, State, Shared>): void {
    this.bundled.set(extension.name, extension as object as Extension);
  }

  /** Loads each type from the bundle as it is now, in place of what was loaded before. */
  async load(): Promise<void> {
    const loaded: Extensions['loaded'] = new Map();
    for (const name of this.typeNames) {
      const [extension, files] = [this.definitionOf(name), filesOf(this.game)];
      const result = extension && this.guard(name, undefined, () => ({ pending: extension.load?.(files) }));
      try {
        if (result) loaded.set(name, { extension, files, shared: await result.pending });
      } catch (error) {
        this.report(name, undefined, error);
      }
    }
    this.dispose();
    this.loaded = loaded;
    for (const world of this.game.worlds) world.revisions.invalidate();
  }

  /** Starts it when it is new or has other files, and otherwise says that a field has changed. */
  follow(world: World, component: ExtensionComponent): void {
    const { fields } = this.game.componentType(component.type);
    const files = JSON.stringify(
      Object.keys(fields).map((name) => fields[name].kind === 'asset' && name !== 'material' && component.data[name]),
    );
    if (component.state?.isRunning && component.state.files === files) {
      this.run(world, component, (extension, self) => extension.changed?.(self));
      this.redraw(world, component);
      return;
    }
    if (component.state) this.remove(world, component);
    component.state = { own: undefined, files, isRunning: true, children: new Map() };
    const started = this.run(world, component, (extension, self) => ({ own: extension.start(self) }));
    Object.assign(component.state, started ?? { isRunning: false });
  }

  remove(world: World, component: ExtensionComponent): void {
    this.run(world, component, (extension, self) => extension.stop?.(self));
    for (const child of component.state.children.values()) world.destroyLater(child);
    this.drop(component);
  }

  /** Returns whether its look has changed. */
  update(world: World, component: ExtensionComponent, dt: number): boolean {
    const hasChanged = this.run(
      world,
      component,
      (extension, self) => extension.update !== undefined && extension.update(self, dt) !== false,
    );
    if (hasChanged) this.redraw(world, component);
    return hasChanged === true;
  }

  shapesOf(world: World, component: Component, resolution?: number): readonly Shape[] {
    const known = this.instances.get(component)?.drawn;
    if (known && known.resolution === (resolution ?? known.resolution)) return known.shapes;
    // Drawing must not move the game's random numbers on.
    const random = cloneState(this.game.state.random);
    const shapes = this.run(world, component as ExtensionComponent, (extension, self) => {
      const pen = new Recorder(self.canvases, resolution ?? 1);
      extension.draw?.(self, pen);
      self.drawn = { shapes: pen.shapes, resolution: resolution ?? 1 };
      return pen.shapes;
    });
    Object.assign(this.game.state.random, random);
    return shapes ?? NO_SHAPES;
  }

  namesOf(world: World, component: ExtensionComponent): object {
    const { extension, files, shared } = this.loaded.get(component.type) ?? {};
    if (!extension || !files) return {};
    const self = new Instance(world, component, files, shared);
    const names = this.guard(component.type, undefined, () => extension.names?.(self));
    this.guard(component.type, undefined, () => self.dispose());
    return names ?? {};
  }

  /** For a script, which gets any error as its own. */
  call(caller: CallContext, target: ComponentTarget, name: string, values: unknown[]): unknown {
    return this.runFor(caller, target, (extension, self) => {
      const work = own(extension.functions, name);
      if (!work) throw new Error(`The extension has no function "${name}".`);
      return work(self, ...(toGame(values) as never[]));
    });
  }

  property(target: ComponentTarget, name: string): Property | undefined {
    const { get, set } = own(this.loaded.get(target.component.type)?.extension.properties, name) ?? {};
    if (!get) return undefined;
    return {
      get: () => this.runFor(undefined, target, (_, self) => get(self)) as ScriptValue,
      set: (value) => {
        if (!set) throw new Error(`${name} is read-only.`);
        this.runFor(undefined, target, (_, self) => set(self, toGame(value) as never));
      },
    };
  }

  /** Everything that a snapshot needs is in the components. */
  save(): Uint8Array {
    return new Uint8Array();
  }

  restore(): void {
    for (const component of this.instances.keys()) this.drop(component);
  }

  dispose(): void {
    this.restore();
    for (const [name, { extension, shared }] of this.loaded)
      this.guard(name, undefined, () => extension.unload?.(shared));
    this.loaded.clear();
  }

  private get host(): Host {
    return this.game.services.get(TYPESCRIPT_HOST);
  }

  private pathOf(typeName: string): string | undefined {
    return own(this.game.bundle.declaredTypes, typeName)?.path;
  }

  private definitionOf(name: string): Extension | undefined {
    const path = this.pathOf(name);
    if (path === undefined) return this.bundled.get(name);
    return this.host.module(path)?.extensions.find((extension) => extension.name === name) as Extension | undefined;
  }

  private redraw(world: World, component: Component): void {
    const instance = this.instances.get(component);
    if (instance) instance.drawn = undefined;
    world.components.redraw(component);
  }

  private drop(component: Component): void {
    const instance = this.instances.get(component);
    this.instances.delete(component);
    if (instance) this.guard(component.type, undefined, () => instance.dispose());
  }

  /** Undefined when the component is not running, or `work` has failed, which has then been reported. */
  private run<T>(
    world: World,
    component: ExtensionComponent,
    work: (extension: Extension, self: Instance) => T,
  ): T | undefined {
    const loaded = this.loaded.get(component.type);
    if (!loaded || !component.state?.isRunning) return undefined;
    const self = this.instances.get(component) ?? new Instance(world, component, loaded.files, loaded.shared);
    this.instances.set(component, self);
    const context = { game: this.game, world, entity: component.entity, component: component.id };
    return this.guard(component.type, context, () => work(loaded.extension, self));
  }

  private runFor(
    caller: CallContext | undefined,
    { world, component }: ComponentTarget,
    work: (extension: Extension, self: Instance) => unknown,
  ): unknown {
    const outcome = this.run(world, component as ExtensionComponent, (extension, self) => {
      const outer = self.caller;
      self.caller = caller;
      try {
        return { value: work(extension, self) };
      } catch (error) {
        return { error: error ?? 'It failed.' };
      } finally {
        self.caller = outer;
      }
    });
    if (!outcome)
      throw new Error(
        `${world.idOf(component.entity)}#${component.id} could not start. Mend the error that was reported for it.`,
      );
    if (outcome.error) throw outcome.error;
    this.redraw(world, component);
    return outcome.value;
  }

  /** A project's own code goes through its host, which stops endless loops and knows the line of an error. */
  private guard<T>(typeName: string, context: CallContext | undefined, work: () => T): T | undefined {
    const path = this.pathOf(typeName);
    if (path !== undefined) return this.host.call(path, context, typeName, work);
    try {
      return work();
    } catch (error) {
      if (isProblemError(error)) throw error;
      this.report(typeName, context, error);
      return undefined;
    }
  }

  private report(typeName: string, context: CallContext | undefined, error: unknown): void {
    const { manifest, scene } = this.game.bundle;
    const text = messageOf(error);
    const asset = Object.keys(manifest).find((path) => text.startsWith(`${path} `));
    const message =
      asset || context?.entity === undefined
        ? text
        : `${context.world.idOf(context.entity)}#${context.component}: ${text}`;
    if (this.reported.has(message)) return;
    this.reported.add(message);
    this.game.problems.emit({
      severity: 'error',
      file: asset ?? this.pathOf(typeName) ?? context?.world.options.path ?? scene,
      message,
    });
  }
}
