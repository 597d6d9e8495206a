import { readFile, realpath } from 'node:fs/promises';
import { dirname, relative, resolve, sep } from 'node:path';
import { isScenePath, SCENE_SUFFIX } from '@diorama/engine/base/paths';
import { isProblemError, ProblemError } from '@diorama/engine/base/problem';
import { decodeText } from '@diorama/engine/base/text';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { parseVersioned } from '@diorama/engine/document/io/migration';
import { formatFile, parseFile } from '@diorama/engine/document/io/project-file';
import { type Mergeable, mergeFiles } from '@diorama/engine/document/merge/merge';
import type { Setting } from '@diorama/engine/document/merge/tree';
import { withoutConflicts } from '@diorama/engine/document/model/conflict';
import type { Registry } from '@diorama/engine/document/model/registry';
import { writeAtomically } from '../files/atomic-write';
import { isProject } from '../projects/folders';
import { loadProject } from '../projects/load';
import { explain } from '../refusal';
import { countOf, type Report } from './report';

/** Git's copies have no endings, so without a name the kind is the one whose fields fit best. */
function guessPath(registry: Registry, keys: string[]): string {
  if (keys.includes('objects') || keys.length === 0) return `/merged${SCENE_SUFFIX}`;
  const fit = ({ fields = {} }: { fields?: object }): number => keys.filter((key) => Object.hasOwn(fields, key)).length;
  return `/merged${registry.fileTypes.filter(({ fields }) => fields).sort((a, b) => fit(b) - fit(a))[0].suffix}`;
}

/** The project around the file tells of its prefabs and of its own component types. */
async function settingFor(name: string, keys: string[]): Promise<Setting> {
  const location = resolve(name);
  let dir = dirname(location);
  while (!(await isProject(dir)) && dirname(dir) !== dir) dir = dirname(dir);
  const loaded = await loadProject(dir).catch(() => undefined);
  const project = loaded?.project ?? { registry: createRegistry(), files: new Map() };
  const path = `/${relative(loaded ? dir : dirname(location), location).replaceAll(sep, '/')}`;
  const isKnown = isScenePath(path) || project.registry.fileType(path)?.fields;
  return { project, path: isKnown ? path : guessPath(project.registry, keys) };
}

async function mergeTexts(name: string, paths: string[], texts: string[]): Promise<{ text: string; file?: Mergeable }> {
  const [base, ours, theirs] = texts;
  if (base === theirs || ours === theirs || base === ours) return { text: base === ours ? theirs : ours };
  // Git gives an empty base when both sides have added the file.
  const sides = [base.trim() || '{}', ours, theirs];
  // How new a format may be depends on the kind of file, which these keys help to tell.
  const setting = await settingFor(
    name,
    sides.flatMap((text, i) => Object.keys(parseVersioned(paths[i], text, Number.POSITIVE_INFINITY))),
  );
  const [was, mine, yours] = sides.map((text, i) => {
    try {
      return parseFile(setting.project.registry, setting.path, text) as Mergeable;
    } catch (error) {
      throw isProblemError(error) ? new ProblemError(paths[i], error.message, { line: error.problem.line }) : error;
    }
  });
  const { file } = mergeFiles(setting, [was, mine, yours]);
  return { text: formatFile(file) ?? ours, file };
}

/** Writes OURS. If a version cannot be read, OURS stays as it is, and git still has both sides. */
export async function merge(locations: string[], name = locations[1]): Promise<Report> {
  const labels = ['base', 'ours', 'theirs'].map((side, i) =>
    name === locations[1] ? locations[i] : `${name} (${side})`,
  );
  const texts = await Promise.all(
    locations.map(async (location, i) => {
      const bytes = await readFile(location).catch((error) => {
        throw new ProblemError(labels[i], `The file could not be read. ${explain(error)}`);
      });
      return decodeText(labels[i], bytes);
    }),
  );
  const { text, file } = await mergeTexts(name, labels, texts);
  if (text !== texts[1]) await writeAtomically(await realpath(locations[1]), text);
  const { findings } = withoutConflicts(file?.kind === 'scene' ? file.scene.extras : (file?.values ?? {}));
  const lines =
    findings.length > 0
      ? [`${name} has ${countOf(findings.length, 'conflict')}. Both sides are kept in the file.`]
      : [];
  return { result: { problems: findings.map((finding) => ({ ...finding, file: name })) }, lines };
}
