import * as z from 'zod/mini';
import type { ServerOptions } from '../server/server';

const FLAG = '--diorama=';

const SCHEMA = z.object({ dir: z.optional(z.string()), example: z.optional(z.boolean()), port: z.optional(z.int()) });

/** One argument that holds them all, since Chromium reorders arguments and takes some for its own. */
export const toLaunchArgument = (options: ServerOptions): string =>
  FLAG + Buffer.from(JSON.stringify(SCHEMA.parse(options))).toString('base64url');

/** Anything malformed asks for the start screen. */
export const readLaunchOptions = (value: unknown): ServerOptions => SCHEMA.safeParse(value).data ?? {};

export function fromLaunchArguments(args: readonly string[]): ServerOptions {
  const encoded = args.find((arg) => arg.startsWith(FLAG))?.slice(FLAG.length);
  return encoded ? readLaunchOptions(JSON.parse(Buffer.from(encoded, 'base64url').toString())) : {};
}
