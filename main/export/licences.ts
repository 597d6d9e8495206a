import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeLeniently } from '@diorama/engine/base/text';
import type { Bundle } from '@diorama/engine/world/bundle';
import { builtPath } from '../installation';
import { peekJson } from '../projects/folders';
import { ifAbsent } from '../refusal';
import type { ExportAssets } from './export-assets';

/** What scripts/licences.mjs writes: by the name of each prebuilt script, whose work is in it, and the text of each of those. */
interface BuiltLicences {
  scripts: Record<string, string[] | undefined>;
  texts: Record<string, string>;
}

export type Notice = [work: string, text: string];

const LICENCE_NAME = /^(?:licen[cs]e|copying|notice|ofl)\b/i;
const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;

/** `scripts` are named as in `out/player`, without their endings. */
export async function builtNotices(scripts: readonly string[]): Promise<Notice[]> {
  const built: BuiltLicences = JSON.parse(await readFile(builtPath('player', 'wrappers', 'licences.json'), 'utf8'));
  return [...new Set(scripts.flatMap((name) => built.scripts[name] ?? []))].map((work) => [work, built.texts[work]]);
}

/** `folder` is an npm package's, as a project path. */
export async function packageNotice(projectDir: string, folder: string): Promise<Notice> {
  const dir = join(projectDir, folder);
  const { name = folder, version = '', license } = await peekJson(join(dir, 'package.json'));
  const entries = (await readdir(dir, { withFileTypes: true }).catch(ifAbsent)) ?? [];
  const names = entries.filter((entry) => entry.isFile() && LICENCE_NAME.test(entry.name)).map((entry) => entry.name);
  const found = await Promise.all(names.sort().map(async (each) => decodeLeniently(await readFile(join(dir, each)))));
  const named = typeof license === 'string' ? `It names its licence as ${license}.` : 'It names no licence.';
  return [`${name} ${version}`.trim(), found.join('\n\n') || `This package has no licence file. ${named}`];
}

/** Of the npm packages whose code the game's own scripts import. */
function packageNotices({ texts }: Bundle, projectDir: string): Promise<Notice[]> {
  const folders = new Set(Object.keys(texts).flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  return Promise.all([...folders].sort().map((folder) => packageNotice(projectDir, folder)));
}

/** The engine's, of only the features that the game carries, then those of its packages and the files that it names. */
export async function noticesOf(bundle: Bundle, assets: ExportAssets): Promise<Notice[]> {
  const own: Notice[] = [];
  for (const path of bundle.settings.licenceFiles.filter(Boolean))
    own.push([path.slice(1), decodeLeniently(await assets.readWhole(path))]);
  return [
    ...(await builtNotices(['game', ...bundle.features.map((name) => `features/${name}`)])),
    ...(await packageNotices(bundle, assets.projectDir)),
    ...own,
  ];
}

export function licencesText(notices: readonly Notice[]): string {
  const parts = notices.map(
    ([work, text]) => `${'='.repeat(80)}\n${work}\n\n${text.replaceAll('\r\n', '\n').trim()}\n`,
  );
  return ['This game contains the following works, under their own licences.\n', ...parts].join('\n');
}
