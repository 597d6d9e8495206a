import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { encodeBundle } from '@diorama/engine/bundle/encoding';
import { gamePage } from '@diorama/engine/bundle/page';
import type { PictureJob, PictureResult } from '@diorama/engine/host/picture';
import type { Bundle } from '@diorama/engine/world/bundle';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import * as z from 'zod';
import type { AssetCatalog } from '../../files/asset-catalog';
import { builtPath } from '../../installation';
import { findChromium } from '../../launch/installed-programs.mjs';
import { Refusal } from '../../refusal';

/** The game can reach this server and nothing else. */
const POLICY =
  "default-src 'none'; form-action 'none'; script-src 'self' blob: 'wasm-unsafe-eval' 'unsafe-eval'; connect-src 'self'; style-src 'unsafe-inline'; img-src blob: data:; media-src blob: data:";

/** Game code can post anything. */
const pictureResult: z.ZodType<PictureResult> = z.object({
  png: z.base64().optional(),
  frame: z.int(),
  problems: z.array(
    z.object({
      severity: z.enum(['error', 'warning']),
      file: z.string(),
      line: z.int().optional(),
      message: z.string(),
    }),
  ),
});

function siteFor(bundle: Bundle, assets: AssetCatalog, job: PictureJob, done: (result: PictureResult) => void): Hono {
  const paths = new Map(Object.entries(bundle.manifest).map(([path, { hash }]) => [hash, path]));
  return new Hono()
    .get('/page', (context) =>
      context.html(gamePage('Picture', 'picture.js'), 200, { 'content-security-policy': POLICY }),
    )
    .get('/job', (context) => context.json(job as object))
    .get('/bundle', () => new Response(encodeBundle(bundle)))
    .get('/content', async (context) => {
      const { hash, start, end } = context.req.query();
      const path = paths.get(hash);
      return path ? new Response(await assets.readRange(path, Number(start), Number(end))) : context.notFound();
    })
    .get('/:script{(?:features/)?[\\w-]+\\.js}', async (context) => {
      const headers = { 'content-type': 'text/javascript' };
      return new Response(await readFile(builtPath('player', context.req.param('script'))), { headers });
    })
    .post('/result', async (context) => {
      done(pictureResult.parse(await context.req.json()));
      return context.body(null, 204);
    });
}

function browserArguments(profile: string, url: string): string[] {
  return [
    ...[
      '--headless=new',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--mute-audio',
    ],
    // WebGL on a machine with no usable graphics card.
    '--enable-unsafe-swiftshader',
    // As root, which is usual in a container, Chromium starts in no other way.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    `--user-data-dir=${profile}`,
    url,
  ];
}

/** Node cannot draw, so this plays the game in an installed Chromium, from a server of its own. `timeout` is in seconds. */
export async function takePicture(
  bundle: Bundle,
  assets: AssetCatalog,
  job: PictureJob,
  timeout: number,
): Promise<PictureResult> {
  const binary = findChromium();
  if (!binary) throw new Refusal('A picture needs Chrome, Edge or Chromium. Install one, or set DIORAMA_BROWSER.');
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const [secret, profile] = [randomBytes(16).toString('hex'), await mkdtemp(join(tmpdir(), 'diorama-picture-'))];
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${secret}/page`;
  const browser = spawn(binary, browserArguments(profile, url), { stdio: 'ignore' });
  const ended = new Promise((resolve) => browser.once('error', resolve).once('close', resolve));
  try {
    return await new Promise<PictureResult>((resolve, reject) => {
      const site = new Hono().route(`/${secret}`, siteFor(bundle, assets, job, resolve));
      server.on('request', getRequestListener(site.fetch, { overrideGlobalObjects: false }));
      void ended.then(() => reject(new Refusal(`${binary} ended before it had drawn the game.`)));
      const late = new Refusal(
        `The picture passed its limit of ${timeout} s. Ask for fewer steps, or look for an endless loop.`,
      );
      setTimeout(reject, timeout * 1000, late).unref();
    });
  } finally {
    browser.kill();
    server.close();
    server.closeAllConnections();
    await ended;
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
