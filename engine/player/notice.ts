import { NOTICE_ID, SPLASH_ID, STAGE_ID } from '../bundle/page';

/** The element that the game fills: the whole window, or a part of a page of the user's own. */
export const stage = (): HTMLElement => document.getElementById(STAGE_ID) ?? document.body;

/** Covers the game with a message, or uncovers it when given none. Either ends the splash. */
export function showNotice(text?: string): void {
  const element = document.getElementById(NOTICE_ID);
  if (!element) return;
  document.getElementById(SPLASH_ID)?.remove();
  element.textContent = text ?? '';
  element.hidden = text === undefined;
}

/** Covers the game with the loading bar. Without a `fraction`, from 0 to 1, the bar only shows that something is going on. */
export function showLoading(fraction?: number): void {
  const element = document.getElementById(NOTICE_ID);
  if (!element) return;
  const shown = element.querySelector('progress');
  const bar = shown ?? Object.assign(document.createElement('progress'), { ariaLabel: 'Loading' });
  if (!shown) element.replaceChildren('Loading…', bar);
  if (fraction !== undefined) bar.value = fraction;
  element.hidden = false;
}

/** Says why a load is stuck: under the loading bar, or along the bottom of a game that goes on meanwhile. */
export function showLoadingTrouble(text: string | undefined): void {
  document.getElementById(NOTICE_ID)?.toggleAttribute('data-trouble', false);
  if (text !== undefined) document.getElementById(NOTICE_ID)?.setAttribute('data-trouble', text);
}
