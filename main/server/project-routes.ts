import type { Unsubscribe } from '@diorama/engine/base/emitter';
import { decodeBundle } from '@diorama/engine/bundle/encoding';
import { measureParts } from '@diorama/engine/bundle/pack';
import { type ExportResult, NO_FILE_STAMP, PROJECT_HEADER, STAMP_HEADER } from '@diorama/engine/host/api';
import type { Bundle } from '@diorama/engine/world/bundle';
import { type Context, Hono } from 'hono';
import { writeExport } from '../export/write-export';
import { setUpMergeDriver } from '../git/merge-driver';
import { Refusal } from '../refusal';
import { bodyOf, locationIn, textIn } from './requests';
import type { OpenProject, Workspace } from './workspace';

/** It ends when the project closes. */
function eventStream({ watcher, closed }: OpenProject): ReadableStream<Uint8Array> {
  let subscriptions: Unsubscribe[] = [];
  const unsubscribe = (): void => {
    for (const end of subscriptions) end();
  };
  return new ReadableStream({
    start(stream) {
      subscriptions = [
        watcher.events.subscribe((event) => stream.enqueue(Buffer.from(`${JSON.stringify(event)}\n`))),
        closed.subscribe(() => {
          unsubscribe();
          stream.close();
        }),
      ];
    },
    cancel: unsubscribe,
  });
}

function readBundle(bytes: ArrayBuffer): Bundle {
  try {
    const bundle = decodeBundle(new Uint8Array(bytes));
    if (typeof bundle.settings.name === 'string' && Array.isArray(bundle.features) && bundle.scenes[bundle.scene])
      return bundle;
  } catch {
    // Refused below, like any other body that is not a game.
  }
  throw new Refusal('The body of the request is not an encoded game.');
}

/** The files of the open project, and its export. */
export function projectRoutes(workspace: Workspace): Hono {
  const projectOf = ({ req }: Context): OpenProject => {
    const { project } = workspace;
    if (project && req.header(PROJECT_HEADER) === project.id) return project;
    throw new Refusal("This window's project is no longer the open one. Open it again.", 403);
  };

  const save = async (context: Context): Promise<Response> => {
    const { folder, watcher } = projectOf(context);
    const { req } = context;
    const [path, seen] = [textIn(req.query(), 'path'), req.header(STAMP_HEADER)];
    if (!seen) throw new Refusal(`A write needs the ${STAMP_HEADER} header: the file's stamp, or "${NO_FILE_STAMP}".`);
    const content = req.method === 'PUT' ? new Uint8Array(await req.arrayBuffer()) : undefined;
    const [stamp] = await folder.save([{ path, content, stamp: seen }]);
    watcher.look(path);
    return Response.json({ stamp }, { headers: { [STAMP_HEADER]: stamp } });
  };

  return new Hono()
    .get('/files', async (context) => Response.json({ files: await projectOf(context).folder.list() }))
    .get('/backups', async (context) =>
      Response.json({ backups: await workspace.backups.list(projectOf(context).folder.dir) }),
    )
    .post('/backup', async (context) => {
      await workspace.backups.keep(projectOf(context).folder.dir, await bodyOf(context));
      return Response.json({});
    })
    .get('/file', async (context) => {
      const { bytes, stamp } = await projectOf(context).folder.read(textIn(context.req.query(), 'path'));
      return new Response(bytes, { headers: { 'content-type': 'application/octet-stream', [STAMP_HEADER]: stamp } });
    })
    .post('/git-merge', async (context) => {
      await setUpMergeDriver(projectOf(context).folder.dir);
      return Response.json({});
    })
    .put('/file', save)
    .delete('/file', save)
    .put('/export', async (context) => {
      const project = projectOf(context);
      const out = locationIn(context.req.query(), 'out');
      const bundle = readBundle(await context.req.arrayBuffer());
      const { bytes, capacity, script, scripts } = await writeExport(bundle, out);
      project.exportedScript = script;
      const parts = measureParts(bundle, scripts, project.folder.registry);
      return Response.json({ out, bytes, parts, capacity, problems: [] } satisfies ExportResult);
    })
    .get('/export/script', (context) => {
      const { exportedScript } = projectOf(context);
      if (exportedScript === undefined) throw new Refusal('There is no export to preview. Export the game first.', 404);
      return context.text(exportedScript);
    })
    .get('/events', (context) => {
      const headers = { 'content-type': 'application/x-ndjson', 'transfer-encoding': 'chunked' };
      return new Response(eventStream(projectOf(context)), { headers });
    });
}
