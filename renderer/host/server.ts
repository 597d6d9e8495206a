import { Emitter } from '@diorama/engine/base/emitter';
import {
  type ExportLine,
  type ExportResult,
  type Failure,
  type FileEvent,
  PROJECT_HEADER,
  type Routes,
  STAMP_HEADER,
  TOKEN_HEADER,
} from '@diorama/engine/host/api';
import type { AskEvent } from '@diorama/engine/host/assistant';
import {
  decodeBatch,
  encodeBatch,
  type ReadFile,
  type SavedFile,
  type SaveResult,
} from '@diorama/engine/host/file-batch';

export class ServerError extends Error {
  /** 0 when the server could not be reached. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export interface CallOptions {
  projectId?: string;
  stamp?: string;
  /** Sent as the body; the argument then goes in the query. */
  bytes?: BodyInit;
  signal?: AbortSignal;
  /** The request outlives the page. Browsers allow that for bodies of up to 64 KB. */
  keepalive?: boolean;
}

/** Read at each call, since pasting a restarted server's address changes only the fragment, and reloads nothing. */
const token = (): string => new URLSearchParams(location.hash.slice(1)).get('token') ?? '';

const notAnswering = (): ServerError =>
  new ServerError('The Diorama server is not answering. Check that it is still running.', 0);

/** A long text is slow to send as it is, and making a blob costs a short one milliseconds. */
const bodyOf = (text: string): BodyInit => (text.length > 16_384 ? new Blob([text]) : text);

async function send(route: string, argument: object | undefined, options: CallOptions): Promise<Response> {
  const [method, path] = route.split(' ');
  const headers = new Headers({ [TOKEN_HEADER]: token() });
  if (options.projectId) headers.set(PROJECT_HEADER, options.projectId);
  if (options.stamp) headers.set(STAMP_HEADER, options.stamp);
  if (method === 'POST') headers.set('content-type', 'application/json');
  const query = method !== 'POST' && argument ? `?${new URLSearchParams(argument as Record<string, string>)}` : '';
  const body = method === 'POST' ? bodyOf(JSON.stringify(argument ?? {})) : options.bytes;
  const { signal, keepalive } = options;
  const response = await fetch(path + query, { method, headers, body, signal, keepalive }).catch(() => {
    throw notAnswering();
  });
  if (response.ok) return response;
  const failure: Failure = await response.json().catch(() => ({ message: response.statusText }));
  throw new ServerError(failure.message, response.status);
}

export async function call<Route extends keyof Routes>(
  route: Route,
  argument?: Parameters<Routes[Route]>[0],
  options: CallOptions = {},
): Promise<ReturnType<Routes[Route]>> {
  return (await send(route, argument, options)).json();
}

export async function readProjectFile(
  projectId: string,
  path: string,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; stamp: string }> {
  const response = await send('GET /api/file', { path }, { projectId });
  return { bytes: new Uint8Array(await response.arrayBuffer()), stamp: response.headers.get(STAMP_HEADER) ?? '' };
}

/** The stamp that each path has now, with the bytes of those that are documents. */
export async function readProjectFiles(projectId: string, paths: string[], signal?: AbortSignal): Promise<ReadFile[]> {
  return decodeBatch(await (await send('POST /api/files/read', { paths }, { projectId, signal })).arrayBuffer());
}

/** In the order of `paths`. One that cannot be edited as text has no bytes. */
export async function readTextFiles(projectId: string, paths: string[]): Promise<Pick<ReadFile, 'bytes'>[]> {
  return decodeBatch(await (await send('POST /api/files/texts', { paths }, { projectId })).arrayBuffer());
}

/** All of them or none. */
export async function saveProjectFiles(
  projectId: string,
  files: readonly SavedFile[],
  onProgress: (fraction: number) => void,
): Promise<SaveResult> {
  const response = await send('PUT /api/files', undefined, { projectId, bytes: encodeBatch(files) });
  return lastLineOf<SaveResult>(response, onProgress);
}

export async function readVersion(projectId: string, id: string): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await (await send('GET /api/history/version', { id }, { projectId })).arrayBuffer());
}

/** Undefined when this machine has no such file. */
export async function readSourceFile(location: string): Promise<Uint8Array | undefined> {
  const response = await send('GET /api/import/file', { location }, {}).catch((error) => {
    // A path from another system, such as `G:/art/a.png`, is no place here.
    if (!(error instanceof ServerError && error.status === 400)) throw error;
  });
  return !response || response.status === 204 ? undefined : new Uint8Array(await response.arrayBuffer());
}

/** The zip that an import has kept for this address, if any. The address may hold a password, so it goes in the body. */
export async function readLibrary(url: string): Promise<Uint8Array | undefined> {
  const response = await send('POST /api/import/library/read', { url }, {});
  return response.status === 204 ? undefined : new Uint8Array(await response.arrayBuffer());
}

export async function readAssetRange(projectId: string, path: string, start: number, end: number): Promise<Uint8Array> {
  return new Uint8Array(await (await send('GET /api/asset', { path, start, end }, { projectId })).arrayBuffer());
}

/** `options.bytes` is an encoded `ExportRequest`. Aborting leaves an earlier export as it was. */
export async function exportGame(
  query: Parameters<Routes['PUT /api/export']>[0],
  options: CallOptions,
  onProgress: (fraction: number, task?: string) => void,
): Promise<ExportResult> {
  const response = await send('PUT /api/export/watched', query, options);
  const last = await lastLineOf<Exclude<ExportLine, { fraction: number }>>(response, onProgress);
  if ('message' in last) throw new Error(last.message);
  return last;
}

export async function readExportFile(projectId: string, name: string): Promise<Blob> {
  const bytes = await (await send('GET /api/export/file', { name }, { projectId })).arrayBuffer();
  return new Blob([bytes], { type: 'text/javascript' });
}

/** The values of an answer that has one on each line, as many at a time as have arrived. */
async function* linesOf<Line>({ body }: Response): AsyncGenerator<Line[]> {
  const reader = (body as ReadableStream<BufferSource>).pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    yield lines.filter((line) => line.trim() !== '').map((line) => JSON.parse(line));
  }
}

/** The result of an answer that first says, line by line, how far it is. */
async function lastLineOf<Result extends object>(
  response: Response,
  onProgress: (fraction: number, task?: string) => void,
): Promise<Result> {
  try {
    for await (const lines of linesOf<Result | { fraction: number; task?: string }>(response)) {
      for (const line of lines) {
        if (!('fraction' in line)) return line;
        onProgress(line.fraction, line.task);
      }
    }
  } catch {
    // The answer broke off, which is told below.
  }
  throw notAnswering();
}

/** An assistant's requests. They come with the file events, since a browser keeps few connections to a server. */
export const assistantAsks = new Emitter<AskEvent>();

async function* withoutAsks(batches: AsyncGenerator<(FileEvent | AskEvent)[]>): AsyncGenerator<FileEvent[]> {
  for await (const batch of batches) {
    const events = batch.filter((each) => 'path' in each);
    if (events.length > 0) yield events;
    for (const each of batch) if ('ask' in each) assistantAsks.emit(each);
  }
}

/** Resolves once connected. The batches of events end, or throw, when the server goes. */
export async function watchFiles(projectId: string, signal: AbortSignal): Promise<AsyncGenerator<FileEvent[]>> {
  return withoutAsks(linesOf(await send('GET /api/events', { asks: 1 }, { projectId, signal })));
}
