import type { Json } from '../../base/json';
import { loadScript } from '../load-script';
import type { FromPlayer } from '../protocol';
import type { Rewind } from '../rewind';

export interface SessionHost {
  rewind: Rewind;
  send(message: FromPlayer): void;
  isRunning(): boolean;
}

export interface DebugSession {
  /** `name` is a key of `DebuggerRequests`. */
  answer(name: string, argument: Json): Promise<Json>;
  /** Called after each step that the player takes: whether it came to a breakpoint. It opens that, or the step's error. */
  stopsHere(hasError: boolean): boolean | Promise<boolean>;
}

/** The debugger is a script of its own, with a parser in it, so that a play which needs none does not wait for it. */
const shared = globalThis as { dioramaDebugger?: (host: SessionHost) => DebugSession };

export function offerDebugger(create: (host: SessionHost) => DebugSession): void {
  shared.dioramaDebugger = create;
}

export async function loadDebugger(host: SessionHost): Promise<DebugSession> {
  if (!shared.dioramaDebugger) await loadScript('debugger.js');
  return shared.dioramaDebugger?.(host) as DebugSession;
}
