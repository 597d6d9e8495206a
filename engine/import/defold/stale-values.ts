// Defold builds and plays a project whose files have faults such as the name of an animation that is gone. Here each would
// be an error, and the game could not be played.
import type { Problem } from '../../base/problem';
import { projectInMemory } from '../../catalog/memory-project';
import type { Command } from '../../document/commands/command';
import type { ImportJob } from '../job';

/** Gives each value that is an error its default, where that mends it. Returns those errors. */
export function resetStaleValues(job: ImportJob): Problem[] {
  const { project, index } = projectInMemory(Object.fromEntries(job.files));
  const errorsOf = (file: string): Problem[] =>
    index.problemsOfFile(file).filter(({ severity }) => severity === 'error');
  const errors = index.problems().filter(({ severity, field }) => severity === 'error' && field !== undefined);
  const mended = errors.filter(({ file, object, component, field = '' }) => {
    const before = errorsOf(file).length;
    const command: Command =
      object === undefined ? { op: 'resetData', file, field } : { op: 'reset', object, component, field };
    const outcome = project.execute([command], { document: file });
    if (outcome.ok && errorsOf(file).length > before) project.undo(file);
    return errorsOf(file).length < before;
  });
  const files = new Set(mended.map(({ file }) => file));
  for (const { path, content } of project.pendingSaves()) if (files.has(path) && content) job.write(path, content);
  index.dispose();
  return mended;
}
