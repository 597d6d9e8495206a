import type { Vec2 } from '../math/quaternion';

/** Something that came from outside the simulation. A replay is these, each with the step that it came before. */
export interface InputEvent {
  /** A `KeyboardEvent.code`, or `MouseLeft`, `MouseMiddle` or `MouseRight`. */
  down?: string;
  up?: string;
  /** In CSS pixels from the top left of the game. */
  pointer?: Vec2;
  /** The size of the game in CSS pixels. */
  screen?: Vec2;
}

export interface InputState {
  held: Set<string>;
  /** Went down since the last step. */
  pressed: Set<string>;
  released: Set<string>;
  pointer: Vec2;
  screen: Vec2;
  /** This step's events, in order. */
  events: readonly InputEvent[];
}

export function createInput([width, height]: Vec2): InputState {
  return {
    held: new Set(),
    pressed: new Set(),
    released: new Set(),
    pointer: [0, 0],
    screen: [width, height],
    events: [],
  };
}

export function applyInput(input: InputState, events: readonly InputEvent[]): void {
  input.pressed.clear();
  input.released.clear();
  input.events = events;
  for (const { down, up, pointer, screen } of events) {
    if (down !== undefined && !input.held.has(down)) {
      input.held.add(down);
      input.pressed.add(down);
    }
    if (up !== undefined && input.held.delete(up)) input.released.add(up);
    if (pointer) input.pointer = [...pointer];
    if (screen) input.screen = [...screen];
  }
}
