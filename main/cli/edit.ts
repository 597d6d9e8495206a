import { isJsonArray, isJsonObject, type Json } from '@diorama/engine/base/json';
import { parseJson } from '@diorama/engine/base/json-text';
import { fileNameOf, hasSuffix, IMAGE_SUFFIXES, rooted } from '@diorama/engine/base/paths';
import { describeProblem, ProblemError } from '@diorama/engine/base/problem';
import { withLines } from '@diorama/engine/document/checks/problem-lines';
import type { Command } from '@diorama/engine/document/commands/command';
import { isDeletion } from '@diorama/engine/document/model/pending-save';
import { requireFile } from '@diorama/engine/document/model/transaction';
import { NO_FILE_STAMP } from '@diorama/engine/host/api';
import { mapInBatches } from '../files/project-folder';
import { loadProject } from '../projects/load';
import { projectPathOf, readArgumentFile } from './inputs';
import type { Report } from './report';

export interface EditOptions {
  scene: string;
  commands: string;
}

/** What the commands may delete, replace or copy. A file that is only moved is never read. */
function assetsToHold(commands: readonly Json[]): string[] {
  const named = commands.filter(isJsonObject).flatMap(({ op, file, to }) => {
    if (typeof file !== 'string') return [];
    return { file: rooted(file), to: op === 'moveFile' && typeof to === 'string' ? rooted(to) : undefined };
  });
  // From the last command back, since a file may be used under a name that an earlier command gives it.
  const used = new Set<string>();
  for (const { file, to } of named.toReversed()) {
    if (to === undefined) used.add(file);
    else
      for (const path of [...used]) {
        if (path === to || (path.endsWith('/') && to.startsWith(path))) used.add(file);
        else if (to.endsWith('/') && path.startsWith(to)) used.add(file + path.slice(to.length));
      }
  }
  return [...used];
}

/** Reports on the files that it edits, and on whatever the edit has broken elsewhere. */
export async function edit(dir: string, options: EditOptions): Promise<Report> {
  const { folder, project, index, stamps } = await loadProject(dir);
  const scene = projectPathOf(options.scene);
  const { name, text } = await readArgumentFile(folder, options.commands);
  const commands = parseJson(name, text);
  if (!isJsonArray(commands))
    throw new ProblemError(name, 'The file must hold a list of commands: [ { "op": ... } ].', { line: 1 });

  const known = new Set(index.problems().map(describeProblem));
  await project.hold(assetsToHold(commands), async (path) => (await folder.read(path)).bytes);
  // The commands may cut up pictures that no file names yet.
  const named = [...project.files.keys()].filter(
    (path) => hasSuffix(path, IMAGE_SUFFIXES) && text.includes(fileNameOf(path)),
  );
  await project.measureWith(named, (paths) => mapInBatches(paths, (path) => folder.pictureSize(path)));
  const outcome = project.execute(commands as Command[], { document: scene });
  if (!outcome.ok)
    return { result: { problems: withLines(project, [outcome.problem]) }, lines: ['Nothing was changed.'] };
  // Checked last, since the commands may be what makes the scene.
  if (!stamps.has(scene) && !project.files.has(scene)) requireFile(project, scene, 'scene');

  const saves = project.pendingSaves();
  const changes = saves.map(({ path, content, from }) => ({
    path,
    content,
    from,
    stamp: stamps.get(path) ?? NO_FILE_STAMP,
  }));
  const saved = await folder.save(changes, 'edit');
  project.markSaved(saves);
  const edited = new Set([scene, ...saves.map(({ path }) => path)]);
  const found = index.problems().filter((problem) => edited.has(problem.file) || !known.has(describeProblem(problem)));
  const lines = saves.map((save) => `${isDeletion(save) ? 'Deleted' : 'Saved'} ${save.path}`);
  return {
    result: { problems: [...withLines(project, [...outcome.warnings, ...found]), ...saved.problems] },
    lines: lines.length > 0 ? lines : ['Nothing was changed.'],
  };
}
