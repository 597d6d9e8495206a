import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { build } from 'esbuild';
import { buildDesktop } from './build-desktop.mjs';
import { buildWrappers } from './build-wrappers.mjs';
import { packedWasm } from './packed-wasm.mjs';
import { withoutDocs } from './without-docs.mjs';

/** The folder of every feature. Each has a `schema.ts`, and is named as its feature is. */
const FEATURE_DIRS = ['scripting', 'assets', 'features']
  .flatMap((layer) =>
    readdirSync(`engine/${layer}`, { recursive: true }).map((path) => `engine/${layer}/${path.replaceAll('\\', '/')}`),
  )
  .flatMap((path) => (basename(path) === 'schema.ts' ? dirname(path) : []));

/** The files of `engine/catalog` that gather one file from each feature by a glob, which esbuild lacks. */
const GATHERED = {
  'script-apis': { list: 'SCRIPT_APIS', file: 'script-api', name: 'scriptApi' },
  'typescript-apis': { list: 'TYPESCRIPT_APIS', file: 'typescript-api', name: 'typescriptApi' },
};

/** These features' own scripts carry their script APIs, which are too large for every game with scripts to have. */
const CARRYING_DIRS = ['engine/features/gui', 'engine/features/physics', 'engine/features/tilemap'];

/** The source of what stands for such an API in the script library. The API is run here to list its names. */
async function outlineOf(dir) {
  const { outputFiles } = await build({
    ...OPTIONS,
    entryPoints: [`${dir}/script-api.ts`],
    format: 'esm',
    write: false,
  });
  const { scriptApi } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  if (scriptApi.systemMessages || scriptApi.declaredApis)
    throw new Error(`${dir} has parts that a game without it needs, so it cannot carry its own script API.`);
  const modules = scriptApi.modules.map(({ functions, ...module }) => ({
    ...module,
    functions: Object.keys(functions).filter((name) => functions[name].run),
  }));
  return `carriedScriptApi(${JSON.stringify(scriptApi.feature)}, ${JSON.stringify(modules)})`;
}

const viteImports = {
  name: 'vite-imports',
  setup(plugin) {
    for (const [module, { list, file, name }] of Object.entries(GATHERED)) {
      plugin.onLoad({ filter: new RegExp(`catalog.${module}\\.ts$`) }, async () => {
        // In the glob's order, so that an export plays as the editor does.
        const paths = FEATURE_DIRS.map((dir) => `${dir}/${file}.ts`)
          .filter(existsSync)
          .sort();
        const sourceOf = async (path, i) =>
          file === 'script-api' && CARRYING_DIRS.includes(dirname(path))
            ? `const part${i} = ${await outlineOf(dirname(path))};`
            : `import { ${name} as part${i} } from './${path}';`;
        const lines = [
          "import { carriedScriptApi } from './engine/catalog/carried-script-api';",
          ...(await Promise.all(paths.map(sourceOf))),
          `export const ${list} = [${paths.map((_, i) => `part${i}`)}];`,
        ];
        return { contents: lines.join('\n'), resolveDir: '.' };
      });
    }
  },
};

const OPTIONS = {
  bundle: true,
  minify: true,
  metafile: true,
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

function buildFeature(dir) {
  const pathOf = (entry) => [`${dir}/${entry}.ts`, `engine/catalog/${basename(dir)}-${entry}.ts`].find(existsSync);
  const entries = FEATURE_ENTRIES.filter(pathOf);
  const carriesApi = CARRYING_DIRS.includes(dir);
  const contents = [
    "import { registerFeature } from './engine/player/registration';",
    ...entries.map((entry) => `import { ${entry} } from './${pathOf(entry)}';`),
    ...(carriesApi ? [`import { scriptApi } from './${dir}/script-api.ts';`] : []),
    `registerFeature({ ${[...entries, ...(carriesApi ? ['scriptApi'] : [])].join(', ')} });`,
  ].join('\n');
  return build({
    ...OPTIONS,
    stdin: { contents, resolveDir: '.' },
    outfile: `out/player/features/${basename(dir)}.js`,
  });
}

/** Classic scripts, since modules load neither from `file://` nor in a sandboxed frame. */
export async function buildPlayer() {
  rmSync('out/player', { recursive: true, force: true });
  const results = await Promise.all([
    build({ ...OPTIONS, entryPoints: ['engine/player/entries/*.ts'], outdir: 'out/player' }),
    build({
      ...OPTIONS,
      entryPoints: ['engine/features/extension/drawing/frame.ts'],
      outfile: 'out/player/extensions.js',
    }),
    build({ ...OPTIONS, entryPoints: ['engine/debug/entry.ts'], outfile: 'out/player/debugger.js' }),
    build({ ...OPTIONS, entryPoints: ['engine/tools/entry.ts'], outfile: 'out/player/tool.js' }),
    ...FEATURE_DIRS.map(buildFeature),
  ]);
  buildWrappers(results.map(({ metafile }) => metafile));
  await buildDesktop();
}
