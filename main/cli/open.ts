import { type ServerOptions, startServer } from '../server/server';

export interface OpenOptions extends ServerOptions {
  window: boolean;
}

export async function open(options: OpenOptions): Promise<void> {
  const server = await startServer(options);
  console.log(server.url);
}
