/** Of a texture that a script makes, and of a picture that it decodes. */
export const MAX_SCRIPT_TEXTURE_SIDE = 4096;

/** Copies one pixel of grey, grey and alpha, RGB or RGBA as RGBA. `from` and `to` count pixels. */
export function copyAsRgba(source: Uint8Array, channels: number, from: number, target: Uint8Array, to: number): void {
  const first = from * channels;
  for (let i = 0; i < 3; i++) target[to * 4 + i] = source[first + (channels > 2 ? i : 0)];
  target[to * 4 + 3] = channels % 2 === 0 ? source[first + channels - 1] : 255;
}
