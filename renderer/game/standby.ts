import type { Unsubscribe } from '@diorama/engine/base/emitter';
import type { FromPlayer, ToPlayer } from '@diorama/engine/player/protocol';
import { buildTracked } from '../core/build-game';
import type { Editor } from '../core/editor';
import { countSandboxFrames, createSandboxFrame, type SandboxFrame, sandboxFrameChanges } from '../host/sandbox-frame';

/** How long the user must have left the editor alone. */
const IDLE_MILLISECONDS = 1500;
/** A frame that has not answered by then is in the process of a game that is stuck, and would keep that alive. */
const ANSWER_MILLISECONDS = 10_000;

interface Spare {
  frame: SandboxFrame;
  /** A spare that was made in idle time is used only once it has answered. */
  isUsable: boolean;
}

function createGameFrame({ session }: Editor): SandboxFrame {
  const frame = createSandboxFrame('Game', `${session.playerOrigin}/play.html`, { type: 'connect' });
  frame.element.allow = 'autoplay; gamepad; fullscreen';
  return frame;
}

/**
 * Does in idle time what Play would begin with: it builds the game, which fills the build's caches, and has a frame
 * load the engine. None of the project's code runs. Frames of the player's site may share a process, and stuck code
 * ends only with the last of them, so this one exists only while there is no other.
 */
export class Standby {
  private readonly editor: Editor;
  /** Out of reach of the focus, of screen readers and of the page's own queries. */
  private readonly hideout = Object.assign(document.createElement('div'), { hidden: true }).attachShadow({
    mode: 'closed',
  });
  private spare: Spare | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private preparing: AbortController | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
  }

  follow(): Unsubscribe {
    const listening = new AbortController();
    for (const name of ['keydown', 'pointerdown', 'wheel', 'pointermove'])
      addEventListener(
        name,
        (event) => (name !== 'pointermove' || (event as PointerEvent).buttons > 0) && this.postpone(),
        {
          signal: listening.signal,
          capture: true,
          passive: true,
        },
      );
    const unsubscribe = sandboxFrameChanges.subscribe(() => {
      if (countSandboxFrames() > 1) this.discard();
      this.postpone();
    });
    document.body.append(this.hideout.host);
    this.postpone();
    return () => {
      listening.abort();
      unsubscribe();
      this.discard();
      this.preparing?.abort();
      clearTimeout(this.timer);
      this.hideout.host.remove();
    };
  }

  /** Has a frame load the player while a game is built for it. Call `take` or `discard` once that is over. */
  hurry(): void {
    if (countSandboxFrames() === 0) this.open(true);
  }

  /** The waiting frame, which the caller now owns, or else a new one. */
  take(): SandboxFrame {
    if (!this.spare?.isUsable) this.discard();
    const frame = this.spare?.frame ?? createGameFrame(this.editor);
    this.spare = undefined;
    return frame;
  }

  discard(): void {
    const { spare } = this;
    this.spare = undefined;
    spare?.frame.close();
  }

  private postpone(): void {
    this.preparing?.abort();
    clearTimeout(this.timer);
    if (countSandboxFrames() === 0) this.timer = setTimeout(() => void this.prepare(), IDLE_MILLISECONDS);
  }

  private async prepare(): Promise<void> {
    this.preparing = new AbortController();
    const { signal } = this.preparing;
    // Whatever is wrong, Play will say so.
    const { bundle } = await buildTracked(this.editor, '', { signal, isHidden: true });
    const spare = bundle && !signal.aborted && this.open(false);
    if (!spare) return;
    const { port } = spare.frame;
    port.onmessage = ({ data }: MessageEvent<FromPlayer>): void => {
      spare.isUsable ||= data.type === 'standingBy';
    };
    port.postMessage({ type: 'standBy', features: bundle.features, settings: bundle.settings } satisfies ToPlayer);
    setTimeout(() => this.spare === spare && !spare.isUsable && this.discard(), ANSWER_MILLISECONDS);
  }

  private open(isUsable: boolean): Spare | undefined {
    // Without `moveBefore`, a frame loads again when it is moved into its panel.
    if (!('moveBefore' in document)) return undefined;
    const spare = { frame: createGameFrame(this.editor), isUsable };
    this.spare = spare;
    this.hideout.append(spare.frame.element);
    return spare;
  }
}
