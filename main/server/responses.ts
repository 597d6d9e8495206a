export const bytesResponse = (bytes: BodyInit): Response =>
  new Response(bytes, { headers: { 'content-type': 'application/octet-stream' } });

/**
 * An answer with one JSON value on each line: whatever `work` says as it goes, and last its result. `signal` aborts when
 * nobody is listening any more. `work` must not reject.
 */
export function linesResponse<Line>(work: (say: (line: Line) => void, signal: AbortSignal) => Promise<Line>): Response {
  const listening = new AbortController();
  const { signal } = listening;
  const body = new ReadableStream({
    async start(stream) {
      const say = (line: Line): void => {
        if (!signal.aborted) stream.enqueue(Buffer.from(`${JSON.stringify(line)}\n`));
      };
      say(await work(say, signal));
      if (!signal.aborted) stream.close();
    },
    cancel: () => listening.abort(),
  });
  return new Response(body, { headers: { 'content-type': 'application/x-ndjson', 'transfer-encoding': 'chunked' } });
}
