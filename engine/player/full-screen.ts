import { stage } from './notice';

const SHOWN_MILLISECONDS = 2000;
const SIDE = 40;
const CORNERS = 'M12 17v-5h5M23 12h5v5M28 23v5h-5M17 28h-5v-5';

/** A browser allows it only just after a key or a click. */
export function setFullScreen(isWanted: boolean): void {
  if (!document.fullscreenEnabled || isWanted === !!document.fullscreenElement) return;
  const change = isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen();
  change.catch((error) => console.warn('Full screen was refused.', error));
}

export function watchFullScreen(listener: (isFullScreen: boolean) => void): void {
  document.addEventListener('fullscreenchange', () => listener(!!document.fullscreenElement));
}

/** Alt+Enter, and with `hasButton` one that shows while the pointer is in use. */
export function offerFullScreen(hasButton: boolean, toggle: () => void): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!event.altKey || event.key !== 'Enter') return;
    event.stopImmediatePropagation();
    if (!event.repeat) toggle();
  };
  addEventListener('keydown', onKeyDown, { capture: true });
  if (!hasButton) return;

  const button = document.createElement('button');
  Object.assign(button, { hidden: true, tabIndex: -1, ariaLabel: 'Full screen', title: 'Full screen (Alt+Enter)' });
  button.style.cssText = `position: absolute; right: 8px; bottom: 8px; z-index: 1; width: ${SIDE}px; height: ${SIDE}px;
    padding: 0; border: 0; border-radius: 8px; background: #0e101799; cursor: pointer;`;
  button.innerHTML = `<svg viewBox="0 0 ${SIDE} ${SIDE}" fill="none" stroke="#d7dbe7" stroke-width="2"><path d="${CORNERS}"/></svg>`;
  // With the focus, it would take the game's Space and Enter for clicks.
  button.addEventListener('mousedown', (event) => event.preventDefault());
  button.addEventListener('click', toggle);
  stage().append(button);

  let timer: ReturnType<typeof setTimeout> | undefined;
  const show = ({ pointerType }: PointerEvent): void => {
    // Thumbs, and the on-screen controls under them, are in the bottom corners.
    const isTouch = pointerType === 'touch';
    Object.assign(button.style, { top: isTouch ? '8px' : '', bottom: isTouch ? '' : '8px' });
    // Safari on an iPad has no pointer lock, and so no such property.
    button.hidden = !!document.pointerLockElement;
    clearTimeout(timer);
    timer = setTimeout(() => Object.assign(button, { hidden: true }), SHOWN_MILLISECONDS);
  };
  for (const type of ['pointermove', 'pointerdown'] as const) addEventListener(type, show);
}
