import { isJsonArray, isJsonObject } from '@diorama/engine/base/json';
import { parseJson } from '@diorama/engine/base/json-text';
import { fileNameOf, hasSuffix, IMAGE_SUFFIXES, rooted } from '@diorama/engine/base/paths';
import { describeProblem, ProblemError } from '@diorama/engine/base/problem';
import { withLines } from '@diorama/engine/document/checks/problem-lines';
import type { Command } from '@diorama/engine/document/commands/command';
import { requireFile } from '@diorama/engine/document/model/transaction';
import { NO_FILE_STAMP } from '@diorama/engine/host/api';
import { loadProject } from '../projects/load';
import { projectPathOf, readArgumentFile } from './inputs';
import type { Report } from './report';

export interface EditOptions {
  scene: string;
  commands: string;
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
  const files = commands.flatMap((command) =>
    isJsonObject(command) && typeof command.file === 'string' ? rooted(command.file) : [],
  );
  const read = async (path: string): Promise<Uint8Array<ArrayBuffer>> => (await folder.read(path)).bytes;
  await project.hold(files, read);
  // The commands may cut up pictures that no file names yet.
  const named = [...project.files.keys()].filter(
    (path) => hasSuffix(path, IMAGE_SUFFIXES) && text.includes(fileNameOf(path)),
  );
  await project.measurePictures(read, named);
  const outcome = project.execute(commands as Command[], { document: scene });
  if (!outcome.ok)
    return { result: { problems: withLines(project, [outcome.problem]) }, lines: ['Nothing was changed.'] };
  // Checked last, since the commands may be what makes the scene.
  if (!stamps.has(scene) && !project.files.has(scene)) requireFile(project, scene, 'scene');

  const saves = project.pendingSaves();
  const changes = saves.map(({ path, content }) => ({ path, content, stamp: stamps.get(path) ?? NO_FILE_STAMP }));
  const saved = await folder.save(changes, 'edit');
  for (const save of saves) project.markSaved(save);
  const edited = new Set([scene, ...saves.map(({ path }) => path)]);
  const found = index.problems().filter((problem) => edited.has(problem.file) || !known.has(describeProblem(problem)));
  const lines = saves.map(({ path, content }) => `${content === undefined ? 'Deleted' : 'Saved'} ${path}`);
  return {
    result: { problems: [...withLines(project, [...outcome.warnings, ...found]), ...saved.problems] },
    lines: lines.length > 0 ? lines : ['Nothing was changed.'],
  };
}
