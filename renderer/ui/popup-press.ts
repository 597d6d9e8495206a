import { useEffect } from 'react';

/** Menus, pickers and colour pickers. A tooltip has neither role. */
const POPUPS = '[data-radix-popper-content-wrapper] > :is([role=menu], [role=dialog])';

/** A press that begins while a popup is open is meant to close it, and must not also paint or dismiss a dialog. */
export const isPopupOpen = (): boolean => document.querySelector(POPUPS) !== null;

function ignoreClickOfThisPress(button: Element): void {
  const listening = new AbortController();
  const { signal } = listening;
  button.addEventListener('click', (event) => event.stopPropagation(), { signal });
  // A press that is released elsewhere makes no click.
  for (const type of ['pointerdown', 'keydown'])
    window.addEventListener(type, () => listening.abort(), { signal, capture: true });
}

/** Makes the button that a popup is anchored to close it. Its click would otherwise open the popup again. */
export function useAnchorToggle(anchor: { left: number; top: number } | undefined, close: () => void): void {
  useEffect(() => {
    if (!anchor) return;
    const press = ({ target }: PointerEvent): void => {
      const button = target instanceof Element ? target.closest('button') : null;
      const box = button?.getBoundingClientRect();
      if (!button || box?.left !== anchor.left || box.top !== anchor.top) return;
      ignoreClickOfThisPress(button);
      close();
    };
    window.addEventListener('pointerdown', press, { capture: true });
    return () => window.removeEventListener('pointerdown', press, { capture: true });
  }, [anchor, close]);
}
