import type { Callback } from '../../scripting/api/values';
import type { ServiceKey } from '../../world/services';

/** An action has bindings of its own on each. The mouse counts as part of the keyboard. */
export type BindingDevice = 'keyboard' | 'gamepad';

/** A wait for the input that an action is to have. */
export interface Capture {
  action: string;
  device: BindingDevice;
  /** Which of its inputs on the device is replaced, from 0. */
  slot: number;
  secondsLeft: number;
  /** Hears the input, or nothing if the wait is given up. */
  callback?: Callback;
}

/** Each throws for an action or an input that does not exist. Without a device, the one in use is meant. */
export interface Rebinding {
  actions(): string[];
  inputsOf(action: string, device?: string): string[];
  /** Returns the other actions that had the input, and have been given the replaced one instead. */
  set(action: string, input: string, slot?: number): string[];
  clear(action: string, device?: string): void;
  capture(action: string, options?: { device?: string; slot?: number; callback?: Callback }): void;
  capturing(): Capture | undefined;
  cancel(): void;
  /** To the project's own, for one action or for all. */
  reset(action?: string): void;
  save(): void;
  /** To what was last saved. */
  revert(): void;
}

export const REBINDING: ServiceKey<Rebinding> = { name: 'rebinding' };
