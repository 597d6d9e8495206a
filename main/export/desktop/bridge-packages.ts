// Lays the npm packages of a desktop bridge out as plain folders, whichever package manager installed them.

import { cp, lstat, realpath } from 'node:fs/promises';
import { basename, join, posix } from 'node:path';
import { isJsonObject, type Json, type JsonObject } from '@diorama/engine/base/json';
import { isIgnoredName, pathWithin } from '../../files/locations';
import { isInstalledPath } from '../../files/package-files';
import { peekJson } from '../../projects/folders';
import { ifAbsent, Refusal } from '../../refusal';
import { describeMachine, type Machine, SYSTEMS } from './systems';

/** Only packages that need each other's other versions in a circle nest deeper. */
const MAX_NESTING = 16;

export interface PackageUse {
  name: string;
  /** The project folder that it is looked for from. */
  from: string;
  /** What a refusal calls the importer. */
  place: string;
  /** Where the importer lies in the app, if that is not `from`. */
  carriedFrom?: string;
  isOptional?: boolean;
}

export interface CarriedPackage {
  name: string;
  /** Its folder in the project with every link followed, and its folder in the app's copy of the bridge. */
  source: string;
  path: string;
  manifest: JsonObject;
}

/** The app's own Electron answers `electron`, and types are never loaded. */
const isNeeded = (name: string): boolean => !['electron', 'original-fs'].includes(name) && !name.startsWith('@types/');

/** Where Node looks for a package, nearest first. */
function placesOf(name: string, from: string): string[] {
  const here = posix.join(from, 'node_modules', name);
  return from === '/' ? [here] : [here, ...placesOf(name, posix.dirname(from))];
}

async function findPackage(projectDir: string, { name, from, place }: PackageUse): Promise<string | undefined> {
  if (!/^(?:@[\w-][\w.-]*\/)?[\w-][\w.-]*$/.test(name))
    throw new Refusal(`${place} needs "${name}", which is not a package's name. Import a file by its relative path.`);
  for (const path of placesOf(name, from)) {
    const location = await realpath(join(projectDir, path)).catch(ifAbsent);
    if (location === undefined) continue;
    const real = pathWithin(projectDir, location);
    if (real !== undefined && isInstalledPath(real)) return real;
    throw new Refusal(
      `${place} needs ${name}, which is behind a link that leads out of the project. Install a copy of it instead.`,
    );
  }
  return undefined;
}

function usesOf({ name: user, source, path, manifest }: CarriedPackage): PackageUse[] {
  const namesIn = (list: Json | undefined): string[] => (isJsonObject(list) ? Object.keys(list) : []);
  const optional = namesIn(manifest.optionalDependencies);
  const required = namesIn(manifest.dependencies).filter((name) => !optional.includes(name));
  return [...required, ...optional, ...namesIn(manifest.peerDependencies)].map((name) => ({
    name,
    from: source,
    carriedFrom: path,
    place: `The desktop bridge's package ${user}`,
    isOptional: !required.includes(name),
  }));
}

/** Each goes at the top, unless its user would find another version first. Users come before what they use, so none is hidden later. */
export async function placePackages(projectDir: string, direct: readonly PackageUse[]): Promise<CarriedPackage[]> {
  const placed = new Map<string, CarriedPackage>();
  const uses = direct.toSorted((a, b) => a.from.length - b.from.length);
  for (const use of uses) {
    const { name, place, carriedFrom = use.from } = use;
    if (!isNeeded(name)) continue;
    const source = await findPackage(projectDir, use);
    if (source === undefined && use.isOptional) continue;
    if (source === undefined)
      throw new Refusal(
        `${place} needs ${name}, which is not installed. Run "npm install ${name}" in the project's folder.`,
      );
    const places = placesOf(name, carriedFrom);
    const nearest = places.map((path) => placed.get(path)).find(Boolean);
    if (nearest?.source === source) continue;
    const path = nearest ? places[0] : `/node_modules/${name}`;
    if (path.split('/node_modules/').length > MAX_NESTING)
      throw new Refusal(`${place} needs versions of ${name} that need each other in a circle. Run "npm dedupe".`);
    const carried = { name, source, path, manifest: await peekJson(join(projectDir, source, 'package.json')) };
    placed.set(path, carried);
    uses.push(...usesOf(carried));
  }
  return [...placed.values()];
}

/** A published package has no links, and its hidden files are no part of its code. */
export async function copyPackage(from: string, to: string): Promise<void> {
  const filter = async (location: string): Promise<boolean> =>
    location === from || (!isIgnoredName(basename(location)) && !(await lstat(location)).isSymbolicLink());
  await cp(from, to, { recursive: true, filter });
}

/** npm installs only the native packages of the machine that it runs on. */
export function notesOnPackages(packages: readonly CarriedPackage[], machine: Machine): string[] {
  const { platform } = SYSTEMS[machine.target];
  const allows = (list: Json | undefined, value: string): boolean =>
    !Array.isArray(list) ||
    list.includes(value) ||
    (!list.includes(`!${value}`) && list.every((each) => String(each).startsWith('!')));
  return packages
    .filter(({ manifest }) => !allows(manifest.os, platform) || !allows(manifest.cpu, machine.arch))
    .map(
      ({ name }) =>
        `The desktop bridge's package ${name} is not made for ${describeMachine(machine)}, so the bridge may not load. Run "npm install --os=${platform} --cpu=${machine.arch}", and export again.`,
    );
}
