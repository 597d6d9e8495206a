import { NOTICE_ID } from '../bundle/page';

/** Covers the game with a message, or uncovers it when given none. */
export function showNotice(text?: string): void {
  const element = document.getElementById(NOTICE_ID);
  if (!element) return;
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
