import { UNCHOSEN_REASONS } from '@diorama/engine/host/versions';
import { type Context, Hono } from 'hono';
import { requireProjectPath } from '../files/locations';
import type { ProjectFolder } from '../files/project-folder';
import { committedText } from '../git/git';
import { Refusal } from '../refusal';
import { bodyOf, projectOf, textIn } from './requests';
import type { Workspace } from './workspace';

/** The work that is not in the project's files: its local history, and the backups of what is unsaved. */
export function historyRoutes(workspace: Workspace): Hono {
  const { backups } = workspace;
  const folderOf = (context: Context): ProjectFolder => projectOf(workspace, context).folder;
  return new Hono()
    .get('/history', async (context) => Response.json({ versions: await folderOf(context).history.list() }))
    .get('/history/version', async (context) => {
      const { bytes } = await folderOf(context).history.read(textIn(context.req.query(), 'id'));
      return new Response(bytes, { headers: { 'content-type': 'application/octet-stream' } });
    })
    .get('/history/committed', async (context) => {
      const path = textIn(context.req.query(), 'path');
      requireProjectPath(path);
      return Response.json({ text: await committedText(folderOf(context).dir, path) });
    })
    .put('/history/version', async (context) => {
      const { history } = folderOf(context);
      const query = context.req.query();
      const [path, reason] = [textIn(query, 'path'), UNCHOSEN_REASONS.find((each) => each === query.reason)];
      if (!reason) throw new Refusal(`The request needs "reason", as ${UNCHOSEN_REASONS.join(' or ')}.`);
      requireProjectPath(path);
      const content = new Uint8Array(await context.req.arrayBuffer());
      return Response.json({ warnings: await history.keep([{ path, reason, by: 'editor', content }]) });
    })
    .get('/backups', async (context) => Response.json({ backups: await backups.list(folderOf(context).dir) }))
    .post('/backup', async (context) => {
      await backups.keep(folderOf(context).dir, await bodyOf(context));
      return Response.json({});
    })
    .post('/backup/discard', async (context) =>
      Response.json({ warnings: await backups.discard(folderOf(context), await bodyOf(context)) }),
    );
}
