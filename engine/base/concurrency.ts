/** Like `Promise.all` over a map, with at most `limit` running at once. After a failure, it starts no more. */
export async function mapLimited<T, R>(
  items: readonly T[],
  limit: number,
  work: (item: T, index: number) => Promise<R>,
): Promise<R[]> {
  const results = new Array<R>(items.length);
  const failures: unknown[] = [];
  let next = 0;
  const worker = async (): Promise<void> => {
    while (next < items.length && failures.length === 0) {
      const index = next++;
      try {
        results[index] = await work(items[index], index);
      } catch (error) {
        failures.push(error);
      }
    }
  };
  // Those that have started are waited for, so that the caller can clean up after all of them.
  await Promise.all(Array.from({ length: Math.min(limit, items.length) }, worker));
  if (failures.length > 0) throw failures[0];
  return results;
}

/** Yields to the event loop. It uses a message, because browsers throttle timers in hidden windows and frames. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });
}

/** Whether work ended because its signal was aborted, which needs no error message. */
export const isCancelled = (error: unknown): boolean => error instanceof DOMException && error.name === 'AbortError';
