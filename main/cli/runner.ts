// The child process of `diorama run`: it plays one game and answers with the report.
import { decodeBundle } from '@diorama/engine/bundle/encoding';
import { importFeatures } from '@diorama/engine/features/simulations';
import { type RunOptions, runBundle } from '@diorama/engine/world/run';

export interface RunnerJob {
  /** The same bytes that an export carries. */
  bundle: Uint8Array;
  options: RunOptions;
}

// Listening for good, not once, keeps the channel open while WebAssembly compiles.
process.on('message', async ({ bundle: encoded, options }: RunnerJob) => {
  const bundle = decodeBundle(encoded);
  process.send?.(await runBundle(bundle, await importFeatures(bundle.features), options));
});
