import type { Unsubscribe } from '@diorama/engine/base/emitter';
import type { AssetSource } from '@diorama/engine/bundle/asset-memo';
import { updateBetween } from '@diorama/engine/bundle/update';
import type { ProjectIndex } from '@diorama/engine/document/project-index';
import type { ToPlayer } from '@diorama/engine/player/protocol';
import { type TestResult, testReplayFile } from '@diorama/engine/replay/replay-files';
import { type TestReport, timeLimitOf } from '@diorama/engine/replay/replay-test';
import * as z from 'zod/mini';
import { createStore } from 'zustand';
import { openHiddenFrame } from '../host/sandbox-frame';
import { sandboxProblem, shortText } from './play-controller';

const tested = z.object({
  type: z.literal('tested'),
  error: z.optional(shortText),
  report: z.optional(
    z.object({
      frame: z.int(),
      checked: z.int(),
      failure: z.optional(z.object({ message: shortText, index: z.optional(z.int()) })),
      misses: z.optional(z.array(z.object({ message: shortText, index: z.int(), actual: z.optional(z.json()) }))),
      problems: z.array(sandboxProblem).check(z.maxLength(200)),
    }),
  ),
});

export function testInSandbox(
  playerOrigin: string,
  message: Extract<ToPlayer, { type: 'test' }>,
  signal = new AbortController().signal,
): Promise<TestReport> {
  const { port, close } = openHiddenFrame('Replay test', `${playerOrigin}/play.html`, { type: 'connect' });
  const report = new Promise<TestReport>((resolve, reject) => {
    signal.throwIfAborted();
    const seconds = timeLimitOf(message.replay);
    AbortSignal.any([signal, AbortSignal.timeout(seconds * 1000)]).onabort = (): void =>
      reject(new Error(`The run passed its limit of ${seconds} s. Look for an endless loop.`));
    port.onmessage = ({ data }): void => {
      const answer = tested.safeParse(data).data;
      if (answer?.report) resolve(answer.report);
      else if (answer) reject(new Error(answer.error));
    };
    port.postMessage(message);
  });
  return report.finally(close);
}

export interface TestSetting {
  index: ProjectIndex;
  assets: AssetSource;
  session: { playerOrigin: string };
}

export interface ReplayTestsState {
  /** By path. */
  results: ReadonlyMap<string, TestResult>;
  /** The paths whose last run began after the project's last edit. */
  current: ReadonlySet<string>;
  /** The first is being played. */
  queue: readonly string[];
}

/** Runs replay files as tests, one at a time, and keeps their last results. */
export class ReplayTests {
  readonly store = createStore<ReplayTestsState>(() => ({ results: new Map(), current: new Set(), queue: [] }));
  private running = new AbortController();
  private stopWatching: Unsubscribe | undefined;

  /** Stops any run in progress first. */
  async run({ index, assets, session }: TestSetting, paths: readonly string[]): Promise<void> {
    this.stop();
    this.running = new AbortController();
    const { signal } = this.running;
    this.store.setState(({ results }) => ({
      queue: paths,
      results: new Map([...results].filter(([path]) => !paths.includes(path))),
    }));
    this.stopWatching ??= index.changes.subscribe(
      () => this.store.getState().current.size > 0 && this.store.setState({ current: new Set() }),
    );
    for (const path of paths) {
      this.store.setState(({ current }) => ({ current: new Set(current).add(path) }));
      const result = await testReplayFile(index, path, {
        readAsset: assets.readAsset,
        describeAssets: assets.describeAssets,
        play: (bundle, replay) =>
          testInSandbox(
            session.playerOrigin,
            { type: 'test', update: updateBetween(undefined, bundle), replay },
            signal,
          ),
      });
      if (signal.aborted) return;
      this.store.setState(({ results, queue }) => ({
        results: new Map(results).set(path, result),
        queue: queue.slice(1),
      }));
    }
  }

  stop(): void {
    this.running.abort();
    this.store.setState({ queue: [] });
  }
}
