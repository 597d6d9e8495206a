import type { Address } from '../world/messages';
import type { Scope, Value } from './values';

/** Lines of a step past this many are not followed, which bounds what an endless loop costs. */
const MAX_EVENTS = 500_000;

/** One call of a game's function that is in progress. Its methods may be used only while a listener is being told. */
export abstract class Activation {
  abstract readonly file: string;
  /** The line on which its function starts, or 0 for a file's top level. */
  abstract readonly header: number;
  /** The first and last lines of the statement that it is at. */
  line = 0;
  endLine = 0;
  /** The numbers, within the step, of its first and latest lines. They are -1 until it has come to one. */
  firstEvent = -1;
  lastEvent = -1;
  /** Stands for its generator or coroutine, from one step to another. */
  task = 0;
  /** It is taking up the line at which it waited, which a breakpoint has had already. */
  isResumed = false;
  /** The innermost call beneath it that has come to a line. */
  caller: Activation | undefined;

  abstract name(): string;
  abstract scopes(): Scope[];
  /** It throws for a faulty expression. */
  abstract evaluate<T>(expression: string, use: (value: Value) => T): T;
  /** The component whose code is running. Only the innermost call knows. */
  abstract owner(): Address | undefined;
}

export interface TraceListener {
  /** A line is about to run. */
  line?(activation: Activation): void;
  /** The call waits in its latest line, to be resumed later. */
  wait?(activation: Activation): void;
  /** Whatever has changed since the last call of this is the work of the tracer's `current` line, or else of its `system`. */
  turn?(): void;
}

/** Follows one game's calls and lines, across both languages. A step that runs again has the same lines in the same order. */
export class Tracer {
  /** Outermost first. */
  readonly stack: Activation[] = [];
  /** The part of the engine that is running. */
  system = '';
  /** False between steps, and while a listener is told, since that may evaluate the game's code. */
  isOn = false;
  private eventCount = 0;
  private listener: TraceListener = {};

  /** The innermost call that has come to a line. */
  get current(): Activation | undefined {
    const top = this.stack[this.stack.length - 1] as Activation | undefined;
    return top && top.lastEvent < 0 ? top.caller : top;
  }

  begin(listener: TraceListener, system: string): void {
    Object.assign(this, { listener, system, eventCount: 0, isOn: true });
  }

  end(): void {
    this.turn();
    this.stack.length = 0;
    this.isOn = false;
  }

  enterSystem(name: string): void {
    this.turn();
    this.system = name;
  }

  push(activation: Activation): void {
    this.turn();
    activation.caller = this.current;
    this.stack.push(activation);
  }

  /** Leaves this many calls. */
  popTo(depth: number): void {
    if (depth >= this.stack.length) return;
    this.turn();
    this.stack.length = depth;
  }

  /** `activation` is the innermost call. */
  reach(activation: Activation, line: number, endLine = line): void {
    if (this.eventCount >= MAX_EVENTS) return;
    this.turn();
    activation.line = line;
    activation.endLine = endLine;
    activation.lastEvent = this.eventCount++;
    if (activation.firstEvent < 0) activation.firstEvent = activation.lastEvent;
    if (!this.listener.line) return;
    this.isOn = false;
    this.listener.line(activation);
    this.isOn = true;
  }

  noteWait(activation: Activation): void {
    if (this.isOn && activation.lastEvent >= 0) this.listener.wait?.(activation);
  }

  private turn(): void {
    if (!this.isOn || !this.listener.turn) return;
    this.isOn = false;
    this.listener.turn();
    this.isOn = true;
  }
}
