import { existsSync, readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { packedWasm } from './packed-wasm.mjs';
import { withoutDocs } from './without-docs.mjs';

const FEATURES_DIR = 'engine/features';

/** Stands in for what the engine's sources ask of Vite as a glob: the list of the script APIs. */
const viteImports = {
  name: 'vite-imports',
  setup(plugin) {
    plugin.onLoad({ filter: /script-apis\.ts$/ }, () => {
      const names = readdirSync(FEATURES_DIR).filter((name) => existsSync(`${FEATURES_DIR}/${name}/script-api.ts`));
      const imports = names.sort().map((name, i) => `import { scriptApi as api${i} } from './${name}/script-api';`);
      return { contents: `${imports.join('\n')}\nexport const SCRIPT_APIS = [${names.map((_, i) => `api${i}`)}];` };
    });
  },
};

const OPTIONS = {
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'es2023',
  logLevel: 'warning',
  loader: {
    '.lua': 'text',
    '.glsl': 'text',
    '.vert': 'text',
    '.frag': 'text',
    '.woff2': 'dataurl',
  },
  plugins: [viteImports, withoutDocs, packedWasm],
};
/** Each is a file of a feature's folder, and the name that the file exports. */
const FEATURE_ENTRIES = ['schema', 'simulation', 'drawing', 'output'];

function buildFeature(name) {
  const entries = FEATURE_ENTRIES.filter((entry) => existsSync(`${FEATURES_DIR}/${name}/${entry}.ts`));
  if (!entries.includes('schema')) return undefined;
  const contents = [
    "import { registerFeature } from '../player/registration';",
    ...entries.map((entry) => `import { ${entry} } from './${name}/${entry}';`),
    `registerFeature({ ${entries.join(', ')} });`,
  ].join('\n');
  return build({
    ...OPTIONS,
    stdin: { contents, resolveDir: FEATURES_DIR },
    outfile: `out/player/features/${name}.js`,
  });
}

/** Classic scripts, since modules load neither from `file://` nor in a sandboxed frame. */
export async function buildPlayer() {
  rmSync('out/player', { recursive: true, force: true });
  await Promise.all([
    build({ ...OPTIONS, entryPoints: ['engine/player/entries/*.ts'], outdir: 'out/player' }),
    build({
      ...OPTIONS,
      entryPoints: [`${FEATURES_DIR}/extension/drawing/frame.ts`],
      outfile: 'out/player/extensions.js',
    }),
    ...readdirSync(FEATURES_DIR).map(buildFeature),
  ]);
}
