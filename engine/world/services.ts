import type { Json } from '../base/json';
import type { Bounds } from '../base/math/affine';
import type { Component } from './component';
import type { World } from './world';

/** Names a service, and gives its type. Keys match by name, since each script of an export has its own copy of them. */
export interface ServiceKey<Service> {
  readonly name: string;
  /** Exists only for the type checker. */
  readonly service?: Service;
}

/** What the features of one game offer each other. A service holds no state of the simulation. */
export class Services {
  private readonly byName = new Map<string, unknown>();

  provide<Service>(key: ServiceKey<Service>, service: NoInfer<Service>): void {
    this.byName.set(key.name, service);
  }

  /** Undefined in a game that lacks the feature which provides it. */
  find<Service>(key: ServiceKey<Service>): Service | undefined {
    return this.byName.get(key.name) as Service | undefined;
  }

  get<Service>(key: ServiceKey<Service>): Service {
    const service = this.find(key);
    if (service === undefined) throw new Error(`This game has no ${key.name}.`);
    return service;
  }
}

/** The part of a world that its main view shows, or null while nothing looks at it. */
export const VISIBLE_BOUNDS: ServiceKey<(world: World) => Bounds | null> = { name: 'visible bounds' };

/** The id of the world that a component has loaded, if it has loaded one. */
export const HOSTED_WORLD: ServiceKey<(component: Component) => number | undefined> = { name: 'hosted world' };

/** A value that the whole game shares, as JSON, or undefined if there is none of that name. Asking changes nothing. */
export const SHARED_VALUE: ServiceKey<(name: string) => Json | undefined> = { name: 'shared value' };
