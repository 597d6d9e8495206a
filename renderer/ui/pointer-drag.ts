import { flushSync } from 'react-dom';

/** Where the pointer is and which modifiers are held. */
export interface PointerState {
  clientX: number;
  clientY: number;
  shiftKey: boolean;
  altKey: boolean;
  /** Control, or Command on a Mac. */
  modKey: boolean;
}

export interface PointerDrag {
  /** Also called when a modifier changes. */
  move(pointer: PointerState): void;
  end?(pointer: PointerState): void;
  /** Escape was pressed, or the window lost the pointer. */
  cancel?(): void;
}

interface Modifiers {
  shiftKey: boolean;
  altKey: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
}

type Press = Modifiers & { clientX: number; clientY: number };

/** CSS pixels that a press may wander and still be a click. */
const CLICK_SLOP = 3;

let lastPress = Promise.resolve();

/** Resolves once the press that is being followed, if any, has ended. */
export const pressEnded = (): Promise<void> => lastPress;

export function pointerStateOf(
  { clientX, clientY }: { clientX: number; clientY: number },
  keys: Modifiers,
): PointerState {
  return { clientX, clientY, shiftKey: keys.shiftKey, altKey: keys.altKey, modKey: keys.ctrlKey || keys.metaKey };
}

/** Follows a press anywhere in the window. It becomes either a drag, through `begin`, or a `click`; `atOnce`, always a drag. */
export function trackPress(
  press: Press,
  begin: () => PointerDrag | undefined,
  click?: () => void,
  atOnce = false,
): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  lastPress = new Promise((resolve) => listening.signal.addEventListener('abort', () => resolve()));
  const origin = pointerStateOf(press, press);
  let pointer = origin;
  let hasMoved = atOnce;
  let drag = atOnce ? begin() : undefined;

  const stop = (): void => {
    listening.abort();
    delete document.body.dataset.dragging;
  };
  const cancel = (): void => {
    stop();
    drag?.cancel?.();
  };
  const onMove = (event: PointerEvent): void => {
    pointer = pointerStateOf(event, event);
    if (!hasMoved && Math.hypot(pointer.clientX - origin.clientX, pointer.clientY - origin.clientY) > CLICK_SLOP) {
      hasMoved = true;
      document.body.dataset.dragging = '';
      drag = begin();
    }
    // Panels then show the move in the same frame as the viewport does, and need no frame of their own.
    flushSync(() => drag?.move(pointer));
  };
  const onUp = (event: PointerEvent): void => {
    stop();
    if (hasMoved) drag?.end?.(pointerStateOf(event, event));
    else click?.();
  };
  // No shortcut may act in the middle of a drag.
  const onKey = (event: KeyboardEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    pointer = pointerStateOf(pointer, event);
    if (event.key === 'Escape') cancel();
    else drag?.move(pointer);
  };

  window.addEventListener('pointermove', onMove, options);
  window.addEventListener('pointerup', onUp, options);
  window.addEventListener('pointercancel', cancel, options);
  window.addEventListener('blur', cancel, { signal: listening.signal });
  window.addEventListener('keydown', onKey, options);
  window.addEventListener('keyup', onKey, options);
}
