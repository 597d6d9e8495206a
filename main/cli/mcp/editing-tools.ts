import type { Json } from '@diorama/engine/base/json';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { createQueue } from '../../files/queue';
import { loadProject } from '../../projects/load';
import { editAndSave } from '../edit';
import { projectPathOf } from '../inputs';
import { askEditor, currentProject } from './editor-link';
import { guarded, jsonResult, reportResult } from './results';

/** With the editor open these go to its window, and otherwise to the disk. */
export function addEditingTools(server: McpServer, dir: string): void {
  // A client may send several at once, and each must see the one before.
  const inOrder = createQueue();

  server.registerTool(
    'edit',
    {
      description: [
        'Applies edit commands, all or none. With the editor open they are one undo step there and stay unsaved; otherwise they are saved.',
        'For example {"op":"addObjects","objects":[{"id":"hero","position":[0,50],"components":[{"id":"art","type":"sprite"}]}]},',
        '{"op":"set","object":"hero","component":"art","field":"size","value":[32,32]} and {"op":"createFile","file":"/hero.ts","text":"…"}.',
        'The schema "commands" has them all. A value that is invalid is kept, and reported.',
      ].join(' '),
      inputSchema: {
        scene: z
          .string()
          .optional()
          .describe(
            'The scene or prefab that the commands act on, and whose undo list they join. By default the main scene.',
          ),
        commands: z.array(z.looseObject({ op: z.string() })),
        label: z
          .string()
          .max(80)
          .optional()
          .describe('What the user sees in the undo list, such as "Add three coins".'),
      },
      annotations: { openWorldHint: false },
    },
    guarded(({ scene: typed, commands: given, label = 'Edit' }) =>
      inOrder(async () => {
        const named = typed ?? (await loadProject(await currentProject(dir, false))).index.settings.mainScene;
        const [scene, commands] = [projectPathOf(named), given as Json[]];
        const answer = await askEditor(dir, { type: 'edit', scene, label, commands });
        const { result, lines = [] } = answer
          ? {
              result: answer,
              lines: [
                answer.isRefused ? 'Nothing was changed.' : 'It is an undo step in the editor, and is not saved yet.',
              ],
            }
          : await editAndSave(await loadProject(dir), scene, commands);
        const outcome = { outcome: lines.join('\n'), problems: result.problems };
        return reportResult({ result: outcome });
      }),
    ),
  );

  server.registerTool(
    'save',
    {
      description:
        "Has the open editor save all of its unsaved edits, the user's too. The other tools see unsaved edits without it.",
      annotations: { openWorldHint: false },
    },
    guarded(() =>
      inOrder(async () => {
        const { unsaved = [] } = (await askEditor(dir, { type: 'save' })) ?? {};
        return { ...jsonResult({ unsaved }), isError: unsaved.length > 0 };
      }),
    ),
  );
}
