import type { Problem } from '../../../base/problem';
import type { Bundle } from '../../../world/bundle';
import type { Shape } from '../shapes';

/** Asks the sandbox for one picture of each component. */
export interface PreviewRequest {
  /** Starts afresh. Its scene has an object for each component, and nothing else. */
  bundle?: Bundle;
  /** Seconds since the last request. */
  dt: number;
  /** For each component, in the order of the scene. */
  resolutions: number[];
}

export interface Preview {
  /** Absent when they have not changed. */
  shapes?: Shape[];
  isPlaying: boolean;
  /** By field. Present in the answer to a new bundle. */
  names?: Record<string, string[]>;
}

/** A project's code can forge this, so the editor validates it and only ever displays it. */
export interface PreviewReply {
  previews: Preview[];
  /** All since the last bundle. */
  problems: Problem[];
}
