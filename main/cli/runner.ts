// The child process of `diorama run`, `test` and `why`: it plays one game and answers with the report.

import { decodeBundle } from '@diorama/engine/bundle/encoding';
import { importFeatures } from '@diorama/engine/catalog/simulations';
import type { WhyOptions, WhyReport } from '@diorama/engine/debug/list-changes';
import { type TestReport, testReplay } from '@diorama/engine/replay/replay-test';
import { type Replay, type RunOptions, type RunReport, runBundle } from '@diorama/engine/world/run';

export type Task = { run: RunOptions } | { test: Replay } | { why: WhyOptions };
export type ReportOf<T extends Task> = T extends { run: RunOptions }
  ? RunReport
  : T extends { why: WhyOptions }
    ? WhyReport
    : TestReport;

export interface RunnerJob {
  /** Encoded, so that its documents have been through JSON as those of an export have. */
  bundle: Uint8Array;
  task: Task;
}

// Listening for good, not once, keeps the channel open while WebAssembly compiles.
process.on('message', async ({ bundle: encoded, task }: RunnerJob) => {
  const bundle = decodeBundle(encoded);
  const features = await importFeatures(bundle.features);
  if ('run' in task) process.send?.(await runBundle(bundle, features, task.run));
  else if ('test' in task) process.send?.(await testReplay(bundle, features, task.test));
  else
    process.send?.(await (await import('@diorama/engine/debug/list-changes')).listChanges(bundle, features, task.why));
});
