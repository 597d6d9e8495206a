import type { Unsubscribe } from '@diorama/engine/document/emitter';
import { NO_FILE_STAMP, PROJECT_HEADER, STAMP_HEADER } from '@diorama/engine/host/api';
import { type Context, Hono } from 'hono';
import { Refusal } from '../refusal';
import { textIn } from './requests';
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

/** The files of the open project. */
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
    .get('/file', async (context) => {
      const { bytes, stamp } = await projectOf(context).folder.read(textIn(context.req.query(), 'path'));
      return new Response(bytes, { headers: { 'content-type': 'application/octet-stream', [STAMP_HEADER]: stamp } });
    })
    .put('/file', save)
    .delete('/file', save)
    .get('/events', (context) => {
      const headers = { 'content-type': 'application/x-ndjson', 'transfer-encoding': 'chunked' };
      return new Response(eventStream(projectOf(context)), { headers });
    });
}
