import type { ResourceType } from '../../world/systems';

/** Beyond this, a step is so long that nothing in it can be trusted. */
export const MAX_TIME_SCALE = 16;

/** What scripts have asked for. */
export interface TimeState {
  scale: number;
  /** A hit-stop: its scale, and the real seconds that are left of it. */
  stop?: { scale: number; remaining: number };
  /** The world that was being played when `scale` was set. */
  levelId?: number;
}

export const TIME: ResourceType<TimeState> = { name: 'timeScale', create: () => ({ scale: 1 }) };
