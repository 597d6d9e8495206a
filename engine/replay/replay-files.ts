import { hasSuffix } from '../base/paths';
import { hasErrors, messageOf, type Problem } from '../base/problem';
import type { AssetSource } from '../bundle/asset-memo';
import { buildBundle } from '../bundle/build';
import type { Project } from '../document/project';
import type { ProjectIndex } from '../document/project-index';
import { REPLAY_SUFFIX, versionFindings } from '../document/schema/replay';
import type { Bundle } from '../world/bundle';
import type { Replay } from '../world/run';
import type { TestReport } from './replay-test';

export interface TestHost extends AssetSource {
  /** Runs `testReplay` somewhere that game code may run. It rejects when the game passes a limit. */
  play(bundle: Bundle, replay: Replay): Promise<TestReport>;
}

/** It has passed when `problems` holds no error. */
export interface TestResult extends TestReport {
  /** False when it could not be played to an answer, so that there is no step to open it at. */
  wasPlayed: boolean;
}

export const replayPaths = ({ files }: Project): string[] =>
  [...files.keys()].filter((path) => hasSuffix(path, [REPLAY_SUFFIX])).sort();

/** Undefined when the file has an error. */
export function replayAt(index: ProjectIndex, path: string): Replay | undefined {
  const file = index.project.files.get(path);
  return file?.kind === 'data' && !hasErrors(index.problemsOfFile(path)) ? (file.values as Replay) : undefined;
}

/** Tests one replay against the project as it is in memory. The command line and the editor both go through this. */
export async function testReplayFile(index: ProjectIndex, path: string, host: TestHost): Promise<TestResult> {
  const known = [...index.problemsOfFile(path)];
  const unplayed = (): TestResult => ({ frame: 0, checked: 0, problems: known, wasPlayed: false });
  const errorOf = (message: string): Problem => ({ severity: 'error', file: path, message });
  const replay = replayAt(index, path);
  if (!replay) return unplayed();
  known.push(...versionFindings(replay).map((finding) => ({ ...finding, file: path })));
  const { bundle, problems } = await buildBundle(index, {
    scene: replay.scene || undefined,
    readAsset: host.readAsset,
    describeAssets: host.describeAssets,
  });
  known.push(...problems);
  if (!bundle) return unplayed();
  try {
    const report = await host.play(bundle, replay);
    const { failure } = report;
    const place = failure?.index === undefined ? {} : { field: `expect[${failure.index}]` };
    const ofFailure = failure ? [{ ...errorOf(failure.message), ...place }] : [];
    return { ...report, problems: [...ofFailure, ...report.problems, ...known], wasPlayed: true };
  } catch (error) {
    known.push(errorOf(messageOf(error)));
    return unplayed();
  }
}
