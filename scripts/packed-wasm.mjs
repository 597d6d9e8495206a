import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { deflateRawSync } from 'node:zlib';

const importOf = (name, path) => `import { ${name} } from ${JSON.stringify(resolve(path))};`;
const UNPACK = importOf('unpack', 'engine/player/unpack.ts');
/** Every WebAssembly module starts with these letters in base64. */
const INLINE_WASM = /[\w$]+\.toByteArray\("(AGFzbQ[\w+/=]{1000,})"\)/;

const packed = (bytes) => `unpack("${deflateRawSync(bytes, { level: 9 }).toString('base64')}", ${bytes.length})`;

/** An esbuild plugin. Base64 hides repeats from gzip, so WebAssembly that is deflated first ends a quarter smaller. */
export const packedWasm = {
  name: 'packed-wasm',
  setup(plugin) {
    plugin.onLoad({ filter: /\.wasm$/ }, async ({ path }) => ({
      contents: `${UNPACK} ${importOf('toBase64', 'engine/base/base64.ts')}
        export default 'data:application/wasm;base64,' + toBase64(${packed(await readFile(path))});`,
      resolveDir: '.',
    }));
    plugin.onLoad({ filter: /rapier\.mjs$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!INLINE_WASM.test(source)) throw new Error(`${path} no longer holds its WebAssembly in the known way.`);
      return { contents: UNPACK + source.replace(INLINE_WASM, (_, text) => packed(Buffer.from(text, 'base64'))) };
    });
  },
};
