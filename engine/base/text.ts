import { LIMITS } from './limits';
import { ProblemError } from './problem';

export function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be';
  return 'utf-8';
}

/** For other tools' files, in which one stray byte in a name should not cost the whole file. */
export const decodeLeniently = (bytes: Uint8Array): string => new TextDecoder(encodingOf(bytes)).decode(bytes);

/**
 * Reads UTF-8 or UTF-16, with or without a byte-order mark. Anything else is refused, not guessed at. A carriage return
 * by itself becomes a line feed, so that every reader's lines and comments end where an editor shows them to.
 */
export function decodeText(path: string, bytes: Uint8Array): string {
  if (bytes.length > LIMITS.textFileBytes) {
    throw new ProblemError(path, `The file is over the limit of ${LIMITS.textFileBytes >> 20} MB. Split it up.`);
  }
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes).replace(/\r(?!\n)/g, '\n');
  } catch {
    const lossy = decodeLeniently(bytes);
    const line = lineAt(lossy, lossy.indexOf('\ufffd'));
    throw new ProblemError(path, 'The text is neither UTF-8 nor UTF-16. Save the file as UTF-8.', { line });
  }
}

export const BYTE_ORDER_MARK = '\ufeff';

/** The text as it will be when it is read back, since decoding drops the mark. */
export const withoutByteOrderMark = (text: string): string => (text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text);

export function lineAt(text: string, offset: number): number {
  return (text.slice(0, offset).match(/\r\n|\r|\n/g)?.length ?? 0) + 1;
}
