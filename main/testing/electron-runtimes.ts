// Stand-ins for Electron's releases. They have the real ones' layout, and programs that are only headers.

import { chmodSync, createWriteStream, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { PNG } from 'pngjs';
import { Data, NtExecutable, NtExecutableResource, Resource } from 'resedit';
import { ZipFile } from 'yazl';
import { zipNameOf } from '../export/desktop/runtime';
import type { Machine } from '../export/desktop/systems';

export const ELECTRON_VERSION: string = createRequire(import.meta.url)('electron/package.json').version;

const [PLAIN, PROGRAM, LINK] = [0o100644, 0o100755, 0o120755];

/** By path: the content, or where a link leads, and the mode. */
export type RuntimeFiles = Record<string, [content: string | Buffer, mode?: number]>;

function windowsProgram(arch: Machine['arch']): Buffer {
  const program = NtExecutable.createEmpty(false, false);
  program.newHeader.fileHeader.machine = arch === 'x64' ? 0x8664 : 0xaa64;
  const resources = NtExecutableResource.from(program);
  const picture = new Uint8Array(PNG.sync.write(new PNG({ width: 8, height: 8 })));
  Resource.IconGroupEntry.replaceIconsForResource(resources.entries, 1, 1033, [
    Data.RawIconItem.from(picture.buffer, 8, 8, 32),
  ]);
  const values = { ProductName: 'Electron', CompanyName: 'GitHub, Inc.', LegalCopyright: 'Copyright GitHub, Inc.' };
  Resource.VersionInfo.create(1033, {}, [{ lang: 1033, codepage: 1200, values }]).outputToResourceEntries(
    resources.entries,
  );
  resources.outputResource(program);
  return Buffer.from(program.generate());
}

const plistOf = (values: Record<string, string>): string =>
  `<?xml version="1.0" encoding="UTF-8"?><plist version="1.0"><dict>${Object.entries(values)
    .map(([key, value]) => `<key>${key}</key><string>${value}</string>`)
    .join('')}</dict></plist>`;

function macFiles(arch: Machine['arch']): RuntimeFiles {
  const program = Buffer.from(`cffaedfe${arch === 'x64' ? '07' : '0c'}000001`, 'hex');
  const appOf = (dir: string, name: string): RuntimeFiles => ({
    [`${dir}${name}.app/Contents/Info.plist`]: [
      plistOf({ CFBundleExecutable: name, CFBundleIconFile: 'electron.icns' }),
    ],
    [`${dir}${name}.app/Contents/MacOS/${name}`]: [program, PROGRAM],
  });
  const frameworks = 'Electron.app/Contents/Frameworks/';
  const framework = `${frameworks}Electron Framework.framework`;
  const helpers = ['', ' (GPU)', ' (Plugin)', ' (Renderer)'].map((kind) => appOf(frameworks, `Electron Helper${kind}`));
  return Object.assign(appOf('', 'Electron'), ...helpers, {
    'Electron.app/Contents/Resources/default_app.asar': ['default app'],
    'Electron.app/Contents/Resources/electron.icns': ["Electron's icon"],
    [`${framework}/Versions/A/Resources/resources.pak`]: ['resources'],
    [`${framework}/Versions/A/Resources/icudtl.dat`]: ['unicode'],
    [`${framework}/Versions/Current`]: ['A', LINK],
    [`${framework}/Resources`]: ['Versions/Current/Resources', LINK],
  });
}

export function runtimeFiles({ target, arch }: Machine): RuntimeFiles {
  const notices: RuntimeFiles = {
    version: [ELECTRON_VERSION],
    LICENSE: ["Electron's licence"],
    'LICENSES.chromium.html': ["Chromium's licences"],
  };
  if (target === 'macos') return { ...notices, ...macFiles(arch) };
  const shared: RuntimeFiles = {
    ...notices,
    'resources.pak': ['resources'],
    'icudtl.dat': ['unicode'],
    'locales/en-US.pak': ['words'],
    'resources/default_app.asar': ['default app'],
  };
  if (target === 'windows') return { ...shared, 'electron.exe': [windowsProgram(arch)] };
  const program = Buffer.from(`7f454c46${'00'.repeat(14)}${arch === 'x64' ? '3e' : 'b7'}00`, 'hex');
  return { ...shared, electron: [program, PROGRAM], 'chrome-sandbox': [program, PROGRAM] };
}

/** Writes it into `dir` under the release's name, and returns where that is. */
export async function writeRuntimeZip(dir: string, machine: Machine, files = runtimeFiles(machine)): Promise<string> {
  const [zip, location] = [new ZipFile(), join(dir, zipNameOf(ELECTRON_VERSION, machine))];
  for (const [path, [content, mode = PLAIN]] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), path, { mode });
  zip.end();
  mkdirSync(dir, { recursive: true });
  await pipeline(zip.outputStream, createWriteStream(location));
  return location;
}

export function writeUnpackedRuntime(dir: string, files: RuntimeFiles): string {
  for (const [path, [content, mode = PLAIN]] of Object.entries(files)) {
    const location = join(dir, path);
    mkdirSync(dirname(location), { recursive: true });
    if (mode === LINK) symlinkSync(content, location);
    else {
      writeFileSync(location, content);
      chmodSync(location, mode & 0o777);
    }
  }
  return dir;
}
