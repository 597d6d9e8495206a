import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { stop, succeeds } from './setup.mjs';

const OUT = 'out/library';

/** Node's own resolution, which many users' compilers follow, wants the endings that our sources leave out. */
function addEndings(file) {
  const withEnding = (_, opening, path) =>
    `${opening}${path}${existsSync(join(dirname(file), `${path}.d.ts`)) ? '' : '/index'}.js`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/((?:from |import\()['"])(\.[^'"]*)/g, withEnding));
}

/** What only an installed copy needs: the engine as a module, its types, and the JSON Schemas. */
export async function buildLibrary() {
  await build({
    configFile: false,
    logLevel: 'error',
    build: {
      outDir: OUT,
      target: 'es2023',
      minify: false,
      lib: { entry: 'engine/index.ts', formats: ['es'], fileName: 'index' },
    },
  });

  if (!succeeds(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'engine/tsconfig.types.json']))
    stop("The engine's types could not be written: see above.");
  for (const name of readdirSync(`${OUT}/types`, { recursive: true }))
    if (name.endsWith('.d.ts')) addEndings(join(OUT, 'types', name));

  const { createRegistry, jsonSchemas } = await import(pathToFileURL(resolve(OUT, 'index.js')).href);
  mkdirSync(`${OUT}/schemas`);
  for (const [name, schema] of jsonSchemas(createRegistry()))
    writeFileSync(`${OUT}/schemas/${name}`, `${JSON.stringify(schema)}\n`);
}
