import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { rooted } from '@diorama/engine/base/paths';
import { didYouMean } from '@diorama/engine/base/suggest';
import { COMMAND_SCHEMAS } from '@diorama/engine/document/commands/command';
import { jsonSchemas, recordOf } from '@diorama/engine/document/io/json-schema';
import { allComponentTypes } from '@diorama/engine/document/model/declared-types';
import { describeScene } from '@diorama/engine/document/model/scene-description';
import { requireFile } from '@diorama/engine/document/model/transaction';
import { OBJECT_FIELDS } from '@diorama/engine/document/schema/schema';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { INSTALL_DIR } from '../../installation';
import { type LoadedProject, loadProject } from '../../projects/load';
import { Refusal } from '../../refusal';
import { projectPathOf } from '../inputs';
import { askEditor, currentProject } from './editor-link';
import { guarded, jsonResult, textResult } from './results';

const annotations = { readOnlyHint: true, openWorldHint: false };
const MAX_TEXT_LENGTH = 200_000;

function schemasOf({ project }: LoadedProject): Map<string, () => unknown> {
  const files = [...jsonSchemas(project.registry)].filter(([ending]) => !/^(scene|prefab|gui)\./.test(ending));
  const commands = (): unknown =>
    Object.values(COMMAND_SCHEMAS).map((each) => z.toJSONSchema(each, { unrepresentable: 'any' }));
  return new Map<string, () => unknown>([
    ...allComponentTypes(project).map(
      ({ name, doc, storedFields }) => [name, () => ({ description: doc, ...recordOf(storedFields) })] as const,
    ),
    ...files.map(([ending, schema]) => [ending, () => schema] as const),
    ['object', () => recordOf(OBJECT_FIELDS)],
    ['commands', commands],
  ]);
}

/** The tools that change nothing and run none of the project's code. */
export function addReadingTools(server: McpServer, dir: string): void {
  const load = async (): Promise<LoadedProject> => loadProject(await currentProject(dir, false));

  server.registerTool(
    'project',
    {
      description:
        "The project's settings and files, and what the user has open and selected in the editor. Start here.",
      inputSchema: { under: z.string().optional().describe('List only the files whose paths start with this.') },
      annotations,
    },
    guarded(async ({ under = '/' }) => {
      const state = await askEditor(dir, { type: 'state' });
      const { project, index } = await loadProject({ dir, unsaved: state?.unsaved ?? {} });
      const { activeScene, selection, unsaved = {}, unsavedAssets = [] } = state ?? {};
      const files = [...project.files.keys(), ...unsavedAssets].filter((path) => path.startsWith(rooted(under))).sort();
      const editor = state ? { activeScene, selection, unsaved: [...Object.keys(unsaved), ...unsavedAssets] } : null;
      return jsonResult({ dir, settings: index.settings, editor, files });
    }),
  );

  server.registerTool(
    'schemas',
    {
      description:
        'With no names, lists the component types, the project\'s own included, and the kinds of file. With names, gives their JSON Schemas. "commands" is that of the edit commands, and "object" that of an object\'s own fields.',
      inputSchema: { names: z.array(z.string()).optional().describe('Such as ["sprite", "atlas.json", "commands"].') },
      annotations,
    },
    guarded(async ({ names = [] }) => {
      const loaded = await load();
      const schemas = schemasOf(loaded);
      const unknown = names.find((name) => !schemas.has(name));
      if (unknown !== undefined)
        throw new Refusal(`There is no schema "${unknown}".${didYouMean(unknown, schemas.keys())}`);
      if (names.length > 0) return jsonResult(Object.fromEntries(names.map((name) => [name, schemas.get(name)?.()])));
      const components = Object.fromEntries(allComponentTypes(loaded.project).map(({ name, doc }) => [name, doc]));
      return jsonResult({ components, others: [...schemas.keys()].filter((name) => !Object.hasOwn(components, name)) });
    }),
  );

  server.registerTool(
    'read_scene',
    {
      description:
        "The objects of a scene, prefab or GUI, with prefab instances expanded. A component's defaults are left out.",
      inputSchema: {
        scene: z.string().optional().describe('By default the main scene.'),
        match: z.string().optional().describe('List only the objects whose ids contain this.'),
      },
      annotations,
    },
    guarded(async ({ scene: typed, match = '' }) => {
      const { project, index } = await load();
      const path = projectPathOf(typed ?? index.settings.mainScene);
      requireFile(project, path, 'scene');
      const scene = index.scene(path);
      const objects = scene ? describeScene(scene, false).filter(({ id }) => id.includes(match)) : [];
      return jsonResult({ scene: path, objects, problems: index.problemsOfFile(path) });
    }),
  );

  server.registerTool(
    'read_file',
    {
      description: 'The text of a scene, a data file or a script, with any edits that the editor has not saved.',
      inputSchema: { path: z.string(), offset: z.int().min(0).optional().describe('In characters, for a long file.') },
      annotations,
    },
    guarded(async ({ path: typed, offset = 0 }) => {
      const [{ project }, path] = [await load(), projectPathOf(typed)];
      if (!project.files.has(path))
        throw new Refusal(`${path} does not exist.${didYouMean(path, project.files.keys())}`);
      const text = project.textOf(path);
      if (text === undefined) throw new Refusal(`${path} is no scene, data file or script, so it has no text to read.`);
      const end = offset + MAX_TEXT_LENGTH;
      return textResult(text.slice(offset, end) + (end < text.length ? `\n[It goes on at offset ${end}.]` : ''));
    }),
  );

  server.registerTool(
    'manual',
    {
      description:
        'A page of the manual, or with none the list of them. "script-api" lists the script functions, and "files" explains the edit commands.',
      inputSchema: { page: z.string().optional() },
      annotations,
    },
    guarded(async ({ page }) => {
      const pages = (await readdir(join(INSTALL_DIR, 'docs'))).flatMap((name) => /^(.*)\.md$/.exec(name)?.[1] ?? []);
      if (page === undefined) return jsonResult({ pages });
      const name = page.replace(/\.md$/, '');
      if (!pages.includes(name)) throw new Refusal(`The manual has no page "${page}".${didYouMean(name, pages)}`);
      // Tables are padded for people.
      return textResult(
        (await readFile(join(INSTALL_DIR, 'docs', `${name}.md`), 'utf8'))
          .replace(/ {2,}\|/g, ' |')
          .replace(/-{4,}/g, '---'),
      );
    }),
  );
}
