import { lstat, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { JsonObject } from '@diorama/engine/base/json';
import { SETTINGS_PATH } from '@diorama/engine/base/paths';
import { didYouMean } from '@diorama/engine/base/suggest';
import { formatDocument } from '@diorama/engine/document/io/project-file';
import { newGameId } from '@diorama/engine/document/schema/export-settings';
import type { Example } from '@diorama/engine/host/api';
import { ProjectFolder } from '../files/project-folder';
import { createQueue } from '../files/queue';
import { codeOf, explain, Refusal } from '../refusal';
import { describeProject, isProject, peekJson } from './folders';
import { defaultConfigDir } from './user-config';

/** What may already be in a folder that still counts as empty. */
const HARMLESS_NAMES = ['.git', '.DS_Store', 'Thumbs.db', 'desktop.ini'];

/** Two requests at once, as from a double click, would both find the folder empty. */
const inOrder = createQueue();

const infoOf = (dir: string): ReturnType<typeof peekJson> => peekJson(join(dir, '.example', 'info.json'));

export async function listExamples(examplesDir: string): Promise<Example[]> {
  const found: { order: number; example: Example }[] = [];
  for (const template of (await readdir(examplesDir).catch(() => [])).sort()) {
    const dir = join(examplesDir, template);
    if (!(await isProject(dir))) continue;
    const { description, order, isStarter } = await infoOf(dir);
    const picture = await readFile(join(dir, '.example', 'thumbnail.png'), 'base64').catch(() => undefined);
    found.push({
      order: typeof order === 'number' ? order : Number.MAX_SAFE_INTEGER,
      example: {
        template,
        name: (await describeProject(dir)).name,
        description: typeof description === 'string' ? description : '',
        thumbnail: picture && `data:image/png;base64,${picture}`,
        ...(isStarter === true && { isStarter }),
      },
    });
  }
  return found.sort((a, b) => a.order - b.order).map(({ example }) => example);
}

/** Throws, naming the choices, when there is no such example. */
export async function exampleDir(examplesDir: string, template: string): Promise<string> {
  const names = (await listExamples(examplesDir)).map((example) => example.template);
  if (names.includes(template)) return join(examplesDir, template);
  const advice = didYouMean(template, names) || (names.length > 0 ? ` Choose from ${names.join(', ')}.` : '');
  throw new Refusal(`There is no template "${template}".${advice}`, 404);
}

/** A copy of a starter is a new game, with this name. */
async function filesOf(dir: string, name: string): Promise<Map<string, string | Uint8Array>> {
  const folder = await ProjectFolder.open(dir, defaultConfigDir());
  const files = new Map<string, string | Uint8Array>();
  for (const { path } of await folder.list()) files.set(path, (await folder.read(path)).bytes);
  const settings = await peekJson(join(dir, SETTINGS_PATH));
  if ((await infoOf(dir)).isStarter === true)
    files.set(SETTINGS_PATH, formatDocument({ ...settings, name, ...shippingSettings(name) }));
  // A copy of an example that has an id must not share its saves, or its place in a store.
  else if (settings?.gameId) files.set(SETTINGS_PATH, formatDocument({ ...settings, gameId: newGameId(name) }));
  return files;
}

/** Each new project is a game of its own, whose saves no other can meet. */
const shippingSettings = (name: string): JsonObject => ({ gameId: newGameId(name), pauseWhenHidden: true });

/** With `existingScene`, it is only the settings. */
export function emptyProject(name: string, existingScene?: string): Map<string, string> {
  const settingsFor = (mainScene: string): string => formatDocument({ name, mainScene, ...shippingSettings(name) });
  if (existingScene) return new Map([[SETTINGS_PATH, settingsFor(existingScene)]]);
  const mainScene = '/main.scene.json';
  // Its outline shows a newcomer where the screen ends.
  const camera = { id: 'camera', type: 'camera', showFrustum: true };
  return new Map([
    [mainScene, formatDocument({ objects: [{ id: 'camera', components: [camera] }] })],
    [SETTINGS_PATH, settingsFor(mainScene)],
  ]);
}

/** Throws when the system cannot tell, as for a name that is too long. */
export async function isVacant(dir: string): Promise<boolean> {
  try {
    return (await readdir(dir)).every((name) => HARMLESS_NAMES.includes(name));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return true;
    if (await lstat(dir).catch(() => undefined)) return false;
    throw new Refusal(`A project cannot be made in ${dir}. ${explain(error)}`);
  }
}

/** `source` is the folder of a project to copy. */
export function createProject(dir: string, source?: string): Promise<void> {
  return inOrder(() => writeProject(dir, source));
}

async function writeProject(dir: string, source?: string): Promise<void> {
  if (!(await isVacant(dir))) throw new Refusal(`${dir} is already in use. Choose a new or an empty folder.`);
  const contents = source === undefined ? emptyProject(basename(dir)) : await filesOf(source, basename(dir));
  const { typingFiles } = await import('./typings');
  const files = [...new Map<string, string | Uint8Array>([...typingFiles(), ...contents])];
  // The settings come last, so that a copy cut short is not taken for a project.
  files.sort(([a], [b]) => Number(a === SETTINGS_PATH) - Number(b === SETTINGS_PATH));
  try {
    for (const [path, content] of files) {
      await mkdir(dirname(join(dir, path)), { recursive: true });
      await writeFile(join(dir, path), content, { flag: 'wx' });
    }
  } catch (error) {
    throw new Error(`The project could not be made in ${dir}. ${explain(error)}`);
  }
}

/** The folder of the user's own copy of an example, which is made if there is none. */
export function ownCopyOf(source: string, projectsDir: string): Promise<string> {
  return inOrder(async () => {
    for (let count = 1; count < 100; count++) {
      const dir = join(projectsDir, count === 1 ? basename(source) : `${basename(source)}-${count}`);
      if (await isVacant(dir)) await writeProject(dir, source);
      if (await isProject(dir)) return dir;
    }
    throw new Refusal(`The example cannot be copied into ${projectsDir}. Check that it is a folder of yours.`);
  });
}
