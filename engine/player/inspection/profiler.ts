import type { Game } from '../../world/game';
import type { Profile } from './protocol';

/** Times each system from the first request on, so a game that nobody profiles pays nothing. */
export class Profiler {
  private readonly game: Game;
  private readonly totals = new Map<string, number>();
  private sinceFrame: number;
  private last: Profile['systems'] = [];

  constructor(game: Game) {
    this.game = game;
    this.sinceFrame = game.state.frame;
    game.measure = (name, work): void => {
      const start = performance.now();
      work();
      this.totals.set(name, (this.totals.get(name) ?? 0) + performance.now() - start);
    };
  }

  /** A paused game keeps its last figures. */
  take(): Pick<Profile, 'systems' | 'counts'> {
    const { game } = this;
    const steps = game.state.frame - this.sinceFrame;
    if (steps > 0) this.last = Array.from(this.totals, ([name, total]) => ({ name, milliseconds: total / steps }));
    this.sinceFrame = game.state.frame;
    this.totals.clear();
    const counts = new Map<string, number>();
    for (const { state } of game.worlds) {
      for (const [name, { count }] of [['objects', state.objects] as const, ...state.lists])
        counts.set(name, (counts.get(name) ?? 0) + count);
    }
    return { systems: this.last, counts: Array.from(counts, ([name, count]) => ({ name, count })) };
  }
}
