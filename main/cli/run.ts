import { fork } from 'node:child_process';
import { join } from 'node:path';
import { parseFieldPath } from '@diorama/engine/base/field-path';
import type { JsonObject } from '@diorama/engine/base/json';
import { LineFinder } from '@diorama/engine/base/json-text';
import { hasErrors, type Problem, ProblemError } from '@diorama/engine/base/problem';
import { encodeBundle } from '@diorama/engine/bundle/encoding';
import { parseVersioned } from '@diorama/engine/document/io/migration';
import { checkReplay, versionFindings } from '@diorama/engine/document/schema/replay';
import { trialReplay } from '@diorama/engine/scripting/stdlib/input/trial';
import type { Bundle } from '@diorama/engine/world/bundle';
import type { Replay } from '@diorama/engine/world/run';
import type { ProjectFolder } from '../files/project-folder';
import { builtPath, INSTALL_DIR } from '../installation';
import { type LoadedProject, loadProject, type ProjectSource } from '../projects/load';
import { buildGame, readArgumentFile } from './inputs';
import { countOf, failedReport, type Report } from './report';
import type { ReportOf, RunnerJob, Task } from './runner';

export interface RunLimits {
  /** In seconds. */
  timeout: number;
  /** Megabytes of JavaScript heap. */
  memory: number;
}

export interface RunArguments extends RunLimits {
  frames: number;
  scene?: string;
  seed?: number;
  /** A file, or the replay itself. */
  replay?: string | JsonObject;
  pressKeys?: boolean;
}

/** It may read Diorama's own code, and may not write, start programs or load add-ons. */
export function sandboxOptions({ memory }: RunLimits): { env: NodeJS.ProcessEnv; execArgv: string[] } {
  const isStable = process.allowedNodeEnvironmentFlags.has('--permission');
  const execArgv = [
    isStable ? '--permission' : '--experimental-permission',
    `--allow-fs-read=${builtPath('main', '*')}`,
    `--allow-fs-read=${join(INSTALL_DIR, 'package.json')}`,
    `--max-old-space-size=${memory}`,
    '--no-warnings',
  ];
  return { env: {}, execArgv };
}

/** Game code runs only in this child process, never in the one that holds the user's environment. */
export function runConfined<T extends Task>(bundle: Bundle, task: T, limits: RunLimits): Promise<ReportOf<T>> {
  return new Promise((resolve, reject) => {
    const child = fork(builtPath('main', 'runner.js'), {
      ...sandboxOptions(limits),
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const fail = (message: string): void => reject(new ProblemError(bundle.scene, message));
    const timer = setTimeout(() => {
      fail(`The run passed its limit of ${limits.timeout} s. Look for an endless loop, or raise --timeout.`);
      child.kill('SIGKILL');
    }, limits.timeout * 1000);
    // A game in an endless loop would never notice that this process has gone.
    const interrupt = (): void => void child.kill('SIGKILL');
    process.once('SIGTERM', interrupt);
    let complaints = '';
    child.stderr?.on('data', (chunk) => {
      if (complaints.length < 8000) complaints += chunk;
    });
    child.once('message', (report) => {
      resolve(report as ReportOf<T>);
      child.kill('SIGKILL');
    });
    child.on('error', (error) => fail(`The run could not start: ${error.message}`));
    child.once('close', (code, signal) => {
      clearTimeout(timer);
      process.off('SIGTERM', interrupt);
      if (/out of memory|Fatal javascript OOM/i.test(complaints))
        fail(`The run passed its limit of ${limits.memory} MB. Look for data that keeps growing, or raise --memory.`);
      else fail(`The run ended early (${signal ?? `status ${code}`}). ${complaints.trim()}`.trim());
    });
    // If the child dies before it has read this, 'close' says why.
    child.send({ bundle: encodeBundle(bundle), task } satisfies RunnerJob, () => {});
  });
}

async function readReplay(
  folder: ProjectFolder,
  typed: string | JsonObject,
): Promise<{ replay: Replay; problems: Problem[] }> {
  const { name, text } =
    typeof typed === 'string' ? await readArgumentFile(folder, typed) : { name: 'replay', text: JSON.stringify(typed) };
  const values = parseVersioned(name, text);
  let finder: LineFinder | undefined;
  const findings = checkReplay(values);
  if (!hasErrors(findings)) findings.push(...versionFindings(values as Replay));
  const problems = findings.map((finding) => {
    finder ??= new LineFinder(text);
    return { ...finding, file: name, line: finder.lineOf(parseFieldPath(finding.field ?? '')) };
  });
  return { replay: values as Replay, problems };
}

/** The game and the input that the arguments name. There is no bundle if the problems include an error. */
export async function loadPlay(
  source: ProjectSource,
  options: Pick<RunArguments, 'replay' | 'scene'>,
): Promise<{ loaded: LoadedProject; bundle?: Bundle; replay?: Replay; problems: Problem[] }> {
  const loaded = await loadProject(source);
  const input = options.replay === undefined ? undefined : await readReplay(loaded.folder, options.replay);
  const replay = input && !hasErrors(input.problems) ? input.replay : undefined;
  const { bundle, problems: buildProblems } = await buildGame(loaded, options.scene ?? (replay?.scene || undefined));
  const problems = [...buildProblems, ...(input?.problems ?? [])];
  return { loaded, bundle: hasErrors(problems) ? undefined : bundle, replay, problems };
}

export async function run(source: ProjectSource, options: RunArguments): Promise<Report> {
  const { loaded, bundle, problems, ...input } = await loadPlay(source, options);
  if (!bundle) return failedReport('run', problems);
  const { frames, seed } = options;
  const replay = options.pressKeys ? trialReplay(loaded.index, frames) : input.replay;
  const report = await runConfined(bundle, { run: { frames, seed, replay } }, options);
  const summary = `Ran ${countOf(report.frame, 'step')}: ${countOf(report.objects.length, 'object')}, hash ${report.hash}`;
  return { result: { ...report, problems: [...problems, ...report.problems] }, lines: [...report.log, summary] };
}
