import type { Component } from '../world/component';
import type { World } from '../world/world';
import type { Value } from './values';

/** How the debugger reads the scripts of one language between two lines, or two steps. */
export interface ScriptAccess {
  /** Undefined for a component that is no script of this language, or has not begun. */
  withSelf<T>(component: Component, use: (self: Value) => T): T | undefined;
}

/** `ScriptAccess` for the debugger's private copy of the game, whose state it may disturb. */
export interface TracedLanguage extends ScriptAccess {
  /** The type of component that runs its scripts. */
  readonly componentType: string;
  /** Called before and after a traced step. */
  setTracing?(isOn: boolean): void;
  /** With the script's `self` and its file's variables in scope. It throws for a faulty expression. */
  evaluateIn<T>(world: World, component: Component, expression: string, use: (value: Value) => T): T;
}
