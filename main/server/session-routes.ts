import { sep } from 'node:path';
import type { Session } from '@diorama/engine/host/api';
import { Hono } from 'hono';
import { VERSION } from '../installation';
import { browse, describeProject, isProject } from '../projects/folders';
import { createProject, exampleDir, listExamples } from '../projects/templates';
import { bodyOf, locationIn, textIn } from './requests';
import type { Workspace } from './workspace';

async function describeSession({ project, config, places }: Workspace, playerOrigin: string): Promise<Session> {
  const recent = await Promise.all(
    (await config.recentDirs()).map(async (dir) => ((await isProject(dir)) ? [await describeProject(dir)] : [])),
  );
  return {
    version: VERSION,
    project: project ? { ...(await describeProject(project.folder.dir)), id: project.id } : null,
    recent: recent.flat(),
    examples: await listExamples(places.examplesDir),
    projectsDir: places.projectsDir,
    separator: sep,
    playerOrigin,
  };
}

/** Choosing a project, and what the user keeps across projects. */
export function sessionRoutes(workspace: Workspace, playerOrigin: string): Hono {
  const session = async (): Promise<Response> => Response.json(await describeSession(workspace, playerOrigin));
  return new Hono()
    .get('/session', session)
    .get('/browse', async ({ req }) => Response.json(await browse(locationIn(req.query(), 'dir'))))
    .post('/open', async (context) => {
      await workspace.open(locationIn(await bodyOf(context), 'dir'));
      return session();
    })
    .post('/new', async (context) => {
      const body = await bodyOf(context);
      const dir = locationIn(body, 'dir');
      const source = body.template
        ? await exampleDir(workspace.places.examplesDir, textIn(body, 'template'))
        : undefined;
      await createProject(dir, source);
      await workspace.open(dir);
      return session();
    })
    .post('/example', async (context) => {
      await workspace.openExample(textIn(await bodyOf(context), 'template'));
      return session();
    })
    .post('/close', async () => {
      await workspace.close();
      return session();
    })
    .get('/preferences', async () => Response.json(await workspace.config.preferences()))
    .post('/preferences', async (context) =>
      Response.json(await workspace.config.updatePreferences(await bodyOf(context))),
    );
}
