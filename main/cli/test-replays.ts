import { hasErrors, type Problem } from '@diorama/engine/base/problem';
import { withLines } from '@diorama/engine/document/checks/problem-lines';
import { replayPaths, testReplayFile } from '@diorama/engine/replay/replay-files';
import { timeLimitOf } from '@diorama/engine/replay/replay-test';
import { loadProject, type ProjectSource } from '../projects/load';
import { countOf, type Report } from './report';
import { type RunLimits, runConfined } from './run';

/** Each replay gets a process of its own, so that one which hangs fails alone. Unless `isTimeFixed`, a long one gets more time than the limits give. */
export async function testReplays(source: ProjectSource, limits: RunLimits, isTimeFixed = false): Promise<Report> {
  const { folder, project, index } = await loadProject(source);
  const paths = replayPaths(project);
  const found: Problem[] = [];
  const lines: string[] = [];
  let failed = 0;
  for (const path of paths) {
    const { frame, checked, problems } = await testReplayFile(index, path, {
      readAsset: folder.assets.readAsset,
      describeAssets: folder.assets.describeAssets,
      play: (bundle, replay) =>
        runConfined(
          bundle,
          { test: replay },
          isTimeFixed ? limits : { ...limits, timeout: Math.max(limits.timeout, timeLimitOf(replay)) },
        ),
    });
    found.push(...problems);
    if (hasErrors(problems)) failed++;
    lines.push(
      hasErrors(problems)
        ? `FAIL ${path}`
        : `pass ${path}: ${countOf(checked, 'expectation')} in ${countOf(frame, 'step')}`,
    );
  }
  // A fault in a file that every replay uses is worth one report.
  const problems = withLines(project, [...new Map(found.map((each) => [JSON.stringify(each), each])).values()]);
  const passed = paths.length - failed;
  lines.push(paths.length > 0 ? `${passed} passed, ${failed} failed.` : 'The project has no *.replay.json files.');
  const result = { passed, failed, problems };
  return { result, lines };
}
