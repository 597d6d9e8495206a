import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';

/** A static host on loopback for a folder, as a game site is. */
export async function serveFolder(root: string): Promise<{ url: string; stop(): Promise<void> }> {
  const server = serve({
    fetch: new Hono().use(serveStatic({ root })).fetch,
    hostname: '127.0.0.1',
    port: 0,
  }) as Server;
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
