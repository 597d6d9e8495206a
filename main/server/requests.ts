import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { isJsonArray, isJsonObject, type JsonObject } from '@diorama/engine/base/json';
import { PROJECT_HEADER } from '@diorama/engine/host/api';
import type { Context } from 'hono';
import { Refusal } from '../refusal';
import type { OpenProject, Workspace } from './workspace';

export async function bodyOf(context: Context): Promise<JsonObject> {
  const body: unknown = await context.req.json().catch(() => undefined);
  if (isJsonObject(body)) return body;
  throw new Refusal('The request must be a JSON object.');
}

export function textIn(values: JsonObject, name: string): string {
  const value = values[name];
  if (typeof value === 'string' && value !== '' && !value.includes('\0')) return value;
  throw new Refusal(`The request needs "${name}", as text.`);
}

export function pathsIn({ paths }: JsonObject): string[] {
  if (isJsonArray(paths) && paths.every((path) => typeof path === 'string')) return paths as string[];
  throw new Refusal('The request needs "paths", as a list of project paths.');
}

/** A place on this machine, as a picker gives it or a person types it. */
export function locationIn(values: JsonObject, name: string): string {
  const location = textIn(values, name).replace(/^~(?=$|[\\/])/, homedir);
  if (isAbsolute(location)) return resolve(location);
  throw new Refusal(`"${location}" is not a full path. Give the whole of it, such as ${resolve(homedir(), location)}.`);
}

/** The open project, if it is the one that the request names. */
export function projectOf({ project }: Workspace, { req }: Context): OpenProject {
  if (project && req.header(PROJECT_HEADER) === project.id) return project;
  throw new Refusal("This window's project is no longer the open one. Open it again.", 403);
}
