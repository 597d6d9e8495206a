import type { Json } from '../base/json';
import type { Field } from '../document/schema/fields';
import type { Component } from '../world/component';
import type { ServiceKey } from '../world/services';
import type { World } from '../world/world';

/** A declared field whose value a script language keeps. The component's own data has only what it began with. */
export interface ScriptProperty {
  /** In the form that a file stores. */
  get(): Json;
  /** Takes a value in the form that a component's data holds. */
  set(live: unknown): void;
}

export const SCRIPT_PROPERTIES: ServiceKey<
  (world: World, component: Component, name: string, field: Field) => ScriptProperty | undefined
> = { name: 'script properties' };

/** For a component type whose fields only say how it starts, such as a body's velocity: their values of the moment. */
export const liveFieldsOf = (
  typeName: string,
): ServiceKey<(world: World, component: Component, name: string) => ScriptProperty | undefined> => ({
  name: `live fields of ${typeName}`,
});
