import { type Failure, TOKEN_HEADER } from '@diorama/engine/host/api';
import type { AssistantAnswers, AssistantAsk } from '@diorama/engine/host/assistant';
import { announcedEditors, withdrawEditor } from '../../projects/editor-addresses';
import type { ProjectSource } from '../../projects/load';
import { defaultConfigDir } from '../../projects/user-config';
import { codeOf, Refusal } from '../../refusal';
import { NO_WINDOW_STATUS } from '../../server/assistant-relay';

/** Undefined when no editor has the project open in a window. `dir` is the folder's real path. */
export async function askEditor<Ask extends AssistantAsk>(
  dir: string,
  ask: Ask,
): Promise<AssistantAnswers[Ask['type']] | undefined> {
  const configDir = defaultConfigDir();
  for (const address of await announcedEditors(configDir, dir)) {
    const headers = { [TOKEN_HEADER]: address.key, 'content-type': 'application/json' };
    const request = { method: 'POST', headers, body: JSON.stringify({ dir, ask }), redirect: 'error' } as const;
    const response = await fetch(`http://127.0.0.1:${address.port}/assistant`, request).catch((error) => {
      if (codeOf(error.cause) !== 'ECONNREFUSED')
        throw new Refusal('The editor stopped answering. Look at its window.');
    });
    if (response?.ok) return (await response.json()) as AssistantAnswers[Ask['type']];
    // The editor that left this address is gone.
    if (!response || response.status === 401) await withdrawEditor(configDir, dir, address);
    else if (response.status !== NO_WINDOW_STATUS) throw new Refusal(((await response.json()) as Failure).message);
  }
  return undefined;
}

/** The project as the user sees it. With `needsAssets` it refuses one whose pictures or sounds are only in the editor. */
export async function currentProject(dir: string, needsAssets = true): Promise<ProjectSource> {
  const { unsaved = {}, unsavedAssets = [] } = (await askEditor(dir, { type: 'state' })) ?? {};
  if (needsAssets && unsavedAssets.length > 0)
    throw new Refusal(`${unsavedAssets[0]} is new or moved in the editor, and is not on disk yet. Call save first.`);
  return { dir, unsaved };
}
