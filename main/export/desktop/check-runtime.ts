import { existsSync } from 'node:fs';
import { lstat, open, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../refusal';
import { layoutOf, type Machine, type Processor, SYSTEMS } from './systems';

export const CHROMIUM_LICENCES = 'LICENSES.chromium.html';
const MAC_LINK = 'Electron.app/Contents/Frameworks/Electron Framework.framework/Versions/Current';
const HEADER_BYTES = 4096;

/** By the number in a program's header: PE's, ELF's and Mach-O's. */
const PROCESSORS: Record<Machine['target'], Record<number, Processor | undefined>> = {
  windows: { 34404: 'x64', 43620: 'arm64' },
  linux: { 62: 'x64', 183: 'arm64' },
  macos: { 16777223: 'x64', 16777228: 'arm64' },
};

function processorNumberIn(header: Buffer, target: Machine['target']): number {
  if (target === 'linux') return header.readUInt16LE(18);
  if (target === 'macos') return header.readUInt32LE(4);
  return header.readUInt16LE(Math.min(header.readUInt32LE(0x3c) + 4, HEADER_BYTES - 2));
}

async function processorOf(program: string, target: Machine['target']): Promise<Processor | undefined> {
  const handle = await open(program);
  const { buffer } = await handle.read(Buffer.alloc(HEADER_BYTES)).finally(() => handle.close());
  return PROCESSORS[target][processorNumberIn(buffer, target)];
}

/** The name of the system whose unpacked runtime this is. */
export async function systemOfRuntime(dir: string): Promise<string | undefined> {
  for (const { label, program } of Object.values(SYSTEMS))
    if ((await stat(join(dir, program)).catch(() => undefined))?.isFile()) return label;
  return undefined;
}

/** Refuses an unpacked runtime that would make a broken app, and returns its version. `source` is what the user knows it as. */
export async function checkRuntime(dir: string, { target, arch }: Machine, source: string): Promise<string> {
  const { label, program, resources } = SYSTEMS[target];
  const system = await systemOfRuntime(dir);
  if (system && system !== label)
    throw new Refusal(`${source} is Electron for ${system}, and this export is for ${label}. Name one for ${label}.`);
  const damaged = (fault: string): Refusal =>
    new Refusal(
      `${source} is not a whole Electron runtime: ${fault}. Name a folder that has the release's zip, as it was downloaded.`,
    );
  const missing = [program, 'version', 'LICENSE', CHROMIUM_LICENCES, ...resources].find(
    (path) => !existsSync(join(dir, path)),
  );
  if (missing) throw damaged(`it has no ${missing}`);
  const found = await processorOf(join(dir, program), target);
  if (!found) throw damaged(`${program} is not a program for x64 or arm64`);
  if (found !== arch)
    throw new Refusal(
      `${source} is Electron for ${found}, and this export is for ${arch}. Name one for ${arch}, or choose the processor ${found}.`,
    );
  if (target === 'macos' && !(await lstat(join(dir, MAC_LINK)).catch(() => undefined))?.isSymbolicLink())
    throw damaged('its links were lost when it was unpacked');
  if (target !== 'windows' && process.platform !== 'win32' && ((await stat(join(dir, program))).mode & 0o100) === 0)
    throw damaged('its programs lost their permissions when it was unpacked');
  const apps = ['app', 'app.asar'].map((name) => join(dir, layoutOf('Electron', target).resources, name));
  if (apps.some((app) => existsSync(app))) throw damaged('it has been made into an app already');
  return (await readFile(join(dir, 'version'), 'utf8')).trim().replace(/^v/, '');
}
