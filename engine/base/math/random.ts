/** A generator's whole state, as plain data so that it is snapshotted with everything else. */
export interface RandomState {
  counter: number;
}

/** Scrambles 32 bits so that neighbouring inputs give unrelated outputs. */
export function mix32(value: number): number {
  let x = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x ^ (x >>> 16)) >>> 0;
}

export function createRandom(seed: number): RandomState {
  return { counter: mix32(mix32(seed) + Math.floor(seed / 0x100000000)) };
}

export function nextUint32(state: RandomState): number {
  state.counter = (state.counter + 0x9e3779b9) >>> 0;
  return mix32(state.counter);
}

/** In [0, 1). */
export function nextFloat(state: RandomState): number {
  return nextUint32(state) / 0x100000000;
}
