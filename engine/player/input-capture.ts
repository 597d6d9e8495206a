import { KEY_CODES } from '../document/key-codes';
import type { InputEvent } from '../world/input';

/** In the order of the bits of `PointerEvent.buttons`. */
const MOUSE_BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle'];
/** Left alone, these would scroll the page that the game is embedded in. */
const SCROLLING_KEYS = /^(Arrow|Page|Space$|Home$|End$)/;

/** Turns the browser's events into the plain data that steps take. */
export class InputCapture {
  private queue: InputEvent[] = [];
  private readonly held = new Set<string>();
  private pointer = '';
  private screen = '';
  private readonly canvas: HTMLCanvasElement;

  /** It listens until `signal` aborts. */
  constructor(canvas: HTMLCanvasElement, signal: AbortSignal) {
    this.canvas = canvas;
    addEventListener('keydown', (event) => this.onKeyDown(event), { signal });
    addEventListener('keyup', (event) => this.onKeyUp(event), { signal });
    // A release that happens elsewhere is never heard of.
    addEventListener('blur', () => this.release(() => true), { signal });
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
      canvas.addEventListener(type, (event) => this.onPointer(event), { signal });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  }

  /** What has happened since the last call. */
  take(): InputEvent[] {
    const events = this.queue;
    this.queue = [];
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width > 0 && height > 0 && this.screen !== `${width} ${height}`) {
      this.screen = `${width} ${height}`;
      events.unshift({ screen: [width, height] });
    }
    return events;
  }

  private set(code: string, isDown: boolean): void {
    // A key that a replay could not name is not passed on.
    if (!KEY_CODES.has(code) || this.held.has(code) === isDown) return;
    if (isDown) this.held.add(code);
    else this.held.delete(code);
    this.queue.push(isDown ? { down: code } : { up: code });
  }

  private release(which: (code: string) => boolean): void {
    for (const code of [...this.held].filter(which)) this.set(code, false);
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (SCROLLING_KEYS.test(event.code) && !event.altKey && !event.metaKey) event.preventDefault();
    this.set(event.code, true);
  }

  private onKeyUp({ code }: KeyboardEvent): void {
    this.set(code, false);
    // macOS reports no release of a key while Command is down.
    if (code.startsWith('Meta')) this.release((other) => !MOUSE_BUTTONS.includes(other));
  }

  private onPointer({ type, isPrimary, pointerId, clientX, clientY, buttons }: PointerEvent): void {
    if (!isPrimary) return;
    if (type === 'pointerdown') {
      this.canvas.focus({ preventScroll: true });
      this.canvas.setPointerCapture(pointerId);
    }
    const { left, top } = this.canvas.getBoundingClientRect();
    if (type !== 'pointercancel' && this.pointer !== `${clientX - left} ${clientY - top}`) {
      this.pointer = `${clientX - left} ${clientY - top}`;
      // Of several moves in a row only the last matters.
      if (this.queue.at(-1)?.pointer) this.queue.pop();
      this.queue.push({ pointer: [clientX - left, clientY - top] });
    }
    // A second button sends no pointerdown of its own, so the whole mask is compared.
    for (const [bit, name] of MOUSE_BUTTONS.entries()) this.set(name, (buttons & (1 << bit)) !== 0);
  }
}
