import { isCancelled } from '@diorama/engine/base/concurrency';
import type { JsonObject } from '@diorama/engine/base/json';
import { messageOf, type Problem } from '@diorama/engine/base/problem';
import { withLines } from '@diorama/engine/document/checks/problem-lines';
import type { Command } from '@diorama/engine/document/commands/command';
import { describeScene } from '@diorama/engine/document/model/scene-description';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import type { ToolDeclaration } from '@diorama/engine/document/schema/schema';
import { buildTool, type ToolJob, type ToolOutcome } from '@diorama/engine/tools/tool-job';
import * as z from 'zod/mini';
import type { Editor } from '../../core/editor';
import { revealProblem } from '../../core/navigation';
import { applyOutsideCommands } from '../../core/outside-commands';
import { perEditor } from '../../core/per-editor';
import { selectedObjects } from '../../core/selection';
import { sandboxProblem, shortText } from '../../game/play-controller';
import { openHiddenFrame } from '../../host/sandbox-frame';
import { toast } from '../../ui/toast';
import { askForParameters } from './ParametersForm';

/** A loop ends itself sooner. This is for what its guard cannot see, such as a slow pattern. */
const TIMEOUT_SECONDS = 20;

const log = z.array(shortText).check(z.maxLength(1000));
const toolOutcome: z.ZodMiniType<ToolOutcome> = z.union([
  z.object({ log, commands: z.array(z.json()) }),
  z.object({ log, problem: sandboxProblem }),
  z.object({ log, needsTexts: z.literal(true) }),
]);

/** By tool, what it was last run with. */
const lastParametersOf = perEditor(() => new Map<string, JsonObject>());

function runInSandbox({ session, project }: Editor, job: ToolJob, signal: AbortSignal): Promise<ToolOutcome> {
  const { port, close } = openHiddenFrame('Tool', `${session.playerOrigin}/tool.html`, { type: 'tool' });
  const outcome = new Promise<ToolOutcome>((resolve, reject) => {
    signal.throwIfAborted();
    const timedOut = new Error(`It ran for over ${TIMEOUT_SECONDS} seconds. Look for an endless loop.`);
    AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_SECONDS * 1000)]).onabort = (): void =>
      reject(signal.aborted ? signal.reason : timedOut);
    let hasTexts = false;
    port.onmessage = ({ data }): void => {
      const answer = toolOutcome.safeParse(data).data;
      if (!answer || ('needsTexts' in answer && hasTexts)) reject(new Error('Its answer could not be read.'));
      else if (!('needsTexts' in answer)) resolve(answer);
      else {
        hasTexts = true;
        const documents = [...project.files].filter(([, { kind }]) => kind !== 'asset');
        port.postMessage({
          ...job,
          texts: Object.fromEntries(documents.map(([path]) => [path, project.textOf(path)])),
        });
      }
    };
    port.postMessage(job);
  });
  return outcome.finally(close);
}

/** Resolves to why it changed nothing, if it failed. */
async function attempt(
  editor: Editor,
  file: string,
  tool: ToolDeclaration,
  values: JsonObject,
  signal: AbortSignal,
): Promise<Problem | undefined> {
  const { index, project, assets } = editor;
  const { bundle, problems } = await buildTool(index, assets, file);
  if (!bundle) return withLines(project, problems)[0];
  const { scene } = editor;
  const job: ToolJob = {
    bundle,
    file,
    name: tool.name,
    seed: Math.floor(Math.random() * 2 ** 31),
    parameters: completeValues(tool.fields, values),
    scene: { path: scene?.path ?? '', objects: scene ? describeScene(scene, true) : [] },
    selection: selectedObjects(editor).map(({ id }) => id.slice(1)),
    files: [...project.files.keys()].sort(),
  };
  let isStale = false;
  const stopListening = index.changes.subscribe(() => {
    isStale = true;
  });
  const outcome = await runInSandbox(editor, job, signal).finally(stopListening);
  editor.console.add('info', outcome.log);
  if (!('commands' in outcome)) return 'problem' in outcome ? outcome.problem : undefined;
  if (isStale) return { severity: 'error', file, message: 'The project was edited while it ran. Run it again.' };
  if (outcome.commands.length === 0) toast('info', `${tool.label} changed nothing.`);
  const applied = await applyOutsideCommands(editor, tool.label, outcome.commands as Command[], job.scene.path);
  return applied.ok ? undefined : { severity: 'error', file, message: applied.problem.message };
}

/** Asks for a tool's parameters, runs it in the sandbox, and applies what it returns as one undo step. */
export async function runProjectTool(editor: Editor, file: string, tool: ToolDeclaration): Promise<void> {
  const [remembered, key] = [lastParametersOf(editor), JSON.stringify([file, tool.name, tool.fields])];
  const values =
    Object.keys(tool.fields).length > 0 ? await askForParameters(editor, tool, remembered.get(key) ?? {}) : {};
  if (!values) return;
  remembered.set(key, values);
  const problem = await editor
    .track(tool.label, ({ signal }) => attempt(editor, file, tool, values, signal), { canCancel: true })
    .catch((error): Problem | undefined =>
      isCancelled(error) ? undefined : { severity: 'error', file, message: messageOf(error) },
    );
  if (!problem) return;
  editor.console.add('error', [problem.message], problem);
  toast('error', `${tool.label} changed nothing. ${problem.message}`, {
    label: 'Show me',
    run: () => revealProblem(editor, problem),
  });
}
