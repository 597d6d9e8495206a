// Finds whose work is inside each prebuilt script of the player, for the file of licences that an export writes.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const LICENCE_NAME = /^(?:licen[cs]e|copying|notice|ofl)\b/i;
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

const read = (path) => readFileSync(path, 'utf8');
const mitOf = (holder) => read('LICENSE').replace(/^Copyright .*$/m, () => `Copyright (c) ${holder}`);

/** By package, the works that are compiled into it and that its own licence does not mention. */
const COMPILED_IN = { wasmoon: [['Lua 5.4', mitOf('1994-2021 Lua.org, PUC-Rio')]] };

const textsIn = (dir) =>
  readdirSync(dir)
    .filter((name) => LICENCE_NAME.test(name))
    .sort()
    .map((name) => read(join(dir, name)));

export function packageNotices(dir) {
  const { name, version, license, author } = JSON.parse(read(join(dir, 'package.json')));
  const holder = author?.name ?? author ?? `the authors of ${name}`;
  const text = textsIn(dir).join('\n\n') || (license === 'MIT' && mitOf(holder));
  if (!text) throw new Error(`${name} is part of games, and has no licence file for them to carry.`);
  return [[`${name} ${version}`, text], ...(COMPILED_IN[name] ?? [])];
}

function noticesOf(input) {
  const folder = PACKAGE_FOLDER.exec(input)?.[0];
  return folder && existsSync(folder) ? packageNotices(folder) : [];
}

/** `metafiles` are esbuild's. `more` has the notices of what is not a script. */
export function licencesOf(metafiles, more = {}) {
  const outputs = metafiles.flatMap(({ outputs }) => Object.entries(outputs));
  const notices = outputs.map(([path, { inputs }]) => {
    const used = Object.keys(inputs).filter((input) => inputs[input].bytesInOutput > 0);
    const oneOfEachFolder = new Map(used.map((input) => [PACKAGE_FOLDER.exec(input)?.[0] ?? dirname(input), input]));
    const name = relative('out/player', path).replaceAll('\\', '/').replace(/\.js$/, '');
    return [name, [['Diorama', read('LICENSE')], ...[...oneOfEachFolder.values()].flatMap(noticesOf)]];
  });
  notices.push(...Object.entries(more));
  return {
    scripts: Object.fromEntries(notices.map(([name, list]) => [name, list.map(([work]) => work)])),
    texts: Object.fromEntries(notices.flatMap(([, list]) => list)),
  };
}
