import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { EXAMPLES_DIR } from '../installation';
import { listExamples } from '../projects/templates';
import { defaultConfigDir, defaultProjectsDir } from '../projects/user-config';
import { codeOf, explain, Refusal } from '../refusal';
import { editorSite, failure, type Origins, playerSite } from './sites';
import { type Places, Workspace } from './workspace';

export interface ServerOptions {
  /** The project to open. Without one the editor shows its start screen. */
  dir?: string;
  /** Without `dir`, opens the user's own copy of the first example. */
  example?: boolean;
  /** By default, any that is free. */
  port?: number;
}

export interface EditorServer {
  /** With the token in its fragment. */
  url: string;
  origins: Origins;
  workspace: Workspace;
  close(): Promise<void>;
}

function defaultPlaces(): Places {
  return { configDir: defaultConfigDir(), projectsDir: defaultProjectsDir(), examplesDir: EXAMPLES_DIR };
}

export async function startServer(options: ServerOptions, places = defaultPlaces()): Promise<EditorServer> {
  const workspace = new Workspace(places);
  const [example] = options.example ? await listExamples(places.examplesDir) : [];
  if (options.dir !== undefined) await workspace.open(options.dir);
  else if (example) await workspace.openExample(example.template).catch((error) => console.error(explain(error)));

  const server = createServer().listen(options.port ?? 0, '127.0.0.1');
  await once(server, 'listening').catch(async (error) => {
    await workspace.close();
    const cause = codeOf(error) === 'EADDRINUSE' ? 'is in use' : `cannot be used (${codeOf(error)})`;
    throw new Refusal(`Port ${options.port} ${cause}. Choose another, or leave out --port.`);
  });
  const { port } = server.address() as AddressInfo;
  const [editor, player] = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`));
  const origins = { editor: editor.origin, player: player.origin };
  const [token, key] = [0, 1].map(() => randomBytes(24).toString('hex'));
  // Any other name is a page that has pointed its own domain at this machine.
  const sites = new Map([
    [editor.host, editorSite(workspace, origins, token, key)],
    [player.host, playerSite(origins)],
  ]);
  const respond = (request: Request): Response | Promise<Response> =>
    sites.get(request.headers.get('host') ?? '')?.fetch(request) ?? failure('This host name is not served.', 403);
  server.on('request', getRequestListener(respond, { overrideGlobalObjects: false }));
  await workspace.announce({ port, key });

  return {
    url: `${origins.editor}/#token=${token}`,
    origins,
    workspace,
    async close() {
      await workspace.close();
      server.close();
      server.closeAllConnections();
    },
  };
}
