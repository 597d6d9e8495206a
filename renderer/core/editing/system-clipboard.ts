import type { JsonObject } from '@diorama/engine/base/json';
import { parseVersioned } from '@diorama/engine/document/io/migration';
import { formatDocument } from '@diorama/engine/document/io/project-file';

/** It outlives the project. */
let lastCopied = '';

/** What this page last copied. A browser asks the user before a page reads the system's clipboard, except in a paste key. */
export const lastCopiedText = (): string => lastCopied;

export function writeClipboardText(text: string): void {
  lastCopied = text;
  const fill = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    event.clipboardData?.setData('text/plain', text);
  };
  // The newer clipboard API needs a permission, which a browser may deny.
  document.addEventListener('copy', fill, { once: true, capture: true });
  document.execCommand('copy');
  document.removeEventListener('copy', fill, { capture: true });
}

/** For pasting text from a menu, where it may well come from another program. */
export const readClipboardText = (): Promise<string> => navigator.clipboard.readText().catch(lastCopiedText);

/** The clipboard holds a small document in the form of a scene file, so it can go through a text editor too. */
export function writeClipboard(content: JsonObject): void {
  writeClipboardText(formatDocument(content));
}

/** Empty for text that is no such document. */
export function parseClipboard(text: string): JsonObject {
  try {
    return parseVersioned('/clipboard.scene.json', text);
  } catch {
    return {};
  }
}
