import type { Json } from '@diorama/engine/base/json';
import { type Change, readdress } from '@diorama/engine/document/model/patch';
import * as z from 'zod/mini';
import { type CallOptions, call } from '../host/server';

const SETTLE_MILLISECONDS = 400;

const viewpoint = z.object({ x: z.number(), y: z.number(), zoom: z.number().check(z.positive()) });
/** A vertical line at an x, with `axis` 0, or a horizontal one at a y. */
const guide = z.object({ axis: z.literal([0, 1]), at: z.number() });
export type Guide = z.infer<typeof guide>;

const stored = z.catch(
  z.object({
    layout: z.optional(z.unknown()),
    debugging: z.optional(z.unknown()),
    viewpoints: z.record(z.string(), viewpoint),
    guides: z.optional(z.record(z.string(), z.array(guide))),
    players: z.optional(z.record(z.string(), z.string())),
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
  /** By scene path. */
  readonly guides: Map<string, readonly Guide[]>;
  /** By scene path, the address of the object that Play from the Pointer places. */
  readonly players: Map<string, string>;
  private key: string;
  private timer: ReturnType<typeof setTimeout> | undefined;

  private constructor(
    key: string,
    { layout, debugging, viewpoints, guides = {}, players = {} }: z.infer<typeof stored>,
  ) {
    this.key = key;
    this.layout = layout;
    this.debugging = debugging;
    this.viewpoints = new Map(Object.entries(viewpoints));
    this.guides = new Map(Object.entries(guides));
    this.players = new Map(Object.entries(players));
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

  /** Follows scenes that have been moved, and a player that has got another address. */
  follow({ moves, readdressed }: Change): void {
    const byScene: Map<string, unknown>[] = [this.viewpoints, this.guides, this.players];
    for (const map of moves.size > 0 ? byScene : [])
      for (const [from, value] of [...map]) map.set(moves.get(from) ?? from, value);
    for (const { path, before, after } of readdressed) {
      const player = this.players.get(path);
      if (player !== undefined) this.players.set(path, readdress(player, before, after));
    }
    if (moves.size + readdressed.length > 0) this.keep();
  }

  /** Stores it shortly. */
  keep(layout = this.layout): void {
    this.layout = layout;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), SETTLE_MILLISECONDS);
  }

  /** Stores what is still waiting, as the page closes or reloads. */
  flushBeforeUnload(): void {
    if (this.timer !== undefined) void this.flush({ keepalive: true });
  }

  /** Losing a layout is not worth an interruption, so a failure is silent. */
  async flush(options?: CallOptions): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const value = {
      layout: this.layout as Json,
      debugging: this.debugging as Json,
      viewpoints: Object.fromEntries(this.viewpoints),
      guides: Object.fromEntries(this.guides),
      players: Object.fromEntries(this.players),
    };
    await call('POST /api/preferences', { [this.key]: value }, options).catch(() => undefined);
  }
}
