// Builds the parts of out/ whose sources have changed. Name parts as arguments to consider only those.
// The library is built only when it is named.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { ROOT } from './root.mjs';

process.chdir(ROOT);

const SHARED_SOURCES = ['package-lock.json', 'tsconfig.json'];
const SOURCES = {
  main: ['main', 'engine', 'preload', 'electron.vite.config.ts'],
  preload: ['preload', 'electron.vite.config.ts'],
  player: ['engine', 'scripts', 'main/export/desktop', 'main/files/patient.ts', 'main/refusal.ts'],
  library: ['engine', 'scripts/build-library.mjs'],
  renderer: ['renderer', 'engine', 'docs', 'preload', 'electron.vite.config.ts'],
};
const NOT_SOURCE = /^(node_modules|testing)$|\.test\.tsx?$/;

function* describeFiles(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) yield `${path} ${stats?.size} ${stats?.mtimeMs}`;
  else for (const name of readdirSync(path).sort()) if (!NOT_SOURCE.test(name)) yield* describeFiles(`${path}/${name}`);
}

function fingerprintOf(part) {
  const files = [...SHARED_SOURCES, ...SOURCES[part]].flatMap((path) => [...describeFiles(path)]);
  return createHash('sha256').update(files.join('\n')).digest('hex');
}

async function buildPart(part) {
  if (part === 'player') return (await import('./build-player.mjs')).buildPlayer();
  if (part === 'library') return (await import('./build-library.mjs')).buildLibrary();
  process.env.DIORAMA_BUILD_PARTS = part;
  await (await import('electron-vite')).build({ logLevel: 'warn', ignoreConfigWarning: true });
}

const parts =
  process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES).filter((part) => part !== 'library');
for (const part of parts) {
  if (!Object.hasOwn(SOURCES, part)) {
    console.error(`There is no part "${part}". Choose from ${Object.keys(SOURCES).join(', ')}.`);
    process.exit(2);
  }
  const [record, fingerprint] = [`out/.built/${part}`, fingerprintOf(part)];
  if (existsSync(`out/${part}`) && existsSync(record) && readFileSync(record, 'utf8') === fingerprint) continue;
  const startedAt = Date.now();
  rmSync(record, { force: true });
  await buildPart(part);
  mkdirSync('out/.built', { recursive: true });
  writeFileSync(record, fingerprint);
  console.error(`Built out/${part} in ${((Date.now() - startedAt) / 1000).toFixed(1)} s`);
}
