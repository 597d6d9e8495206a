import { nextTask } from '@diorama/engine/base/concurrency';
import { create } from 'zustand';

/** What long work is given, to say how far it is and to let the page go on. */
export interface Progress {
  /** Cheap enough to call for every item. Until it is called, the bar only shows that something is going on. */
  report(done: number, total: number): void;
  /**
   * Await it between the items of work that runs on the page's thread. Every 50 ms it lets the page draw and take input.
   * It throws once the work is cancelled.
   */
  pause(): Promise<void>;
  /** Await it before a long step that cannot pause. It resolves once the bar is on the screen. */
  showNow(): Promise<void>;
  readonly signal: AbortSignal;
}

export interface TrackOptions {
  /** Shows a Cancel button. Only for work that leaves everything sound wherever it stops. */
  canCancel?: boolean;
  /** Cancels it from outside. */
  signal?: AbortSignal;
  /** For work that nobody has asked for: it shows no bar. */
  isHidden?: boolean;
}

export interface ShownWork {
  id: number;
  label: string;
  /** From 0 to 1. */
  fraction?: number;
  cancel?(): void;
}

/** Quicker work shows nothing, since a bar that flashes is only noise. */
const SHOWN_AFTER_MILLISECONDS = 300;
const REDRAW_MILLISECONDS = 100;
const SLICE_MILLISECONDS = 50;

export const useShownWork = create<{ shown: ShownWork[] }>(() => ({ shown: [] }));

let lastId = 0;

/**
 * Runs `work`, and shows `label` with a bar if it lasts. Work that is cancelled rejects with an error that `isCancelled`
 * recognises, at its next `pause` or wherever else it heeds `signal`.
 */
export async function track<T>(
  label: string,
  work: (progress: Progress) => Promise<T>,
  { canCancel = false, signal: outer, isHidden = false }: TrackOptions = {},
): Promise<T> {
  const [id, button] = [++lastId, new AbortController()];
  const signal = outer ? AbortSignal.any([outer, button.signal]) : button.signal;
  let fraction: number | undefined;
  let pausedAt = performance.now();
  const draw = (): void => {
    if (isHidden) return;
    const now: ShownWork = { id, label, fraction, cancel: canCancel ? () => button.abort() : undefined };
    useShownWork.setState(({ shown }) => ({
      shown: [...shown.filter((other) => other.id !== id), now].sort((a, b) => a.id - b.id),
    }));
    clearTimeout(timer);
    timer = setTimeout(draw, REDRAW_MILLISECONDS);
  };
  let timer = setTimeout(draw, SHOWN_AFTER_MILLISECONDS);
  try {
    return await work({
      signal,
      report(done, total) {
        fraction = total > 0 ? done / total : undefined;
      },
      async pause() {
        if (performance.now() - pausedAt > SLICE_MILLISECONDS) {
          await nextTask();
          pausedAt = performance.now();
        }
        signal.throwIfAborted();
      },
      async showNow() {
        draw();
        await nextTask();
        if (!document.hidden) await new Promise(requestAnimationFrame);
        await nextTask();
      },
    });
  } catch (error) {
    // An aborted request fails in words of its own, which would tell the user of a fault.
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearTimeout(timer);
    const { shown } = useShownWork.getState();
    if (shown.some((each) => each.id === id)) useShownWork.setState({ shown: shown.filter((each) => each.id !== id) });
  }
}
