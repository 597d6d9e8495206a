import { clamp } from '../base/math/scalar';

/** After a stall, such as a hidden tab, the game resumes where it was instead of racing to catch up. */
const LONGEST_FRAME_SECONDS = 0.1;

/** Turns real time into a whole number of fixed steps, so that the display's rate never reaches the simulation. */
export class FixedClock {
  private readonly dt: number;
  /** Time that has passed but not been stepped, in steps. */
  private owed = 0;

  constructor(dt: number) {
    this.dt = dt;
  }

  /** How far drawing is between the last two steps, from 0 to 1. */
  get alpha(): number {
    return Math.max(0, this.owed);
  }

  /** The number of steps to take now. */
  advance(elapsedSeconds: number): number {
    this.owed += clamp(elapsedSeconds, 0, Math.max(LONGEST_FRAME_SECONDS, this.dt)) / this.dt;
    // The allowance keeps rounding from turning a display of exactly the step rate into steps of 0 and 2.
    const steps = Math.floor(this.owed + 1e-6);
    this.owed -= steps;
    return steps;
  }
}
