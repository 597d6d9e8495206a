import { ENGINE_VERSION } from '../base/version';
import { type Launch, launchIn } from '../document/schema/launch';
import type { InputEvent, InputState } from '../world/input';
import { eventsByFrame, type Replay } from '../world/run';

/** All that came into a play from outside. With the bundle, that is enough to repeat it. Exports carry this. */
export class Recording {
  launch: Launch;
  /** By step, the events that come before it. */
  readonly events: Map<number, InputEvent[]>;
  /** In steps. */
  length: number;

  constructor(replay: Replay) {
    this.launch = launchIn(replay);
    this.events = eventsByFrame(replay);
    this.length = replay.frames ?? 0;
  }

  /** Adds a step. */
  add(events: InputEvent[]): void {
    this.length++;
    if (events.length > 0) this.events.set(this.length, events);
  }

  toReplay(): Replay {
    const events = [...this.events].flatMap(([frame, all]) => all.map((event) => ({ frame, ...event })));
    return { frames: this.length, ...launchIn(this.launch), engineVersion: ENGINE_VERSION, events };
  }
}

/** The events that let go of all that is held. */
export function releasesOf({ held, touches, gamepads, claimed }: InputState): InputEvent[] {
  return [
    ...(claimed?.values() ?? []),
    ...Array.from(held, (up) => ({ up })),
    ...Array.from(touches.keys(), (id) => ({ touch: { id } })),
    ...Array.from(gamepads.values(), (gamepad) => ({ gamepad: { ...gamepad, value: 0 } })),
  ];
}

/** Of the events that piled up while a game stood still, those that are still true: no finished press, and no typing. */
export function eventsStillInEffect(events: readonly InputEvent[]): InputEvent[] {
  const isEndedAfter = (code: string, at: number): boolean => events.some(({ up }, i) => i > at && up === code);
  return events.filter(({ down, up, text, wheel }, i) =>
    down === undefined ? up === undefined && text === undefined && wheel === undefined : !isEndedAfter(down, i),
  );
}
