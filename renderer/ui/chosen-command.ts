// A command that is chosen in a menu or a picker waits until that has let go of the focus, so that it can move the focus
// itself. The popup lets go on a timer, and browsers put input before timers, so the next key or press ends the wait too.

let waiting: (() => void) | undefined;

/** Call as the popup lets go of the focus. Returns whether a command was still waiting. */
export function runChosenCommand(): boolean {
  const run = waiting;
  waiting = undefined;
  run?.();
  return run !== undefined;
}

export function holdChosenCommand(run: () => void): void {
  runChosenCommand();
  waiting = run;
  // A listener that is added again is still there only once.
  for (const type of ['keydown', 'pointerdown'])
    window.addEventListener(type, runChosenCommand, { capture: true, once: true });
}

/** Gives the focus back to what had it before a popup, unless something else has taken it since. */
export function returnFocusTo(opener: Element | null): void {
  if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
}
