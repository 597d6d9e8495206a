import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'electron-vite';

const at = (path: string): string => resolve(import.meta.dirname, path);

/** Each is a script of its own, since a browser parses several scripts at once. */
const LARGE_PACKAGES = ['react-dom', 'three', 'lucide-react', 'dockview-core', '@babel/parser', 'sucrase'];

const isIn =
  (folder: string) =>
  (id: string): boolean =>
    id.replaceAll('\\', '/').includes(`/${folder}/`);

/** The rest of what the page starts with goes into two scripts. Left alone it makes eighty, and each request costs milliseconds. */
const CHUNKS = [
  ...LARGE_PACKAGES.map((name) => ({ name: name.replace(/^@\w+\//, ''), test: isIn(`node_modules/${name}`) })),
  { name: 'engine', test: isIn('engine'), tags: ['$initial' as const] },
  { name: 'editor', tags: ['$initial' as const] },
];

/** Monaco's TypeScript declares an undefined `require`, which clashes with the one that electron-vite adds. */
const withoutOwnRequire = {
  name: 'typescript-without-require',
  transform: {
    filter: { id: /typescriptServices\.js$/ },
    handler: (code: string) => code.replace('var require = void 0;', '').replaceAll('typeof require', '"undefined"'),
  },
};

// Every package is bundled, so that an installed copy needs no node_modules.
const parts: UserConfig = {
  main: {
    plugins: [withoutOwnRequire],
    resolve: {
      alias: [
        // Its CommonJS build requires its own files in a way that no bundler can follow.
        { find: /^jsonc-parser$/, replacement: 'jsonc-parser/lib/esm/main.js' },
        // Its Node build declares a `require` that clashes with the one that electron-vite adds.
        { find: /^fflate$/, replacement: 'fflate/browser' },
        // fontkit's Node build unpacks with another decoder, and a font must measure the same here as in the editor.
        { find: /^fontkit\/(.+)$/, replacement: `${at('node_modules/fontkit/dist/browser')}/$1.js` },
        // The Node build of this part of fontkit reads a file from beside itself, which a bundle does not have.
        { find: /^#binary-trie$/, replacement: at('node_modules/unicode-properties/binaryTrie.browser.js') },
      ],
    },
    build: {
      target: 'node20',
      externalizeDeps: false,
      rolldownOptions: {
        input: { cli: at('main/cli/main.ts'), runner: at('main/cli/runner.ts'), shell: at('main/shell/main.ts') },
      },
    },
  },
  preload: {
    build: {
      externalizeDeps: false,
      // A sandboxed preload cannot be an ES module.
      rolldownOptions: { input: at('preload/index.ts'), output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  renderer: {
    root: at('renderer'),
    plugins: [react()],
    worker: { format: 'es' },
    build: {
      // The page also runs in whatever browser the user has.
      target: 'es2023',
      outDir: at('out/renderer'),
      minify: true,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 8000,
      rolldownOptions: {
        input: at('renderer/index.html'),
        output: { codeSplitting: { groups: CHUNKS } },
      },
    },
  },
};

/** `scripts/build.mjs` names the stale parts here. */
const wanted = process.env.DIORAMA_BUILD_PARTS?.split(',') ?? Object.keys(parts);

export default defineConfig(Object.fromEntries(Object.entries(parts).filter(([name]) => wanted.includes(name))));
