import createRuntime, { type RiveCanvas } from '@rive-app/canvas-advanced';
import wasmUrl from '@rive-app/canvas-advanced/rive.wasm?url&inline';

/** As it starts, the runtime looks for a graphics card. With no page, this is enough for it to find none. */
function startWithNoPage(start: () => Promise<RiveCanvas>): Promise<RiveCanvas> {
  const standIns = { document: { createElement: () => ({ getContext: () => null }) }, navigator: { userAgent: '' } };
  const lacking = Object.entries(standIns).filter(([name]) => !(name in globalThis));
  const { log } = console;
  Object.assign(globalThis, Object.fromEntries(lacking));
  console.log = (): void => {};
  try {
    return start();
  } finally {
    console.log = log;
    for (const [name] of lacking) Reflect.deleteProperty(globalThis, name);
  }
}

/** Passes Rive its WebAssembly, which it would otherwise fetch. */
export function startRuntime(): Promise<RiveCanvas> {
  const text = atob(wasmUrl.slice(wasmUrl.indexOf(',') + 1));
  const wasmBinary = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i)).buffer;
  const options = { wasmBinary, locateFile: (): string => '', printErr(): void {} };
  return 'document' in globalThis ? createRuntime(options) : startWithNoPage(() => createRuntime(options));
}
