import { NOTICE_ID } from '../bundle/page';

/** Covers the game with a message, or uncovers it when given none. */
export function showNotice(text?: string): void {
  const element = document.getElementById(NOTICE_ID);
  if (!element) return;
  element.textContent = text ?? '';
  element.hidden = text === undefined;
}

/** From 0 to 1. Until the first call, the bar only shows that the game's script is on its way. */
export function showProgress(fraction: number): void {
  document.querySelector(`#${NOTICE_ID} progress`)?.setAttribute('value', String(fraction));
}
