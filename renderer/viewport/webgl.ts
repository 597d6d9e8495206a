/** Browsers allow only a few contexts at once, and are slow to collect unused ones. */
export function releaseContext(canvas: HTMLCanvasElement): void {
  canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
}
