/**
 * A Lua string may hold any bytes. One that is not UTF-8 crosses to the engine with each byte above 127 as a lone
 * surrogate, which real text never has, so it comes back the same.
 */
const ESCAPE = 0xdc00;
const ESCAPED = /(?<![\ud800-\udbff])[\udc80-\udcff]/;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true, fatal: true });

export const holdsBytes = (text: string): boolean => ESCAPED.test(text);

export function textOfBytes(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    let text = '';
    for (let at = 0; at < bytes.length; at += 8192)
      text += String.fromCharCode(
        ...Array.from(bytes.subarray(at, at + 8192), (byte) => (byte > 127 ? ESCAPE + byte : byte)),
      );
    return text;
  }
}

export function bytesOfText(text: string): Uint8Array {
  if (!holdsBytes(text)) return new TextEncoder().encode(text);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
