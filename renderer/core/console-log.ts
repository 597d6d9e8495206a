import { Emitter } from '@diorama/engine/base/emitter';
import type { Problem } from '@diorama/engine/base/problem';

export interface ConsoleEntry {
  id: number;
  tone: 'info' | 'warning' | 'error' | 'note';
  text: string;
  /** How many times in a row it came. */
  count: number;
  problem?: Problem;
}

/** Older lines are dropped. */
const MAX_ENTRIES = 5000;

/** What the game printed and reported in play mode. */
export class ConsoleLog {
  readonly changes = new Emitter();
  entries: ConsoleEntry[] = [];
  private lastId = 0;

  add(tone: ConsoleEntry['tone'], lines: readonly string[], problem?: Problem): void {
    for (const text of lines) {
      const last = this.entries.at(-1);
      const isSamePlace = last?.problem?.file === problem?.file && last?.problem?.line === problem?.line;
      if (last?.text === text && last.tone === tone && isSamePlace) last.count++;
      else this.entries.push({ id: ++this.lastId, tone, text, count: 1, problem });
    }
    if (this.entries.length > MAX_ENTRIES) this.entries = this.entries.slice(-MAX_ENTRIES);
    this.changes.emit();
  }

  clear(): void {
    this.entries = [];
    this.changes.emit();
  }
}
