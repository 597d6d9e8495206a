import type { Problem } from '@diorama/engine/base/problem';
import { buildBundle } from '@diorama/engine/bundle/build';
import type { Bundle } from '@diorama/engine/world/bundle';
import { toast } from '../ui/toast';
import type { Editor } from './editor';
import { revealProblem, showPanel } from './navigation';

/** The game as it is in memory, saved or not. With an error it says so, links to the place, and gives undefined. */
export async function buildGame(
  editor: Editor,
  purpose: 'play' | 'export',
  scene?: string,
  onWarnings?: (warnings: Problem[]) => void,
): Promise<Bundle | undefined> {
  const { bundle, problems } = await buildBundle(editor.index, { scene, readAsset: editor.disk.readAsset });
  const error = problems.find(({ severity }) => severity === 'error');
  if (!error) {
    onWarnings?.(problems);
    return bundle;
  }
  showPanel(editor, 'problems');
  toast('error', `Cannot ${purpose}: ${error.message}`, { label: 'Show me', run: () => revealProblem(editor, error) });
  return undefined;
}
