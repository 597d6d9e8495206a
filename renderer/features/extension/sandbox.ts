import type { PreviewReply, PreviewRequest } from '@diorama/engine/features/extension/drawing/protocol';
import * as z from 'zod/mini';
import { sandboxProblem } from '../../game/play-controller';
import { openHiddenFrame, type SandboxFrame } from '../../host/sandbox-frame';

/** Longer than a runtime takes to load on a slow machine, and than a loop guard takes to trip. */
const PATIENCE_SECONDS = 30;
const MAX_NUMBERS = 3_000_000;

const isSmall = z.refine<{ length: number }>(({ length }) => length <= MAX_NUMBERS);
const floats = z.instanceof(Float32Array).check(isSmall);
const shortText = z.string().check(z.maxLength(1000));

const shape = z.object({
  positions: floats,
  uvs: floats,
  indices: z.instanceof(Uint32Array).check(isSmall),
  color: z.tuple([z.number(), z.number(), z.number(), z.number()]),
  image: z.union([shortText, z.custom<ImageBitmap>((value) => value instanceof ImageBitmap)]),
  blend: z.enum(['alpha', 'add', 'multiply', 'screen']),
  isPremultiplied: z.boolean(),
});

const reply = z.object({
  previews: z.array(
    z.object({
      shapes: z.optional(z.array(shape)),
      isPlaying: z.boolean(),
      names: z.optional(z.record(z.string(), z.array(shortText))),
    }),
  ),
  problems: z.array(sandboxProblem).check(z.maxLength(200)),
});

/** A hidden frame on the player's site, where extensions run with none of the editor's rights. Only data comes back. */
export class Sandbox {
  private readonly frame: SandboxFrame;
  private timer = 0;

  constructor(playerOrigin: string) {
    this.frame = openHiddenFrame('Extension preview', `${playerOrigin}/extensions.html`, { type: 'extensions' });
  }

  /** One at a time. It rejects when no sound answer comes. */
  ask(request: PreviewRequest): Promise<PreviewReply> {
    return new Promise((resolve, reject) => {
      this.timer = window.setTimeout(
        () => reject(new Error(`It gave no answer in ${PATIENCE_SECONDS} seconds.`)),
        PATIENCE_SECONDS * 1000,
      );
      this.frame.port.onmessage = ({ data }): void => {
        clearTimeout(this.timer);
        const parsed = reply.safeParse(data);
        if (parsed.success) resolve(parsed.data);
        else reject(new Error('What it drew, or the names that it offered, do not have the right form.'));
      };
      this.frame.port.postMessage(request);
    });
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.frame.close();
  }
}
