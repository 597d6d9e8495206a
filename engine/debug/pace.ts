/** How a long job shares its thread, says how far it has come, and is called off. */
export interface Pace {
  /** The job has had the thread for long enough, or has been called off. */
  isDue(): boolean;
  /** Lets others run. `progress` is from 0 to 1. It rejects once the job has been called off. */
  rest(progress: number): Promise<void>;
}

/** For a job that nothing waits behind. */
export const UNBROKEN: Pace = { isDue: () => false, rest: () => Promise.resolve() };
