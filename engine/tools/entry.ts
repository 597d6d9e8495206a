// `tool.js`, the page in which one of a project's own editor commands runs.
import { toProblem } from '../base/problem';
import { loadFeatureScripts } from '../player/feature-scripts';
import { awaitHandshake } from '../player/handshake';
import { runTool } from './run-tool';
import type { ToolJob, ToolOutcome } from './tool-job';

void awaitHandshake('tool').then(({ ports: [port] }) => {
  port.onmessage = async ({ data: job }: MessageEvent<ToolJob>): Promise<void> => {
    const outcome = await loadFeatureScripts(job.bundle.features)
      .then((features) => runTool(job, features))
      .catch((error): ToolOutcome => ({ log: [], problem: toProblem(error, job.file) }));
    port.postMessage(outcome);
  };
});
