import { Readable } from 'node:stream';
import { decodeExportRequest, type ExportRequest } from '@diorama/engine/bundle/encoding';
import { ARCHITECTURES, TARGETS } from '@diorama/engine/document/schema/export-settings';
import type { ExportLine, ExportResult } from '@diorama/engine/host/api';
import type { TargetOptions } from '@diorama/engine/host/targets';
import { type Context, Hono } from 'hono';
import { withManifest } from '../export/export-assets';
import { filesOf, wholeScript } from '../export/game-files';
import type { PackedGame } from '../export/packed-game';
import { measureAppFiles, measureParts } from '../export/size-parts';
import { type ExportOptions, writeExport } from '../export/write-export';
import { explain, Refusal } from '../refusal';
import { loadRegistry } from '../registry';
import { bodyOf, locationIn, pathsIn, projectOf, textIn } from './requests';
import { bytesResponse, linesResponse } from './responses';
import type { Workspace } from './workspace';

function exportRequestIn(body: ArrayBuffer): ExportRequest {
  try {
    const request = decodeExportRequest(new Uint8Array(body));
    const { settings, features, scenes, scene } = request.bundle;
    if (typeof settings.name === 'string' && Array.isArray(features) && scenes[scene]) return request;
  } catch {
    // Refused below, like any other body that is not a game.
  }
  throw new Refusal('The body of the request is not an encoded game.');
}

function offsetIn(query: Record<string, string>, name: string): number {
  if (/^\d{1,15}$/.test(query[name] ?? '')) return Number(query[name]);
  throw new Refusal(`The request needs "${name}", as a whole number of bytes.`);
}

function targetOptionsIn(query: Record<string, string>): TargetOptions {
  const choiceIn = <Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined => {
    const found = choices.find((choice) => choice === query[name]);
    if (found || query[name] === undefined) return found;
    throw new Refusal(`"${name}" must be one of ${choices.join(', ')}.`);
  };
  return {
    target: choiceIn('target', TARGETS),
    arch: choiceIn('arch', ARCHITECTURES),
    runtime: query.runtime ? locationIn(query, 'runtime') : undefined,
  };
}

/** What building, playing and exporting the open project's game needs. */
export function gameRoutes(workspace: Workspace): Hono {
  /** Reads the request, and gives the work that it asks for. */
  const exportAskedIn = async (context: Context): Promise<(options?: ExportOptions) => Promise<ExportResult>> => {
    const project = projectOf(workspace, context);
    const [{ assets }, registry] = [project.folder, await loadRegistry()];
    const [out, isFolder] = [locationIn(context.req.query(), 'out'), context.req.query('form') === 'folder'];
    const targetOptions = targetOptionsIn(context.req.query());
    const request = exportRequestIn(await context.req.arrayBuffer());
    const bundle = await withManifest(request.bundle, registry);
    return async (options) => {
      const { game, isInline, written, appFiles, ...sizes } = await writeExport({ ...request, bundle }, assets, out, {
        ...options,
        ...targetOptions,
        isFolder,
      });
      project.lastExport = game;
      const parts = [...measureParts(game, isInline, bundle, registry), ...(await measureAppFiles(appFiles))];
      return { out, ...sizes, parts: parts.sort((a, b) => b.bytes - a.bytes), problems: [] };
    };
  };
  const lastExportOf = (context: Context): PackedGame => {
    const { lastExport } = projectOf(workspace, context);
    if (!lastExport) throw new Refusal('There is no export to preview. Export the game first.', 404);
    return lastExport;
  };

  return new Hono()
    .post('/assets/describe', async (context) => {
      const { assets } = projectOf(workspace, context).folder;
      return Response.json({ described: await assets.describeAssets(pathsIn(await bodyOf(context))) });
    })
    .get('/asset', async (context) => {
      const [{ assets }, query] = [projectOf(workspace, context).folder, context.req.query()];
      return bytesResponse(
        await assets.readRange(textIn(query, 'path'), offsetIn(query, 'start'), offsetIn(query, 'end')),
      );
    })
    .put('/export', async (context) => Response.json(await (await exportAskedIn(context))()))
    .put('/export/watched', async (context) => {
      const work = await exportAskedIn(context);
      return linesResponse<ExportLine>((say, signal) =>
        work({ signal, onProgress: (fraction, task) => say({ fraction, task }) }).catch((error) => ({
          message: explain(error),
        })),
      );
    })
    .get('/export/file', async (context) => {
      const name = textIn(context.req.query(), 'name');
      const file = filesOf(lastExportOf(context)).find((each) => each.name === name);
      if (!file) throw new Refusal(`The last export has no ${name}.`, 404);
      return bytesResponse(new Uint8Array(await file.read()));
    })
    .get('/export/script', (context) => {
      const body = Readable.toWeb(Readable.from(wholeScript(lastExportOf(context)), { objectMode: false }));
      return new Response(body as ReadableStream, { headers: { 'content-type': 'text/plain; charset=UTF-8' } });
    });
}
