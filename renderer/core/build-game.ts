import { isCancelled } from '@diorama/engine/base/concurrency';
import type { Problem } from '@diorama/engine/base/problem';
import { type Build, type BuildOptions, buildBundle } from '@diorama/engine/bundle/build';
import type { ProjectIndex } from '@diorama/engine/document/project-index';
import type { Bundle } from '@diorama/engine/world/bundle';
import type { Progress, TrackOptions } from '../ui/progress';
import { toast } from '../ui/toast';
import type { Editor } from './editor';
import { revealProblem, showPanel } from './navigation';

interface TrackedBuildOptions extends Pick<BuildOptions, 'scene' | 'alsoCarry'>, TrackOptions {
  /** In place of the editor's own. */
  index?: ProjectIndex;
  /** For a caller that hides the bar and shows one of its own. It counts the assets that have to be looked at. */
  onProgress?: Progress['report'];
}

/**
 * Builds the game as it is in memory without freezing the page, under a bar with this label if it lasts. A build that is
 * cancelled has neither a bundle nor a problem, and what it has learnt serves the next.
 */
export function buildTracked(editor: Editor, label: string, options: TrackedBuildOptions): Promise<Build> {
  const { index = editor.index, scene, alsoCarry, onProgress } = options;
  const { readAsset, describeAssets } = editor.assets;
  const build = ({ signal, report, pause }: Progress): Promise<Build> => {
    const onDescribed = (done: number, total: number): void => {
      signal.throwIfAborted();
      (onProgress ?? report)(done, total);
    };
    return buildBundle(index, {
      scene,
      alsoCarry,
      readAsset,
      describeAssets: (paths) => describeAssets(paths, onDescribed),
      pause,
    });
  };
  return editor.track(label, build, options).catch((error) => {
    if (isCancelled(error)) return { problems: [] };
    throw error;
  });
}

/** With an error it says so, links to the place, and gives undefined, as it also does when the user cancels. */
export async function buildGame(
  editor: Editor,
  purpose: 'play' | 'export',
  { onWarnings, ...options }: TrackedBuildOptions & { onWarnings?(warnings: Problem[]): void } = {},
): Promise<Bundle | undefined> {
  const { bundle, problems } = await buildTracked(editor, 'Preparing the game', { canCancel: true, ...options });
  const error = problems.find(({ severity }) => severity === 'error');
  if (!error) {
    onWarnings?.(problems);
    return bundle;
  }
  showPanel(editor, 'problems');
  toast('error', `Cannot ${purpose}: ${error.message}`, { label: 'Show me', run: () => revealProblem(editor, error) });
  return undefined;
}
