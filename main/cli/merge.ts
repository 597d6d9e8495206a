import { readFile, realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { isScenePath, SCENE_SUFFIX } from '@diorama/engine/base/paths';
import { isProblemError, type Problem, ProblemError } from '@diorama/engine/base/problem';
import { BYTE_ORDER_MARK, decodeText } from '@diorama/engine/base/text';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { parseVersioned } from '@diorama/engine/document/io/migration';
import { formatFile, parseFile } from '@diorama/engine/document/io/project-file';
import { type Mergeable, mergeFiles } from '@diorama/engine/document/merge/merge';
import type { Setting } from '@diorama/engine/document/merge/tree';
import { withoutConflicts } from '@diorama/engine/document/model/conflict';
import type { Registry } from '@diorama/engine/document/model/registry';
import { LocalHistory } from '../files/local-history';
import { pathWithin, realLocation } from '../files/locations';
import { fileHasBytes, replaceFiles } from '../files/replace-files';
import { isProject } from '../projects/folders';
import { loadProject } from '../projects/load';
import { defaultConfigDir } from '../projects/user-config';
import { explain } from '../refusal';
import { countOf, type Report } from './report';

/** Git's copies have no endings, so without a name the kind is the one whose fields fit best. */
function guessPath(registry: Registry, keys: string[]): string {
  if (keys.includes('objects') || keys.length === 0) return `/merged${SCENE_SUFFIX}`;
  const fit = ({ fields = {} }: { fields?: object }): number => keys.filter((key) => Object.hasOwn(fields, key)).length;
  return `/merged${registry.fileTypes.filter(({ fields }) => fields).sort((a, b) => fit(b) - fit(a))[0].suffix}`;
}

/** The project around a file and the file's path in it. Outside any project, the file's own folder stands in. */
async function placeOf(name: string): Promise<{ dir: string; path: string }> {
  const folder = (await realLocation(dirname(resolve(name)))) ?? dirname(resolve(name));
  let dir = folder;
  while (!(await isProject(dir)) && dirname(dir) !== dir) dir = dirname(dir);
  if (!(await isProject(dir))) dir = folder;
  return { dir, path: pathWithin(dir, join(folder, basename(name))) as string };
}

/** The project around the file tells of its prefabs and of its own component types. */
async function settingFor(name: string, keys: string[]): Promise<Setting> {
  const { dir, path } = await placeOf(name);
  const loaded = await loadProject(dir).catch(() => undefined);
  const project = loaded?.project ?? { registry: createRegistry(), files: new Map() };
  const isKnown = isScenePath(path) || project.registry.fileType(path)?.fields;
  return { project, path: isKnown ? path : guessPath(project.registry, keys) };
}

async function mergeTexts(name: string, paths: string[], texts: string[]): Promise<{ text: string; file?: Mergeable }> {
  const [base, ours, theirs] = texts;
  if (base === theirs || ours === theirs || base === ours) return { text: base === ours ? theirs : ours };
  // Git gives an empty base when both sides have added the file.
  const sides = [base.trim() || '{}', ours, theirs];
  const setting = await settingFor(
    name,
    sides.flatMap((text, i) => Object.keys(parseVersioned(paths[i], text))),
  );
  const [was, mine, yours] = sides.map((text, i) => {
    try {
      return parseFile(setting.project.registry, setting.path, text) as Mergeable;
    } catch (error) {
      throw isProblemError(error) ? new ProblemError(paths[i], error.message, { line: error.problem.line }) : error;
    }
  });
  const { file } = mergeFiles(setting, [was, mine, yours]);
  return { text: formatFile(file, setting) ?? ours, file };
}

/** Git hands over a temporary copy as OURS, so the history keeps it under the file's real name. */
async function writeOurs(name: string, ours: string, old: Uint8Array, content: string): Promise<Problem[]> {
  const [{ dir, path }, location] = [await placeOf(name), await realpath(ours)];
  const history = new LocalHistory(defaultConfigDir(), dir);
  const replacement = { path, location, content, isAsSeen: () => fileHasBytes(location, old) };
  // With `--path`, the folder of the real name need not exist.
  return replaceFiles({ dir: (await isProject(dir)) ? dir : dirname(location), history }, [replacement], 'merge');
}

/** Writes OURS. If a version cannot be read, OURS stays as it is, and git still has both sides. */
export async function merge(locations: string[], name = locations[1]): Promise<Report> {
  const labels = ['base', 'ours', 'theirs'].map((side, i) =>
    name === locations[1] ? locations[i] : `${name} (${side})`,
  );
  const contents = await Promise.all(
    locations.map((location, i) =>
      readFile(location).catch((error) => {
        throw new ProblemError(labels[i], `The file could not be read. ${explain(error)}`);
      }),
    ),
  );
  const texts = contents.map((bytes, i) => decodeText(labels[i], bytes));
  const { spreadsheet, analyze } = createRegistry().fileType(name) ?? {};
  if (spreadsheet) {
    const text = spreadsheet.merge(texts, labels);
    const warnings = await writeOurs(name, locations[1], contents[1], BYTE_ORDER_MARK + text);
    const errors = analyze?.(text, name, []).findings?.filter(({ severity }) => severity === 'error') ?? [];
    return { result: { problems: [...errors, ...warnings].map((finding) => ({ ...finding, file: name })) }, lines: [] };
  }
  const { text, file } = await mergeTexts(name, labels, texts);
  const warnings = text === texts[1] ? [] : await writeOurs(name, locations[1], contents[1], text);
  const { findings } = withoutConflicts(file?.kind === 'scene' ? file.scene.extras : (file?.values ?? {}));
  const lines =
    findings.length > 0
      ? [`${name} has ${countOf(findings.length, 'conflict')}. Both sides are kept in the file.`]
      : [];
  return { result: { problems: [...findings, ...warnings].map((finding) => ({ ...finding, file: name })) }, lines };
}
