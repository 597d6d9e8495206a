import { hasSuffix, rooted, SETTINGS_PATH } from '../base/paths';
import { analysisOf } from '../document/model/text-analysis';
import type { ProjectIndex } from '../document/project-index';
import type { AssetSource } from './asset-memo';
import { Gathering } from './gather';

/** People and programs other than the game read these. */
const WORKING_FILES = ['.replay.json', '.md', '.d.ts', '/package.json', '/package-lock.json', '/tsconfig.json'];

/** The files that the game does not carry, and that no other file names either. */
export async function unusedFiles(
  index: ProjectIndex,
  source: AssetSource,
  pause?: () => Promise<void>,
): Promise<string[]> {
  await index.readImports();
  const { project, settings } = index;
  const gathering = new Gathering(index, rooted(settings.mainScene), []);
  await gathering.run(source, undefined, pause);
  const used = new Set([
    SETTINGS_PATH,
    ...gathering.carried,
    ...gathering.merged,
    ...Object.keys(gathering.bundle.texts),
  ]);
  const unused: string[] = [];
  for (const [path, { kind }] of [...project.files]) {
    if (
      used.has(path) ||
      hasSuffix(path, WORKING_FILES) ||
      (kind === 'text' && analysisOf(project, path).tools?.length)
    )
      continue;
    if (index.usagesOf(new Set([path])).length === 0) unused.push(path);
    await pause?.();
  }
  return unused;
}
