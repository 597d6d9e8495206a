// What `import ... from 'diorama/engine'` gives. All else in this package is internal.
import { type BuildOptions, buildBundle } from './bundle/build';
import { describeProblem } from './document/problem';
import { Project } from './document/project';
import type { FileSource } from './document/project-file';
import { ProjectIndex } from './document/project-index';
import { createRegistry } from './features/catalog';
import { importFeatures } from './features/simulations';
import { type RunOptions, type RunReport, runBundle } from './world/run';

export type { Command } from './document/commands/command';
export { jsonSchemas } from './document/json-schema';
export type { Problem } from './document/problem';
export type { EditOptions, Outcome } from './document/project';
export { formatFile } from './document/project-file';
export type { ObjectReport, Replay, RunOptions, RunReport } from './world/run';
export { createRegistry, describeProblem, type Project };

/** A project in memory. Nothing here touches a disk. */
export interface OpenProject {
  /** Takes commands, and keeps their history. */
  project: Project;
  problems: ProjectIndex['problems'];
  /** Plays it with no drawing, in this process and with no sandbox. Rejects if the game cannot be built. */
  run(options: RunOptions & Pick<BuildOptions, 'scene'>): Promise<RunReport>;
}

/** `files` has each file's text or bytes, by its path from the project's root: `/diorama.json`. */
export function openProject(files: Record<string, string | Uint8Array>): OpenProject {
  const bytesOf = (path: string): Uint8Array => {
    const content = files[path];
    return typeof content === 'string' ? new TextEncoder().encode(content) : content;
  };
  const sources = Object.keys(files).map((path): FileSource => ({ path, bytes: bytesOf(path) }));
  const project = new Project(createRegistry(), sources);
  const index = new ProjectIndex(project);
  return {
    project,
    problems: () => index.problems(),
    async run({ scene, ...options }) {
      const { bundle, problems } = await buildBundle(index, { scene, readAsset: async (path) => bytesOf(path) });
      if (!bundle) throw new Error(problems.map(describeProblem).join('\n'));
      return runBundle(bundle, await importFeatures(bundle.features), options);
    },
  };
}
