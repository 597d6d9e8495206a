import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { deflateRawSync } from 'node:zlib';

const IMPORTS = `import { unpackBase64 } from ${JSON.stringify(resolve('engine/player/unpack.ts'))};`;
/** Every WebAssembly module starts with these letters in base64. */
const INLINE_WASM = /"(AGFzbQ[\w+/=]{1000,})"/g;

const packed = (bytes) => `unpackBase64("${deflateRawSync(bytes, { level: 9 }).toString('base64')}")`;

/** An esbuild plugin. Base64 hides repeats from gzip, so WebAssembly that is deflated first ends a quarter smaller. */
export const packedWasm = {
  name: 'packed-wasm',
  setup(plugin) {
    plugin.onLoad({ filter: /\.wasm$/ }, async ({ path }) => ({
      contents: `${IMPORTS} export default 'data:application/wasm;base64,' + ${packed(await readFile(path))};`,
      resolveDir: '.',
    }));
    plugin.onLoad({ filter: /rapier\.mjs$/ }, async ({ path }) => ({
      contents:
        IMPORTS + (await readFile(path, 'utf8')).replace(INLINE_WASM, (_, text) => packed(Buffer.from(text, 'base64'))),
    }));
  },
};
