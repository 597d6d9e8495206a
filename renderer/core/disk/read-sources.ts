import { mapLimited } from '@diorama/engine/base/concurrency';
import { type FileSource, readFile } from '@diorama/engine/document/io/project-file';
import type { Registry } from '@diorama/engine/document/model/registry';
import { analyzeAhead } from '@diorama/engine/document/model/text-analysis';
import { readProjectFiles } from '../../host/server';
import type { Progress } from '../../ui/progress';

export type StampedSource = FileSource & { stamp: string; bytes?: Uint8Array<ArrayBuffer> };

const PATHS_IN_A_REQUEST = 250;
/** One answer is parsed while the server prepares the next. */
const PARALLEL_REQUESTS = 2;

function chunksOf<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

/** What these paths hold now, with documents parsed. It pauses between files, so the page goes on meanwhile. */
export async function readSources(
  projectId: string,
  registry: Registry,
  paths: readonly string[],
  progress: Progress,
): Promise<StampedSource[]> {
  let done = 0;
  const chunks = await mapLimited(chunksOf(paths, PATHS_IN_A_REQUEST), PARALLEL_REQUESTS, async (chunk) => {
    const sources: StampedSource[] = await readProjectFiles(projectId, chunk, progress.signal);
    for (const source of sources) {
      source.failure &&= `The file could not be read: ${source.failure}`;
      source.parsed = readFile(registry, source);
      analyzeAhead(registry, source.path, source.parsed.file);
      progress.report(++done, paths.length);
      await progress.pause();
    }
    return sources;
  });
  return chunks.flat();
}
