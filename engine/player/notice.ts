import { NOTICE_ID } from '../bundle/page';

/** Covers the game with a message, or uncovers it when given none. */
export function showNotice(text?: string): void {
  const element = document.getElementById(NOTICE_ID);
  if (!element) return;
  element.textContent = text ?? '';
  element.hidden = text === undefined;
}
