// What an export puts around a game, apart from scripts: out/player/wrappers.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { list } from 'tar';
import { licencesOf, packageNotices } from './licences.mjs';

const DIR = 'out/player/wrappers';
const CAPACITOR = 'node_modules/@capacitor';
/** What a phone project installs, at the versions that its native files were tested with. */
const PHONE_PACKAGES = ['android', 'app', 'cli', 'core', 'ios', 'preferences'];

/** By path, in base64. npm would drop some of these files from a package if they lay loose. */
function templateOf(name) {
  const files = {};
  const onReadEntry = (entry) => {
    const chunks = [];
    if (entry.type !== 'File') return;
    entry.on('data', (chunk) => chunks.push(chunk));
    entry.on('end', () => Object.assign(files, { [entry.path]: Buffer.concat(chunks).toString('base64') }));
  };
  list({ file: `${CAPACITOR}/cli/assets/${name}-template.tar.gz`, sync: true, onReadEntry });
  // An export draws its own icons and splashes.
  return Object.fromEntries(Object.entries(files).filter(([path]) => !path.endsWith('.png')));
}

/** `metafiles` are esbuild's, of every script that a game can carry. */
export function buildWrappers(metafiles) {
  mkdirSync(DIR, { recursive: true });
  copyFileSync('main/shell/icon.png', `${DIR}/icon.png`);
  const versionOf = (name) => JSON.parse(readFileSync(`${CAPACITOR}/${name}/package.json`, 'utf8')).version;
  const capacitor = {
    packages: Object.fromEntries(PHONE_PACKAGES.map((name) => [`@capacitor/${name}`, versionOf(name)])),
    android: templateOf('android'),
    ios: templateOf('ios-spm'),
  };
  writeFileSync(`${DIR}/capacitor.json`, JSON.stringify(capacitor));
  const phone = ['core', 'app', 'preferences'].flatMap((name) => packageNotices(`${CAPACITOR}/${name}`));
  writeFileSync(`${DIR}/licences.json`, JSON.stringify(licencesOf(metafiles, { phone })));
}
