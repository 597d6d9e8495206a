import { KEY_CODES } from '../base/key-codes';
import type { Vec2 } from '../base/math/quaternion';
import type { InputEvent } from '../world/input';
import { GamepadWatcher } from './gamepads';

/** In the order of the bits of `PointerEvent.buttons`. */
const MOUSE_BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle'];
/** Left alone, these would scroll the page that the game is embedded in. */
const SCROLLING_KEYS = /^(Arrow|Page|Space$|Home$|End$)/;

export function deviceSizeOf(canvas: HTMLCanvasElement): Vec2 {
  const { width, height } = canvas.getBoundingClientRect();
  return [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
}

/** Turns the browser's events into the plain data that steps take. */
export class InputCapture {
  private queue: InputEvent[] = [];
  private readonly held = new Set<string>();
  private pointer = '';
  /** While the pointer is locked, this goes on past the edges. */
  private at: Vec2 = [0, 0];
  private wantsLock = false;
  private cursor = '';
  private screen = '';
  private readonly gamepads = new GamepadWatcher();
  /** The browser's id for each finger, at the index that the game knows it by. */
  private readonly fingers: (number | undefined)[] = [];
  private readonly canvas: HTMLCanvasElement;
  private readonly countsDevicePixels: boolean;

  /** It listens until `signal` aborts. Places and sizes are in CSS pixels, unless it `countsDevicePixels`. */
  constructor(canvas: HTMLCanvasElement, signal: AbortSignal, countsDevicePixels = false) {
    this.canvas = canvas;
    this.countsDevicePixels = countsDevicePixels;
    addEventListener('keydown', (event) => this.onKeyDown(event), { signal });
    addEventListener('keyup', (event) => this.onKeyUp(event), { signal });
    // A release that happens elsewhere is never heard of.
    addEventListener('blur', () => this.release(() => true), { signal });
    for (const type of ['focus', 'blur'])
      addEventListener(type, () => this.queue.push({ focus: type === 'focus' }), { signal });
    canvas.addEventListener('wheel', (event) => this.onWheel(event), { signal, passive: false });
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
      canvas.addEventListener(type, (event) => this.onPointer(event), { signal });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  }

  /** The screen's size, as a `screen` event reports it. */
  get size(): Vec2 {
    const { canvas } = this;
    return this.countsDevicePixels ? deviceSizeOf(canvas) : [canvas.clientWidth, canvas.clientHeight];
  }

  /** What has happened since the last call. */
  take(): InputEvent[] {
    const events = [...this.queue, ...this.gamepads.take()];
    this.queue = [];
    const [width, height] = this.size;
    if (width > 0 && height > 0 && this.screen !== `${width} ${height}`) {
      this.screen = `${width} ${height}`;
      events.unshift({ screen: [width, height] });
    }
    return events;
  }

  /** Adds an event from another source. */
  send(event: InputEvent): void {
    this.queue.push(event);
  }

  /** A browser locks the pointer only just after a click, so each click asks again. */
  setLock(isWanted: boolean): void {
    if (isWanted === this.wantsLock) return;
    this.wantsLock = isWanted;
    if (isWanted) this.lock();
    else if (document.pointerLockElement === this.canvas) document.exitPointerLock();
  }

  setCursor(shape: string): void {
    if (shape !== this.cursor) this.canvas.style.cursor = shape;
    this.cursor = shape;
  }

  /** Where it is refused, or absent as on iOS, the game goes on with a free pointer. */
  private lock(): void {
    this.canvas.requestPointerLock?.()?.catch(() => {});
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
    this.set(event.code, true);
    // Whoever has put a text box on the page reports what is typed into it.
    if (event.target instanceof HTMLInputElement) return;
    if (SCROLLING_KEYS.test(event.code) && !event.altKey && !event.metaKey) event.preventDefault();
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
    if ([...event.key].length === 1 && !isShortcut) this.queue.push({ text: event.key });
  }

  private onWheel(event: WheelEvent): void {
    // It would scroll the page that the game is embedded in. With Ctrl it is the browser's zoom.
    if (!event.ctrlKey) event.preventDefault();
    const wheel = -Math.sign(event.deltaY);
    if (wheel !== 0 && this.queue.at(-1)?.wheel !== wheel) this.queue.push({ wheel });
  }

  private onTouch(type: string, pointerId: number, at: Vec2): void {
    const { fingers, queue } = this;
    if (type === 'pointerdown')
      fingers[fingers.includes(undefined) ? fingers.indexOf(undefined) : fingers.length] = pointerId;
    const id = fingers.indexOf(pointerId);
    if (id < 0) return;
    const isLifted = type === 'pointerup' || type === 'pointercancel';
    if (isLifted) fingers[id] = undefined;
    queue.push({ touch: isLifted ? { id } : { id, at } });
  }

  private onKeyUp({ code }: KeyboardEvent): void {
    this.set(code, false);
    // macOS reports no release of a key while Command is down.
    if (code.startsWith('Meta')) this.release((other) => !MOUSE_BUTTONS.includes(other));
  }

  private onPointer(event: PointerEvent): void {
    const { type, isPrimary, pointerId, pointerType, clientX, clientY, buttons } = event;
    const { left, top } = this.canvas.getBoundingClientRect();
    const scale = this.countsDevicePixels ? devicePixelRatio : 1;
    const at: Vec2 = [(clientX - left) * scale, (clientY - top) * scale];
    if (pointerType === 'touch') this.onTouch(type, pointerId, at);
    if (!isPrimary) return;
    const isLocked = document.pointerLockElement === this.canvas;
    this.at = isLocked ? [this.at[0] + event.movementX * scale, this.at[1] + event.movementY * scale] : at;
    if (type === 'pointerdown' && !isLocked) {
      this.canvas.focus({ preventScroll: true });
      this.canvas.setPointerCapture(pointerId);
      if (this.wantsLock) this.lock();
    }
    if (type !== 'pointercancel' && this.pointer !== String(this.at)) {
      this.pointer = String(this.at);
      // Of several moves in a row only the last matters.
      if (this.queue.at(-1)?.pointer) this.queue.pop();
      this.queue.push({ pointer: this.at });
    }
    // A second button sends no pointerdown of its own, so the whole mask is compared.
    for (const [bit, name] of MOUSE_BUTTONS.entries()) this.set(name, (buttons & (1 << bit)) !== 0);
  }
}
