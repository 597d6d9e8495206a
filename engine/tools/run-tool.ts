import { own } from '../base/json';
import { rooted } from '../base/paths';
import type { Problem } from '../base/problem';
import { didYouMean } from '../base/suggest';
import { TYPESCRIPT_HOST } from '../scripting/typescript/service';
import { loadFeatures, type RuntimeFeature } from '../world/feature';
import { Game } from '../world/game';
import type { ToolJob, ToolOutcome } from './tool-job';

const MAX_LOG_LINES = 1000;

/** Runs a project's code, so only a sandbox may call this. The tool gets a game's modules, limits and errors, and no world. */
export async function runTool(job: ToolJob, features: readonly RuntimeFeature[]): Promise<ToolOutcome> {
  const { file, name, parameters, scene, selection, files, texts } = job;
  await loadFeatures(features);
  const game = new Game(job.bundle, features, job.seed);
  const host = game.services.get(TYPESCRIPT_HOST);
  const log: string[] = [];
  let [problem, needsTexts] = [undefined as Problem | undefined, false];
  game.log.subscribe((line) => log.length < MAX_LOG_LINES && log.push(line));
  game.problems.subscribe((each) => {
    problem ??= each;
  });

  const read = (path: string): string => {
    needsTexts ||= !texts;
    const text = own(texts, rooted(path));
    if (text !== undefined) return text;
    throw new Error(
      `${path} is no scene, data file or script of this project.${didYouMean(rooted(path), Object.keys(texts ?? {}))}`,
    );
  };
  const byId = new Map(scene.objects.map((object) => [object.id, object]));
  const context = {
    parameters,
    scene,
    selection: selection.flatMap((id) => byId.get(id) ?? []),
    project: { files, read },
  };
  const tool = host.module(file)?.exports[name] as { run(given: object): unknown } | undefined;
  const commands =
    tool &&
    host.call(file, undefined, tool, () => {
      const result = tool.run(context) ?? [];
      if (!Array.isArray(result))
        throw new Error('A tool must return a list of commands, at once. It cannot be async.');
      // JSON would turn these into null, and the command would then be refused for something that nobody wrote.
      const refuseNaN = (key: string, value: unknown): unknown => {
        if (typeof value === 'number' && !Number.isFinite(value))
          throw new Error(`A command has ${value} at "${key}". Give it a number.`);
        return value;
      };
      return JSON.parse(JSON.stringify(result, refuseNaN));
    });
  game.dispose();
  if (needsTexts) return { log: [], needsTexts };
  return problem ? { log, problem } : { log, commands: commands ?? [] };
}
