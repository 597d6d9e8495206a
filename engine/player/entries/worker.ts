// The service worker of an installed web game. Each version has a cache of its own, which is whole before it is used, and
// a new version takes over only when no page is playing the old one.

import { mapLimited } from '../../base/concurrency';
import { PACK_FOLDER } from '../../bundle/packs';
import { PAGE_FILE, SCRIPT_FILE } from '../../bundle/page';
import { INSTALLED_GAME_GLOBAL, type InstalledGame } from '../../host/installed-game';

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** What is used of a worker's global object, whose own types cannot be loaded beside those of a page. */
const worker = globalThis as object as {
  [INSTALLED_GAME_GLOBAL]: InstalledGame;
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const PARALLEL_FETCHES = 4;
const TAKEOVER_MILLISECONDS = 200;

const { version, scriptSha256, files } = worker[INSTALLED_GAME_GLOBAL];
const { scope } = worker.registration;
/** A site's games share its caches. */
const PREFIX = `diorama ${scope} `;
const CACHE = PREFIX + version;

async function belongsToThisVersion(name: string, response: Response): Promise<boolean> {
  // Some hosts add to a page, so its bytes cannot be known.
  if (name === PAGE_FILE) return (await response.text()).includes(version);
  // A host may answer for a missing file with a page of its own.
  if (name !== SCRIPT_FILE) return !response.headers.get('content-type')?.startsWith('text/html');
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await response.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') === scriptSha256;
}

/** It fails while an upload is half done, and the browser then tries again at a later visit. */
async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await mapLimited(files, PARALLEL_FETCHES, async (name) => {
    const isPack = name.startsWith(`${PACK_FOLDER}/`);
    const response =
      (isPack && (await caches.match(scope + name))) ||
      (await fetch(scope + name, { cache: isPack ? 'default' : 'no-cache' }));
    if (!response.ok || !(await belongsToThisVersion(name, response.clone())))
      throw new Error(`${name} is missing or belongs to another version of the game.`);
    // A copy forgets any redirect, which a browser would refuse for a page.
    await cache.put(
      scope + name,
      new Response(await response.blob(), { headers: { 'content-type': response.headers.get('content-type') ?? '' } }),
    );
  });
}

async function activate(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

async function respond(request: Request, name: string): Promise<Response> {
  const { waiting } = worker.registration;
  // A reload never leaves the game without a page, so by itself it would keep the old version for good.
  if (request.mode === 'navigate' && name === PAGE_FILE && waiting && (await worker.clients.matchAll()).length < 2) {
    waiting.postMessage('take over');
    const again = `<script>setTimeout(() => location.reload(), ${TAKEOVER_MILLISECONDS})</script>`;
    return new Response(again, { headers: { 'content-type': 'text/html' } });
  }
  return (await caches.match(scope + name, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('message', (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener('fetch', (event) => {
  const { url, method } = event.request;
  const name = url.slice(scope.length).replace(/[?#].*/, '') || PAGE_FILE;
  if (method === 'GET' && url.startsWith(scope) && files.includes(name))
    event.respondWith(respond(event.request, name));
});
