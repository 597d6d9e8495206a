import { timingSafeEqual } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gamePage } from '@diorama/engine/bundle/page';
import { type Failure, TOKEN_HEADER } from '@diorama/engine/host/api';
import { type Handler, Hono, type MiddlewareHandler } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { builtPath } from '../installation';
import { explain, Refusal } from '../refusal';
import { askEditor, takeAnswer } from './assistant-routes';
import { batchRoutes } from './batch-routes';
import { codeRoutes } from './code-routes';
import { gameRoutes } from './game-routes';
import { historyRoutes } from './history-routes';
import { importRoutes } from './import-routes';
import { projectRoutes } from './project-routes';
import { sessionRoutes } from './session-routes';
import type { Workspace } from './workspace';

/** One port under two names, which browsers treat as two sites and so keep in separate processes. */
export interface Origins {
  editor: string;
  player: string;
}

const LOCKED = "default-src 'none'; base-uri 'none'; form-action 'none'";
const API_POLICY = `${LOCKED}; frame-ancestors 'none'; sandbox`;

const editorPolicy = ({ player }: Origins): string =>
  [
    LOCKED,
    "script-src 'self' 'wasm-unsafe-eval'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "font-src 'self' blob: data:",
    'media-src blob: data:',
    "connect-src 'self'",
    "worker-src 'self' blob:",
    `frame-src ${player}`,
    "frame-ancestors 'none'",
  ].join('; ');

const playerPolicy = ({ editor, player }: Origins): string =>
  [
    LOCKED,
    // In WebKit, 'self' matches nothing in a sandboxed page.
    `script-src ${player} blob: 'wasm-unsafe-eval' 'unsafe-eval'`,
    "style-src 'unsafe-inline'",
    'img-src blob: data:',
    'media-src blob: data:',
    "connect-src 'none'",
    `frame-ancestors ${editor}`,
    'sandbox allow-scripts allow-pointer-lock',
  ].join('; ');

export function failure(message: string, status: number): Response {
  return Response.json({ message } satisfies Failure, { status });
}

function createSite(policyOf: (path: string) => string): Hono {
  return new Hono()
    .use(async (context, next) => {
      await next();
      const { headers } = context.res;
      headers.set('content-security-policy', policyOf(context.req.path));
      headers.set('x-content-type-options', 'nosniff');
      headers.set('referrer-policy', 'same-origin');
      headers.set('cache-control', 'no-store');
    })
    .notFound(({ req }) => failure(`There is no ${req.method} ${req.path} here.`, 404))
    .onError((error) => failure(explain(error), error instanceof Refusal ? error.status : 500));
}

function serveBuilt(part: string): Handler {
  return async (context) => {
    const path = context.req.path === '/' ? '/index.html' : context.req.path;
    const isPlain = /^(\/[\w@-][\w@.-]*)+$/.test(path);
    const bytes = isPlain && (await readFile(join(builtPath(part), path)).catch(() => undefined));
    if (!bytes) return context.notFound();
    return new Response(bytes, { headers: { 'content-type': getMimeType(path) ?? 'application/octet-stream' } });
  };
}

function requireToken(token: string): MiddlewareHandler {
  const expected = Buffer.from(token);
  return async ({ req }, next) => {
    const given = Buffer.from(req.header(TOKEN_HEADER) ?? '');
    if (given.length !== expected.length || !timingSafeEqual(given, expected))
      throw new Refusal('The token is missing or wrong. Open the whole address that Diorama printed.', 401);
    await next();
  };
}

/** `assistantKey` opens only the route for `diorama mcp`. */
export function editorSite(workspace: Workspace, origins: Origins, token: string, assistantKey = token): Hono {
  return createSite((path) => (path.startsWith('/api/') ? API_POLICY : editorPolicy(origins)))
    .use(async ({ req }, next) => {
      if ((req.header('origin') ?? origins.editor) !== origins.editor)
        throw new Refusal('Only the editor may call this server.', 403);
      await next();
    })
    .post('/assistant', requireToken(assistantKey), askEditor(workspace))
    .use('/api/*', requireToken(token))
    .post('/api/assistant/answer', takeAnswer(workspace))
    .route('/api', sessionRoutes(workspace, origins.player))
    .route(
      '/api',
      importRoutes(workspace.places.configDir, () => workspace.project?.folder.dir),
    )
    .route('/api', gameRoutes(workspace))
    .route('/api', historyRoutes(workspace))
    .route('/api', projectRoutes(workspace))
    .route('/api', batchRoutes(workspace))
    .route('/api', codeRoutes(workspace))
    .get('*', serveBuilt('renderer'));
}

/** Where game code runs. It knows nothing of the workspace or the token. */
export function playerSite(origins: Origins): Hono {
  return createSite(() => playerPolicy(origins))
    .get('/play.html', (context) => context.html(gamePage('Play', 'play.js')))
    .get('/preview.html', (context) => context.html(gamePage('Preview', 'preview.js')))
    .get('/extensions.html', (context) => context.html(gamePage('Extensions', 'extensions.js')))
    .get('/tool.html', (context) => context.html(gamePage('Tool', 'tool.js')))
    .get('*', serveBuilt('player'));
}
