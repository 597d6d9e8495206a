import type { InputEvent } from '../world/input';

export const MARK_KINDS = ['input', 'log', 'error', 'tweak'] as const;

/** Something worth finding again on the timeline. */
export interface Mark {
  frame: number;
  kind: (typeof MARK_KINDS)[number];
  text: string;
}

/** Of each kind. */
const MAX_MARKS = 10_000;
const MAX_TEXT_LENGTH = 120;

/** What was pressed in a step. Moving the pointer or a stick, and letting go, would mark nearly every one. */
export function pressesIn(events: readonly InputEvent[]): string {
  const names = events.map(
    ({ down, wheel, gamepad }) => down ?? (wheel ? 'Wheel' : gamepad?.value === 1 ? gamepad.input : undefined),
  );
  // The function keys work the editor.
  return names.filter((name) => name !== undefined && !/^F\d+$/.test(name)).join(', ');
}

/** The first mark of each kind at each step. */
export class Marks {
  /** Append-only. When marks are removed, the array is replaced. */
  list: Mark[] = [];
  private readonly frames = new Map(MARK_KINDS.map((kind) => [kind, new Set<number>()]));

  add(frame: number, kind: Mark['kind'], text: string): void {
    const frames = this.frames.get(kind) as Set<number>;
    if (text === '' || frames.has(frame) || frames.size >= MAX_MARKS) return;
    frames.add(frame);
    this.list.push({ frame, kind, text: text.slice(0, MAX_TEXT_LENGTH) });
  }

  has(frame: number, kind: Mark['kind']): boolean {
    return this.frames.get(kind)?.has(frame) === true;
  }

  remove(isGone: (mark: Mark) => boolean): void {
    for (const { frame, kind } of this.list.filter(isGone)) this.frames.get(kind)?.delete(frame);
    this.list = this.list.filter((mark) => !isGone(mark));
  }
}
