import { compose, decompose, identity, invert, multiply, transformPoint } from '../../base/math/affine';
import { quatFromRotation, type Vec3 } from '../../base/math/quaternion';
import { messageOf } from '../../base/problem';
import { decodeLeniently } from '../../base/text';
import type { CallContext } from '../../scripting/api/api';
import type { ScriptRuntime } from '../../scripting/api/runtime';
import { scriptsOf } from '../../scripting/api/service';
import { callerOf, requireObject, toUrl, urlOf } from '../../scripting/api/urls';
import { type Callback, hash, hasTag, numbersOf, type ScriptValue } from '../../scripting/api/values';
import { gameGlobals } from '../../scripting/typescript/runtime/sandbox';
import type { Component } from '../../world/component';
import type { Entity } from '../../world/entity';
import type { Game } from '../../world/game';
import { assetBytesIn } from '../../world/manifest';
import type { Address } from '../../world/messages';
import type { World } from '../../world/world';
import type { Files, Listener, Point, Self } from './interface';
import type { Shape } from './shapes';

export interface ExtensionState {
  /** What the extension's `start` returned. */
  own: unknown;
  /** The values of its asset fields when it started. */
  files: string;
  /** False when `start` has failed, after which it does nothing until a field is changed. */
  isRunning: boolean;
  children: Map<string, Entity>;
}

export type ExtensionComponent = Component<Record<string, unknown>, ExtensionState>;

interface Hearer extends Listener {
  callback?: Callback;
  address?: Address;
}

export function filesOf(game: Game): Files {
  const libraries = new Map<string, unknown>();
  const bytes = (path: string): Uint8Array => {
    const { texts } = game.bundle;
    const found =
      assetBytesIn(game.bundle, path) ??
      (Object.hasOwn(texts, path) ? new TextEncoder().encode(texts[path]) : undefined);
    if (!found)
      throw new Error(`${path} is not part of this game. Name it in a field, or write its path as one string.`);
    return found;
  };
  const text = (path: string): string => decodeLeniently(bytes(path));
  return {
    paths: [...Object.keys(game.bundle.manifest), ...Object.keys(game.bundle.texts)],
    settings: game.bundle.settings,
    bytes,
    text,
    library(path, variable) {
      const [key, globals, source] = [`${variable} ${path}`, gameGlobals(game), text(path)];
      try {
        if (!libraries.has(key))
          libraries.set(
            key,
            new Function(...Object.keys(globals), `${source}\n;return ${variable}`)(...Object.values(globals)),
          );
      } catch (error) {
        throw new Error(
          `${path} cannot be loaded. It must be a plain script that defines "${variable}": ${messageOf(error)}`,
        );
      }
      return libraries.get(key);
    },
  };
}

/** What an extension gets as `self`. It holds no state of the simulation, only what can be made again. */
export class Instance implements Self<object, unknown, unknown> {
  readonly world: World;
  readonly component: ExtensionComponent;
  readonly files: Files;
  readonly shared: unknown;
  /** The script that is calling one of its functions. */
  caller: CallContext | undefined;
  /** What it last drew. Absent once that is out of date. */
  drawn: { shapes: readonly Shape[]; resolution: number } | undefined;
  readonly canvases: OffscreenCanvas[] = [];
  private readonly kept = new Map<string, { version: string | number; value: unknown; dispose(): void }>();

  constructor(world: World, component: ExtensionComponent, files: Files, shared: unknown) {
    this.world = world;
    this.component = component;
    this.files = files;
    this.shared = shared;
  }

  get data(): object {
    return this.component.data;
  }

  get state(): unknown {
    return this.component.state.own;
  }

  keep<T>(name: string, version: string | number, make: () => T, dispose?: (value: T) => void): T {
    const known = this.kept.get(name);
    if (known?.version === version) return known.value as T;
    this.kept.delete(name);
    known?.dispose();
    const value = make();
    this.kept.set(name, { version, value, dispose: () => dispose?.(value) });
    return value;
  }

  listener(callback?: unknown): Listener {
    if (callback !== undefined && !hasTag(callback, 'callback')) throw new Error('The callback must be a function.');
    const hearer: Hearer = { kind: 'listener', callback, address: this.caller && callerOf(this.caller) };
    return hearer;
  }

  tell(listener: Listener | undefined, name: string, details: object = {}): void {
    const {
      world,
      component: { entity, id },
    } = this;
    const { callback, address = { world: world.id, entity } } = (listener ?? {}) as Hearer;
    if (callback) this.scripts?.invoke(callback, hash(name), details as ScriptValue, urlOf(world, entity, id));
    else world.post({ to: address, name, data: details, sender: { world: world.id, entity, component: id } });
  }

  release(listener: Listener | undefined): void {
    this.scripts?.release((listener as Hearer | undefined)?.callback);
  }

  placeChild(
    name: string,
    { x, y, angle = 0, scaleX = 1, scaleY = 1 }: Parameters<Self<object, unknown, unknown>['placeChild']>[1],
  ): string {
    const {
      world,
      component: { entity, id, matrix, state },
    } = this;
    if (![x, y, angle, scaleX, scaleY].every(Number.isFinite))
      throw new Error(`The place of "${name}" must be finite numbers.`);
    if (!world.isAlive(state.children.get(name) ?? -1))
      state.children.set(name, world.spawn(`${world.idOf(entity)}/${id}/${name.replace(/[#:/]/g, '_')}`, entity));
    const child = state.children.get(name) as Entity;
    const pose = { position: [x, y, 0] as Vec3, rotation: quatFromRotation(angle), scale: [scaleX, scaleY, 1] as Vec3 };
    world.transforms.setPose(child, matrix ? decompose(multiply(matrix, compose(pose))) : pose);
    return world.idOf(child);
  }

  toLocal(target: unknown): Point {
    const {
      world,
      component: { entity, matrix },
    } = this;
    const context = this.caller ?? { game: world.game, world, entity };
    const positionAt = (): Vec3 => {
      const object = requireObject(context, toUrl(context, target));
      return object.world.transforms.worldPosition(object.entity);
    };
    const [x, y, z = 0] = numbersOf(target) ?? positionAt();
    const toWorld = multiply(world.transforms.worldMatrix(entity), matrix ?? identity());
    const local = transformPoint(invert(toWorld) ?? identity(), x, y, z);
    return { x: local[0], y: local[1] };
  }

  dispose(): void {
    for (const { dispose } of [...this.kept.values()].reverse()) dispose();
    this.kept.clear();
  }

  private get scripts(): ScriptRuntime | undefined {
    return scriptsOf(this.world);
  }
}
