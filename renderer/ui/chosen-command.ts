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

interface PopupClosing {
  choose(command: { run(): void }): void;
  /** For the popup's `onCloseAutoFocus`. */
  finish(event: Event): void;
}

/** How a popup ends: the focus goes back to `opener` unless something else has taken it, and then any chosen command runs. */
export function closingTo(opener: Element | null): PopupClosing {
  const returnFocus = (): void => {
    if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
  };
  return {
    choose: (command) =>
      holdChosenCommand(() => {
        returnFocus();
        command.run();
      }),
    finish(event) {
      event.preventDefault();
      if (!runChosenCommand()) returnFocus();
    },
  };
}
