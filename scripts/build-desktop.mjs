// What a desktop export is made with: out/player/wrappers/desktop.
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const SOURCE = 'main/export/desktop';
const DIR = 'out/player/wrappers/desktop';
const RUNTIME_ZIP = /^electron-v[\d.]+-(?:win32|darwin|linux)-(?:x64|arm64)\.zip$/;
/** The packager's dependencies for downloading, archiving, signing and merging, none of which is asked of it. */
const UNUSED = /^@electron\/(?:get|asar|notarize|osx-sign|windows-sign|universal)$/;
const COMPUTED_REQUIRE = /Promise\.resolve\(`\$\{targets_1\.osModules.*/;

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

const bundledPackager = {
  name: 'bundled-packager',
  setup(plugin) {
    plugin.onResolve({ filter: UNUSED }, ({ path }) => ({ path, namespace: 'unused' }));
    plugin.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {};' }));
    // It loads each system's code by a computed name, which no bundler can follow.
    plugin.onLoad({ filter: /@electron.packager.dist.packager\.js$/ }, ({ path }) => {
      const code = readFileSync(path, 'utf8');
      if (!COMPUTED_REQUIRE.test(code)) throw new Error('@electron/packager no longer loads its systems as it did.');
      const systems = "{ win32: require('./win32'), darwin: require('./mac'), linux: require('./linux') }";
      return { contents: code.replace(COMPUTED_REQUIRE, `(${systems})[comboOpts.platform];`) };
    });
  },
};

const OPTIONS = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // A sandboxed preload cannot be an ES module.
  format: 'cjs',
  outdir: DIR,
  outExtension: { '.js': '.cjs' },
  logLevel: 'warning',
};

export async function buildDesktop() {
  await Promise.all([
    build({ ...OPTIONS, entryPoints: [`${SOURCE}/app/main.ts`, `${SOURCE}/app/preload.ts`], external: ['electron'] }),
    build({
      ...OPTIONS,
      entryPoints: [`${SOURCE}/packager.ts`],
      minify: true,
      // It then unzips with our version of that, and not with one that is years older than the Node inside Electron.
      alias: { yauzl: 'yauzl' },
      plugins: [bundledPackager],
    }),
  ]);
  const { version } = readJson('node_modules/electron/package.json');
  const checksums = Object.entries(readJson('node_modules/electron/checksums.json'));
  const release = { version, checksums: Object.fromEntries(checksums.filter(([name]) => RUNTIME_ZIP.test(name))) };
  writeFileSync(`${DIR}/release.json`, JSON.stringify(release));
}
