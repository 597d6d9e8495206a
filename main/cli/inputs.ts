import { existsSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { rooted } from '@diorama/engine/base/paths';
import { ProblemError } from '@diorama/engine/base/problem';
import { decodeText } from '@diorama/engine/base/text';
import { type Build, buildBundle } from '@diorama/engine/bundle/build';
import { withLines } from '@diorama/engine/document/checks/problem-lines';
import type { ProjectFolder } from '../files/project-folder';
import type { LoadedProject } from '../projects/load';
import { explain } from '../refusal';

/** A project path as people type it in a shell. */
export const projectPathOf = (typed: string): string => rooted(typed.replaceAll('\\', '/').replace(/^\.\//, ''));

/** A file named on the command line, from the current folder or else from the project. `name` is for problems. */
export async function readArgumentFile(folder: ProjectFolder, typed: string): Promise<{ name: string; text: string }> {
  const inProject = join(folder.dir, typed);
  const location = !existsSync(typed) && existsSync(inProject) ? inProject : typed;
  const name = folder.pathOf(await realpath(location).catch(() => location)) ?? typed;
  const bytes = await readFile(location).catch((error) => {
    throw new ProblemError(name, `The file could not be read. ${explain(error)}`);
  });
  return { name, text: decodeText(name, bytes) };
}

export async function buildGame({ folder, project, index }: LoadedProject, scene?: string): Promise<Build> {
  const { bundle, problems } = await buildBundle(index, {
    scene: scene && projectPathOf(scene),
    readAsset: folder.assets.readAsset,
    describeAssets: folder.assets.describeAssets,
  });
  return { bundle, problems: withLines(project, problems) };
}
