import type { Component } from '../../../world/component';
import { cloneState } from '../../../world/plain-state';
import type { World } from '../../../world/world';
import type { Language } from '../../api/runtime';
import { isScript, type ScriptDefinition } from './definitions';
import type { Host } from './host';
import { type Closure, toGame } from './script-modules';

/** Its data is the script's `self`: `file`, the declared properties, and whatever the script adds. Its state says that `init` has run. */
export type ModuleComponent = Component<{ file: string }, true | undefined>;

type Hook = Exclude<keyof ScriptDefinition, 'kind' | 'state'>;
type HookValues<Name extends Hook> =
  Parameters<NonNullable<ScriptDefinition[Name]>> extends [unknown, ...infer Rest] ? Rest : never;

/** What `self` has already stays, so a reload adds only the state that is new. */
function addState(self: object, state: object): void {
  for (const [key, value] of Object.entries(cloneState({ ...state })))
    if (!Object.hasOwn(self, key)) Reflect.set(self, key, value);
}

/** Calls one function of the component's script, if it has a script and the script has that function. */
export function callHook<Name extends Hook>(
  host: Host,
  world: World,
  component: ModuleComponent,
  name: Name,
  ...values: HookValues<Name>
): unknown {
  const { entity, id, data } = component;
  const script = host.module(data.file)?.exports.default;
  if (!isScript(script)) return undefined;
  if (script.state && (!component.state || name === 'onReload')) addState(data, script.state);
  // A script whose file could not load at first begins as soon as it can.
  if (!component.state && name !== 'final') {
    component.state = true;
    if (name !== 'init') callHook(host, world, component, 'init');
  }
  const hook = component.state && (script[name] as ((...all: unknown[]) => unknown) | undefined);
  return (
    hook && host.call(data.file, { game: world.game, world, entity, component: id }, hook, () => hook(data, ...values))
  );
}

export function createLanguage(host: Host, typeName: string): Language {
  const { game } = host;
  return {
    invoke({ handle, owner }, values) {
      const { path, call } = handle as Closure;
      const world = (owner && game.world(owner.world)) ?? game.mainWorld;
      host.call(path, { game, world, entity: owner?.entity, component: owner?.component }, call, () =>
        call(...toGame(values)),
      );
    },
    input: (world, component, action, details) =>
      component.type === typeName &&
      callHook(host, world, component as ModuleComponent, 'onInput', action, toGame(details)) === true,
  };
}
