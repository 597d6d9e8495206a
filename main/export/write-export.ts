import { readdir, readFile, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { gameScript, type PlayerScripts, packFolder, packPage, packZip } from '@diorama/engine/bundle/pack';
import { PAGE_FILE } from '@diorama/engine/bundle/page';
import { FEATURES } from '@diorama/engine/catalog/catalog';
import type { Bundle } from '@diorama/engine/world/bundle';
import type { Capacity } from '@diorama/engine/world/world';
import { type StagedFile, stageFile } from '../files/atomic-write';
import { isExportedPage, isExportedZip } from '../files/recognize-export';
import { builtPath } from '../installation';
import { explain, ifAbsent, Refusal } from '../refusal';

export interface WrittenExport {
  bytes: number;
  capacity: Record<string, Capacity>;
  /** The whole game, and what it was put together from. */
  script: string;
  scripts: PlayerScripts;
}

interface Form {
  /** By place on this machine. */
  files(out: string, bundle: Bundle, script: string): [string, Uint8Array][];
  /** Whether what is already at `out` is empty or an earlier export. */
  mayReplace(out: string): Promise<boolean>;
}

function fileForm(pack: typeof packPage, isExport: (location: string) => Promise<boolean>): Form {
  return {
    files: (out, bundle, script) => [[out, pack(bundle, script)]],
    async mayReplace(out) {
      const stats = await stat(out);
      return stats.isFile() && (stats.size === 0 || isExport(out));
    },
  };
}

const FOLDER_FORM: Form = {
  files: (out, bundle, script) =>
    Object.entries(packFolder(bundle, script)).map(([name, bytes]) => [join(out, name), bytes]),
  async mayReplace(out) {
    const names = await readdir(out).catch(ifAbsent);
    return names?.every((name) => name.startsWith('.')) || isExportedPage(join(out, PAGE_FILE));
  },
};

const FORMS_BY_ENDING = new Map([
  ['.html', fileForm(packPage, isExportedPage)],
  ['.htm', fileForm(packPage, isExportedPage)],
  ['.zip', fileForm(packZip, isExportedZip)],
]);

async function readScripts(names: readonly string[]): Promise<PlayerScripts> {
  const features = new Map<string, string>();
  for (const name of names) {
    if (!FEATURES.some((feature) => feature.name === name)) throw new Refusal(`There is no feature "${name}".`);
    features.set(name, await readFile(builtPath('player', 'features', `${name}.js`), 'utf8'));
  }
  return { core: await readFile(builtPath('player', 'game.js'), 'utf8'), features };
}

/**
 * The ending of `out` picks the form, unless it is said to be a folder. It replaces only an earlier export's own files,
 * and deletes nothing.
 */
export async function writeExport(bundle: Bundle, out: string, isFolder = false): Promise<WrittenExport> {
  const form = (!isFolder && FORMS_BY_ENDING.get(extname(out).toLowerCase())) || FOLDER_FORM;
  if ((await stat(out).catch(ifAbsent)) && !(await form.mayReplace(out)))
    throw new Refusal(`${out} already exists and is not a Diorama export, so it was left alone. Choose another name.`);
  const scripts = await readScripts(bundle.features);
  const script = gameScript(bundle, scripts);
  const files = form.files(out, bundle, script);
  const staged: StagedFile[] = [];
  try {
    for (const [location, bytes] of files) staged.push(await stageFile(location, bytes));
    for (const file of staged) await file.commit();
  } catch (error) {
    throw new Error(`${out} could not be written. ${explain(error)}`);
  } finally {
    await Promise.all(staged.map((file) => file.discard()));
  }
  return {
    bytes: files.reduce((total, [, bytes]) => total + bytes.length, 0),
    capacity: Object.fromEntries(
      Object.entries(bundle.scenes).flatMap(([path, { capacity }]) => (capacity ? [[path, capacity]] : [])),
    ),
    script,
    scripts,
  };
}
