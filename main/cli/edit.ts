import { isJsonArray, type Json } from '@diorama/engine/base/json';
import { parseJson } from '@diorama/engine/base/json-text';
import { describeProblem, ProblemError } from '@diorama/engine/base/problem';
import { withLines } from '@diorama/engine/document/checks/problem-lines';
import type { Command } from '@diorama/engine/document/commands/command';
import { assetsToHold, picturesToMeasure } from '@diorama/engine/document/commands/needs';
import { isDeletion } from '@diorama/engine/document/model/pending-save';
import { requireFile } from '@diorama/engine/document/model/transaction';
import { NO_FILE_STAMP } from '@diorama/engine/host/api';
import { mapInBatches } from '../files/project-folder';
import { type LoadedProject, loadProject } from '../projects/load';
import { projectPathOf, readArgumentFile } from './inputs';
import type { Report } from './report';

export interface EditOptions {
  scene: string;
  commands: string;
}

export async function edit(dir: string, options: EditOptions): Promise<Report> {
  const loaded = await loadProject(dir);
  const { name, text } = await readArgumentFile(loaded.folder, options.commands);
  const commands = parseJson(name, text);
  if (!isJsonArray(commands))
    throw new ProblemError(name, 'The file must hold a list of commands: [ { "op": ... } ].', { line: 1 });
  return editAndSave(loaded, projectPathOf(options.scene), commands);
}

/** Reports on the files that it edits, and on whatever the edit has broken elsewhere. */
export async function editAndSave(
  { folder, project, index, stamps }: LoadedProject,
  scene: string,
  commands: readonly Json[],
): Promise<Report> {
  const known = new Set(index.problems().map(describeProblem));
  await project.hold(assetsToHold(commands), async (path) => (await folder.read(path)).bytes);
  await project.measureWith(picturesToMeasure(commands, project.files.keys()), (paths) =>
    mapInBatches(paths, (path) => folder.pictureSize(path)),
  );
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
