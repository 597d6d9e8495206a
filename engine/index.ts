// What `import ... from 'diorama/engine'` gives. All else in this package is internal.

import { describeProblem } from './base/problem';
import { type Problem, toPublicProblem } from './base/public-problem';
import { type BuildOptions, buildBundle } from './bundle/build';
import { createRegistry } from './catalog/catalog';
import { projectInMemory } from './catalog/memory-project';
import { importFeatures } from './catalog/simulations';
import type { Project } from './document/project';
import { type RunOptions, type RunReport, runBundle } from './world/run';

export type { Command } from './document/commands/command';
export { jsonSchemas } from './document/io/json-schema';
export { formatFile } from './document/io/project-file';
export type { EditOptions, Outcome } from './document/project';
export type { ObjectReport, Replay, RunOptions, RunReport } from './world/run';
export { createRegistry, describeProblem, type Problem, type Project };

/** A project in memory. Nothing here touches a disk. */
export interface OpenProject {
  /** Takes commands, and keeps their history. */
  project: Project;
  problems(): readonly Problem[];
  /** Plays it with no drawing, in this process and with no sandbox. Rejects if the game cannot be built. */
  run(options: RunOptions & Pick<BuildOptions, 'scene'>): Promise<RunReport>;
}

/** `files` has each file's text or bytes, by its path from the project's root: `/diorama.json`. */
export function openProject(files: Record<string, string | Uint8Array>): OpenProject {
  const { project, index, readAsset } = projectInMemory(files);
  return {
    project,
    problems: () => index.problems().map(toPublicProblem),
    async run({ scene, ...options }) {
      const { bundle, problems } = await buildBundle(index, { scene, readAsset });
      if (!bundle) throw new Error(problems.map(describeProblem).join('\n'));
      return runBundle(bundle, await importFeatures(bundle.features), options);
    },
  };
}
