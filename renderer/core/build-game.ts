import type { Problem } from '@diorama/engine/base/problem';
import { type Build, type BuildOptions, buildBundle } from '@diorama/engine/bundle/build';
import type { Bundle } from '@diorama/engine/world/bundle';
import { isCancelled, type Progress } from '../ui/progress';
import { toast } from '../ui/toast';
import type { Editor } from './editor';
import { revealProblem, showPanel } from './navigation';

type Options = Pick<BuildOptions, 'scene' | 'alsoCarry'>;

/** Builds without freezing the page, and tells `progress` of the assets that have to be looked at. */
export function buildWith(editor: Editor, progress: Progress, options: Options, index = editor.index): Promise<Build> {
  const { readAsset, describeAssets } = editor.assets;
  const report = (done: number, total: number): void => {
    progress.signal.throwIfAborted();
    progress.report(done, total);
  };
  return buildBundle(index, {
    ...options,
    readAsset,
    describeAssets: (paths) => describeAssets(paths, report),
    pause: progress.pause,
  });
}

/** The main scene's game, with no bar and no message. What it learns before `signal` stops it serves later builds. */
export function buildQuietly(editor: Editor, signal: AbortSignal): Promise<Build> {
  return editor.track('', (progress) => buildWith(editor, progress, {}), { signal, isHidden: true });
}

interface GameOptions {
  scene?: string;
  onWarnings?(warnings: Problem[]): void;
  /** For a caller that shows a progress bar of its own. */
  shownBy?: Pick<Progress, 'report' | 'signal'>;
}

/**
 * The game as it is in memory, saved or not. With an error it says so, links to the place, and gives undefined, as it
 * also does when the user cancels.
 */
export async function buildGame(
  editor: Editor,
  purpose: 'play' | 'export',
  { scene, onWarnings, shownBy }: GameOptions = {},
): Promise<Bundle | undefined> {
  const build = (progress: Progress): Promise<Build> => buildWith(editor, { ...progress, ...shownBy }, { scene });
  const { bundle, problems } = await editor
    .track('Preparing the game', build, { canCancel: true, isHidden: !!shownBy, signal: shownBy?.signal })
    .catch((error): Build => {
      if (isCancelled(error)) return { problems: [] };
      throw error;
    });
  const error = problems.find(({ severity }) => severity === 'error');
  if (!error) {
    onWarnings?.(problems);
    return bundle;
  }
  showPanel(editor, 'problems');
  toast('error', `Cannot ${purpose}: ${error.message}`, { label: 'Show me', run: () => revealProblem(editor, error) });
  return undefined;
}
