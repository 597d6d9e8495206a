import type { Json } from '@diorama/engine/base/json';
import * as z from 'zod/mini';
import { call } from '../host/server';

const SETTLE_MILLISECONDS = 400;

const viewpoint = z.object({ x: z.number(), y: z.number(), zoom: z.number().check(z.positive()) });
const stored = z.catch(
  z.object({
    layout: z.optional(z.unknown()),
    debugging: z.optional(z.unknown()),
    viewpoints: z.record(z.string(), viewpoint),
  }),
  {
    viewpoints: {},
  },
);

/** Released versions stored it under this key. */
const keyOf = (projectDir: string): string => `desk ${projectDir}`;

/** How the user left a project's window: its panels, its tabs, and where each viewport looked. */
export class SavedLayout {
  /** In the dock's own form, and unchecked. */
  layout: unknown;
  /** Breakpoints and watches, likewise in their owner's form. */
  debugging: unknown;
  readonly viewpoints: Map<string, z.infer<typeof viewpoint>>;
  private key: string;
  private timer: ReturnType<typeof setTimeout> | undefined;

  private constructor(key: string, { layout, debugging, viewpoints }: z.infer<typeof stored>) {
    this.key = key;
    this.layout = layout;
    this.debugging = debugging;
    this.viewpoints = new Map(Object.entries(viewpoints));
  }

  static async load(projectDir: string): Promise<SavedLayout> {
    const key = keyOf(projectDir);
    return new SavedLayout(key, stored.parse((await call('GET /api/preferences'))[key]));
  }

  /** Follows the project's folder to a new place. */
  moveTo(projectDir: string): void {
    this.key = keyOf(projectDir);
    this.keep();
  }

  /** Stores it shortly. */
  keep(layout = this.layout): void {
    this.layout = layout;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), SETTLE_MILLISECONDS);
  }

  /** Losing a layout is not worth an interruption, so a failure is silent. */
  async flush(): Promise<void> {
    clearTimeout(this.timer);
    const value = {
      layout: this.layout as Json,
      debugging: this.debugging as Json,
      viewpoints: Object.fromEntries(this.viewpoints),
    };
    await call('POST /api/preferences', { [this.key]: value }).catch(() => undefined);
  }
}
