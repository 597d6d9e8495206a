import type { Unsubscribe } from '@diorama/engine/base/emitter';
import type { Problem } from '@diorama/engine/base/problem';
import { NO_FILE_STAMP, STAMP_HEADER } from '@diorama/engine/host/api';
import { type Context, Hono } from 'hono';
import { setUpMergeDriver } from '../git/merge-driver';
import { findRenamed } from '../projects/folders';
import { Refusal } from '../refusal';
import { bodyOf, locationIn, projectOf, textIn } from './requests';
import type { OpenProject, Workspace } from './workspace';

/** It ends when the project closes, or when changes may have been missed. With `takesAsks` it also has an assistant's requests. */
function eventStream({ watcher, closed, assistants }: OpenProject, takesAsks: boolean): ReadableStream<Uint8Array> {
  let subscriptions: Unsubscribe[] = [];
  const unsubscribe = (): void => {
    for (const end of subscriptions) end();
  };
  return new ReadableStream({
    start(stream) {
      subscriptions = [
        watcher.events.subscribe((events) =>
          stream.enqueue(Buffer.from(events.map((event) => `${JSON.stringify(event)}\n`).join(''))),
        ),
        ...(takesAsks
          ? [assistants.addWindow((event) => stream.enqueue(Buffer.from(`${JSON.stringify(event)}\n`)))]
          : []),
        ...[closed, watcher.interrupted].map((ending) =>
          ending.subscribe(() => {
            unsubscribe();
            stream.close();
          }),
        ),
      ];
    },
    cancel: unsubscribe,
  });
}

const warningsOf = (problems: readonly Problem[]): { warnings?: string[] } =>
  problems.length > 0 ? { warnings: problems.map(({ message }) => message) } : {};

/** The files of the open project. */
export function projectRoutes(workspace: Workspace): Hono {
  const save = async (context: Context): Promise<Response> => {
    const { folder, watcher } = projectOf(workspace, context);
    const { req } = context;
    const [path, seen] = [textIn(req.query(), 'path'), req.header(STAMP_HEADER)];
    if (!seen) throw new Refusal(`A write needs the ${STAMP_HEADER} header: the file's stamp, or "${NO_FILE_STAMP}".`);
    const content = req.method === 'PUT' ? new Uint8Array(await req.arrayBuffer()) : undefined;
    const {
      stamps: [stamp],
      problems,
    } = await folder.save([{ path, content, stamp: seen }], 'editor');
    watcher.announce([{ path, stamp }]);
    return Response.json({ stamp, ...warningsOf(problems) }, { headers: { [STAMP_HEADER]: stamp } });
  };

  return new Hono()
    .get('/files', async (context) => Response.json({ files: await projectOf(workspace, context).folder.list() }))
    .get('/file', async (context) => {
      const { bytes, stamp } = await projectOf(workspace, context).folder.read(textIn(context.req.query(), 'path'));
      return new Response(bytes, { headers: { 'content-type': 'application/octet-stream', [STAMP_HEADER]: stamp } });
    })
    .post('/git-merge', async (context) => {
      return Response.json(warningsOf(await setUpMergeDriver(projectOf(workspace, context).folder)));
    })
    .get('/relocate', async (context) => {
      const { folder, identity } = projectOf(workspace, context);
      return Response.json({ dir: (await findRenamed(folder.dir, identity)) ?? null });
    })
    .post('/relocate', async (context) =>
      Response.json(await workspace.relocate(projectOf(workspace, context), locationIn(await bodyOf(context), 'dir'))),
    )
    .put('/file', save)
    .delete('/file', save)
    .get('/events', async (context) => {
      const { folder, watcher } = projectOf(workspace, context);
      await watcher.followFolder();
      await folder.requirePresent();
      const headers = { 'content-type': 'application/x-ndjson', 'transfer-encoding': 'chunked' };
      return new Response(eventStream(projectOf(workspace, context), context.req.query('asks') !== undefined), {
        headers,
      });
    });
}
