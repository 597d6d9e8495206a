import type { Affine } from '../../base/math/affine';
import type { Schedule } from './schedule';

/** A birth record is the emitter's origin, a tag for the life index, and the emitter's flat x and y axes. */
export const RECORD_LENGTH = 8;
const TAG = 3;
/** Where each number of a record is in a matrix. */
const RECORDED_PARTS = [9, 10, 11, 0, 0, 1, 3, 4];
/** Tags wrap, so that a float holds them exactly. 0 is a slot with no record. */
export const LIFE_TAGS = 0x100000;
export const lifeTag = (life: number): number => (life % LIFE_TAGS) + 1;

/** Where the particles of one world-space emitter were born: one record a slot. */
export interface Births {
  records: Float32Array;
  /** The first birth that has no record yet. */
  next: number;
}

/** Records the births since the last call. `matrixAgo` gives the emitter's world matrix that many seconds ago. */
export function captureBirths(births: Births, schedule: Schedule, matrixAgo: (seconds: number) => Affine): void {
  const { slots, newest, newestAge, interval } = schedule;
  for (let birth = Math.max(births.next, newest - slots + 1); birth <= newest; birth++) {
    const m = matrixAgo(newestAge + (newest - birth) * interval);
    const at = (birth % slots) * RECORD_LENGTH;
    for (let i = 0; i < RECORD_LENGTH; i++) births.records[at + i] = m[RECORDED_PARTS[i]];
    births.records[at + TAG] = lifeTag(Math.floor(birth / slots));
  }
  births.next = newest + 1;
}
