import { resolve } from 'node:path';
import type { JsonObject } from '@diorama/engine/base/json';
import { LIMITS } from '@diorama/engine/base/limits';
import { TARGETS } from '@diorama/engine/document/schema/export-settings';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { check } from '../check';
import { exportGame } from '../export';
import { loadPlay, type RunArguments, type RunLimits, run } from '../run';
import { testReplays } from '../test-replays';
import { why } from '../why';
import { currentProject } from './editor-link';
import { takePicture } from './picture';
import { guarded, reportResult } from './results';

const annotations = { readOnlyHint: true, openWorldHint: false };

const PLAY = {
  frames: z.int().min(0).max(LIMITS.steps).describe('How many steps to take. There are 60 in a second, by default.'),
  scene: z.string().optional().describe("By default the replay's, else the main scene."),
  seed: z.int().optional(),
  replay: z.string().optional().describe('The path of a *.replay.json file, for its input.'),
  events: z
    .array(z.looseObject({ frame: z.int() }))
    .optional()
    .describe('Input in place of a replay, such as [{"frame":1,"down":"ArrowRight"},{"frame":30,"up":"ArrowRight"}].'),
};

type Play = z.infer<z.ZodObject<typeof PLAY>>;

/** The tools that check, play or export the game as the user has it, saved or not. */
export function addPlayingTools(server: McpServer, dir: string, limits: RunLimits): void {
  const argumentsOf = ({ events, replay, ...rest }: Play): RunArguments => ({
    ...rest,
    ...limits,
    replay: events ? ({ events } as JsonObject) : replay,
  });

  server.registerTool(
    'check',
    {
      description: 'Validates every file and reference. It runs none of the code.',
      inputSchema: { types: z.boolean().optional().describe("Also list TypeScript's errors, as warnings.") },
      annotations,
    },
    guarded(async ({ types }) => reportResult(await check(await currentProject(dir), { types }))),
  );

  server.registerTool(
    'run',
    {
      description:
        "Plays the game with no window, and gives each object's place, the log and any errors with their stacks.",
      inputSchema: PLAY,
      annotations,
    },
    guarded(async (play) => reportResult(await run(await currentProject(dir), argumentsOf(play)))),
  );

  server.registerTool(
    'test',
    { description: 'Plays every *.replay.json file, and checks its expectations.', annotations },
    guarded(async () => reportResult(await testReplays(await currentProject(dir), limits))),
  );

  server.registerTool(
    'why',
    {
      description:
        'Plays the game, and lists each change of one value with the line of code or the engine system that made it.',
      inputSchema: {
        ...PLAY,
        object: z.string(),
        field: z.string().describe('A field, a part such as "position.x", or what a script keeps in self.'),
        component: z.string().optional(),
        from: z.int().min(0).optional().describe('The first step to list.'),
      },
      annotations,
    },
    guarded(async ({ object, field, component, from, ...play }) =>
      reportResult(await why(await currentProject(dir), { ...argumentsOf(play), object, field, component, from })),
    ),
  );

  server.registerTool(
    'picture',
    {
      description: 'Plays the game for some steps, and shows what the player would see.',
      inputSchema: {
        ...PLAY,
        width: z.int().min(16).max(2048).optional().describe('In pixels. By default about 960.'),
      },
      annotations,
    },
    guarded(async ({ width, ...play }) => {
      const { loaded, bundle, replay, problems } = await loadPlay(await currentProject(dir), argumentsOf(play));
      if (!bundle) return reportResult({ result: { problems } });
      const { frames, seed } = play;
      const { png, ...seen } = await takePicture(
        bundle,
        loaded.folder.assets,
        { frames, seed, replay, width },
        limits.timeout,
      );
      const { content, isError } = reportResult({ result: { ...seen, problems: [...problems, ...seen.problems] } });
      return { content: png ? [{ type: 'image', mimeType: 'image/png', data: png }, ...content] : content, isError };
    }),
  );

  server.registerTool(
    'export',
    {
      description: 'Writes the game, by default for any browser. It replaces only an earlier export.',
      inputSchema: {
        out: z.string().describe("A folder, a .zip or one .html. A relative path is from the project's folder."),
        target: z.enum(TARGETS).optional().describe("A desktop target downloads Electron's runtime the first time."),
      },
      annotations: { openWorldHint: false },
    },
    guarded(async ({ out, target }) =>
      reportResult(await exportGame(await currentProject(dir), { out: resolve(dir, out), target })),
    ),
  );
}
