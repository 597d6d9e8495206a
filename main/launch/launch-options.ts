import { basename, dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod/mini';
import type { ServerOptions } from '../server/server';

const FLAG = '--diorama=';

const SCHEMA = z.object({ dir: z.optional(z.string()), example: z.optional(z.boolean()), port: z.optional(z.int()) });

/** One argument that holds them all, since Chromium reorders arguments and takes some for its own. */
export const toLaunchArgument = (options: ServerOptions): string =>
  FLAG + Buffer.from(JSON.stringify(SCHEMA.parse(options))).toString('base64url');

/** Anything malformed asks for the start screen. */
export const readLaunchOptions = (value: unknown): ServerOptions => SCHEMA.safeParse(value).data ?? {};

/** A project's folder, or its settings file, as a person or a file manager names it. */
export function projectNamedBy(given: string): ServerOptions {
  const path = given.startsWith('file://') ? fileURLToPath(given) : resolve(given);
  return { dir: basename(path) === 'diorama.json' ? dirname(path) : path };
}

/** `args` start with the program, and when that is a bare Electron, go on with the script that it runs. */
export function fromLaunchArguments(args: readonly string[]): ServerOptions {
  const encoded = args.find((arg) => arg.startsWith(FLAG))?.slice(FLAG.length);
  if (encoded) return readLaunchOptions(JSON.parse(Buffer.from(encoded, 'base64url').toString()));
  const named = args.filter((arg) => !arg.startsWith('-'))[process.defaultApp ? 2 : 1];
  return named ? projectNamedBy(named) : {};
}
