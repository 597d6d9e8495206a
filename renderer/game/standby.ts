import type { Unsubscribe } from '@diorama/engine/base/emitter';
import type { FromPlayer, ToPlayer } from '@diorama/engine/player/protocol';
import { buildTracked } from '../core/build-game';
import type { Editor } from '../core/editor';
import { countSandboxFrames, createSandboxFrame, type SandboxFrame, sandboxFrameChanges } from '../host/sandbox-frame';

/** How long the user must have left the editor alone. */
const IDLE_MILLISECONDS = 1500;
/** A frame that has not answered by then is in the process of a game that is stuck, and would keep that alive. */
const ANSWER_MILLISECONDS = 10_000;

function createGameFrame({ session }: Editor): SandboxFrame {
  const frame = createSandboxFrame('Game', `${session.playerOrigin}/play.html`, { type: 'connect' });
  frame.element.allow = 'autoplay; gamepad';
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
  private spare: { frame: SandboxFrame; hasAnswered: boolean } | undefined;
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

  /** The waiting frame, which the caller now owns, or else a new one. */
  take(): SandboxFrame {
    if (!this.spare?.hasAnswered) this.discard();
    const frame = this.spare?.frame ?? createGameFrame(this.editor);
    this.spare = undefined;
    return frame;
  }

  private discard(): void {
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
    // Without `moveBefore`, a frame loads again when it is moved into its panel.
    if (!bundle || signal.aborted || !('moveBefore' in document)) return;
    const spare = { frame: createGameFrame(this.editor), hasAnswered: false };
    this.spare = spare;
    const { element, port } = spare.frame;
    port.onmessage = ({ data }: MessageEvent<FromPlayer>): void => {
      spare.hasAnswered ||= data.type === 'standingBy';
    };
    port.postMessage({ type: 'standBy', features: bundle.features, settings: bundle.settings } satisfies ToPlayer);
    this.hideout.append(element);
    setTimeout(() => this.spare === spare && !spare.hasAnswered && this.discard(), ANSWER_MILLISECONDS);
  }
}
