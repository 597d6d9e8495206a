import { randomUUID } from 'node:crypto';
import type { Unsubscribe } from '@diorama/engine/base/emitter';
import type { AskEvent, AssistantAsk } from '@diorama/engine/host/assistant';
import { Refusal } from '../refusal';

/** The user may be in the middle of a drag, or a save may be asking them something. */
const PATIENCE_SECONDS = 60;
export const NO_WINDOW_STATUS = 404;

/** Passes an assistant's requests to the window that connected last, and its answers back. */
export class AssistantRelay {
  private readonly windows: ((event: AskEvent) => void)[] = [];
  private readonly waiting = new Map<string, { window: unknown; settle(answer: unknown, error?: string): void }>();

  addWindow(window: (event: AskEvent) => void): Unsubscribe {
    this.windows.push(window);
    return () => {
      if (this.windows.includes(window)) this.windows.splice(this.windows.indexOf(window), 1);
      for (const each of this.waiting.values())
        if (each.window === window) each.settle(undefined, "The editor's window closed before it answered.");
    };
  }

  ask(ask: AssistantAsk): Promise<unknown> {
    const [window, askId] = [this.windows.at(-1), randomUUID()];
    if (!window) throw new Refusal('No window has this project open.', NO_WINDOW_STATUS);
    return new Promise((resolve, reject) => {
      const settle = (answer: unknown, error?: string): void => {
        clearTimeout(timer);
        this.waiting.delete(askId);
        if (error === undefined) resolve(answer);
        else reject(new Refusal(error));
      };
      const late = `The editor has not answered in ${PATIENCE_SECONDS} s, and may yet do as it was asked. Look at its window.`;
      const timer = setTimeout(settle, PATIENCE_SECONDS * 1000, undefined, late);
      this.waiting.set(askId, { window, settle });
      window({ askId, ask });
    });
  }

  answer(askId: string, answer: unknown, error: string | undefined): void {
    this.waiting.get(askId)?.settle(answer, error);
  }
}
