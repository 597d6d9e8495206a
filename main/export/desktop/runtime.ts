// Finds the copy of Electron that an app is made from.

import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { openPromise as openZip } from 'yauzl';
import { checksumOf, downloadOnce, type Watch } from '../../files/download';
import { builtPath } from '../../installation';
import { defaultConfigDir } from '../../projects/user-config';
import { explain, ifAbsent, Refusal } from '../../refusal';
import { checkRuntime, systemOfRuntime } from './check-runtime';
import { describeMachine, type Machine, SYSTEMS } from './systems';

const RELEASES = 'https://github.com/electron/electron/releases/download/';
const ZIP_NAME = /^electron-v(\d+\.\d+\.\d+)-\w+-\w+\.zip$/;

/** The Electron that Diorama was built for. scripts/build-desktop.mjs takes it from Electron's package. */
export interface Release {
  version: string;
  /** By the zip's name. */
  checksums: Record<string, string | undefined>;
}

export interface Runtime {
  /** A zip with the name that its release gave it, or a folder. */
  location: string;
  isZip: boolean;
  version: string;
  note?: string;
}

export const builtWrapper = (name: string): string => builtPath('player', 'wrappers', 'desktop', name);

export const builtRelease = async (): Promise<Release> =>
  JSON.parse(await readFile(builtWrapper('release.json'), 'utf8'));

export const zipNameOf = (version: string, { target, arch }: Machine): string =>
  `electron-v${version}-${SYSTEMS[target].platform}-${arch}.zip`;

/** The variables are those of Electron's own installer. */
function urlOf(version: string, machine: Machine): string {
  const { ELECTRON_MIRROR, ELECTRON_CUSTOM_DIR } = process.env;
  const folder = ELECTRON_CUSTOM_DIR?.replace('{{ version }}', version) || `v${version}`;
  return `${(ELECTRON_MIRROR || RELEASES).replace(/\/$/, '')}/${folder}/${zipNameOf(version, machine)}`;
}

export async function downloadedRuntime(
  { version, checksums }: Release,
  machine: Machine,
  watch: Watch,
): Promise<Runtime> {
  const [name, url] = [zipNameOf(version, machine), urlOf(version, machine)];
  const location = join(defaultConfigDir(), 'runtimes', name);
  const task = `Downloading Electron for ${describeMachine(machine)}`;
  await downloadOnce({ url, location, task, checksum: checksums[name] ?? '' }, watch).catch((error) => {
    watch.signal?.throwIfAborted();
    throw new Refusal(
      `Electron could not be downloaded from ${url}. ${explain(error)} Try again, or get that file another way and name its folder as the runtime (--runtime).`,
    );
  });
  return { location, isZip: true, version };
}

const majorOf = (version: string): string => version.split('.')[0];

function noteOnVersion(source: string, found: string, { version }: Release): string | undefined {
  if (majorOf(found) !== majorOf(version))
    throw new Refusal(
      `${source} is Electron ${found}, and this Diorama's apps need ${majorOf(version)}. Get ${version}.`,
    );
  return found === version ? undefined : `The runtime is Electron ${found}, and Diorama was made for ${version}.`;
}

/** A download that was cut short has no list of files, which comes last. */
async function isReadableZip(location: string): Promise<boolean> {
  try {
    (await openZip(location)).close();
    return true;
  } catch {
    return false;
  }
}

async function zippedRuntime(dir: string, names: string[], release: Release, machine: Machine): Promise<Runtime> {
  const wanted = zipNameOf(release.version, machine);
  const zips = names.filter((name) => ZIP_NAME.test(name)).sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  const versionIn = (name: string): string => ZIP_NAME.exec(name)?.[1] ?? '';
  const suits = (name: string): boolean =>
    name === zipNameOf(versionIn(name), machine) && majorOf(versionIn(name)) === majorOf(release.version);
  const name = zips.includes(wanted) ? wanted : zips.find(suits);
  if (!name) {
    const others = zips.length > 0 ? ` It has only ${zips.join(', ')}.` : '';
    throw new Refusal(
      `${dir} has no Electron for ${describeMachine(machine)}.${others} Download ${urlOf(release.version, machine)} into it, under that name, or name the folder that it was unpacked into.`,
    );
  }
  const [location, version] = [join(dir, name), versionIn(name)];
  if (!(await isReadableZip(location)))
    throw new Refusal(`${location} is damaged, or is not a zip. Download it again from ${urlOf(version, machine)}.`);
  const isAltered = name === wanted && (await checksumOf(location)) !== release.checksums[name];
  const note = isAltered
    ? `${location} does not have the checksum of Electron's own release. Ship it only if you know where it came from.`
    : noteOnVersion(location, version, release);
  return { location, isZip: true, version, note };
}

/** `named` is a folder that has the release's zip, that zip, or what it was unpacked into. */
export async function namedRuntime(named: string, release: Release, machine: Machine): Promise<Runtime> {
  const stats = await stat(named).catch(ifAbsent);
  if (!stats) throw new Refusal(`The runtime's folder, ${named}, does not exist.`);
  if (!stats.isDirectory()) return zippedRuntime(dirname(named), [basename(named)], release, machine);
  if (!(await systemOfRuntime(named))) return zippedRuntime(named, await readdir(named), release, machine);
  const version = await checkRuntime(named, machine, named);
  return { location: await realpath(named), isZip: false, version, note: noteOnVersion(named, version, release) };
}
