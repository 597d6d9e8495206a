// Text files that are no documents, such as notes and tables. They stay assets, and are edited through their bytes.
import { ProblemError } from './problem';
import { BYTE_ORDER_MARK, decodeText, encodingOf } from './text';

/** Each keystroke encodes the whole file. */
export const MAX_EDITABLE_BYTES = 16 * 1024 * 1024;

const BINARY_ENDING =
  /\.(png|jpe?g|webp|gif|bmp|ico|psd|ase(prite)?|wav|ogg|opus|mp3|m4a|flac|mp4|webm|[ot]tf|woff2?|glb|bin|riv|skel|zip|wasm|pdf)$/i;

/** False for a kind of file that is never text, so that it need not be read to find out. */
export const mayBeText = (path: string): boolean => !BINARY_ENDING.test(path);

export function requireEditableSize(path: string, bytes: number): void {
  if (bytes > MAX_EDITABLE_BYTES)
    throw new ProblemError(path, `The file is over ${MAX_EDITABLE_BYTES >> 20} MB, which is too large to edit here.`);
}

/** Throws a `ProblemError` that says why the bytes cannot be edited as text. */
export function editableText(path: string, bytes: Uint8Array): string {
  requireEditableSize(path, bytes.length);
  const binary = new ProblemError(path, 'The file is binary, not text.');
  if (encodingOf(bytes) === 'utf-8' && bytes.includes(0)) throw binary;
  const text = decodeText(path, bytes);
  if (text.includes('\0')) throw binary;
  return text;
}

/** The text in the encoding of `old`, with a byte-order mark if that has one. */
export function encodeLike(old: Uint8Array, text: string): Uint8Array<ArrayBuffer> {
  const encoding = encodingOf(old);
  const isMarked = new TextDecoder(encoding, { ignoreBOM: true }).decode(old.subarray(0, 4))[0] === BYTE_ORDER_MARK;
  const whole = isMarked ? BYTE_ORDER_MARK + text : text;
  if (encoding === 'utf-8') return new TextEncoder().encode(whole);
  const view = new DataView(new ArrayBuffer(whole.length * 2));
  for (let i = 0; i < whole.length; i++) view.setUint16(i * 2, whole.charCodeAt(i), encoding === 'utf-16le');
  return new Uint8Array(view.buffer);
}
