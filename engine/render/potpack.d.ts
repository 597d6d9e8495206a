declare module 'three/examples/jsm/libs/potpack.module.js' {
  /** Sorts the boxes, sets each one's `x` and `y`, and returns the size of what holds them. */
  export function potpack(boxes: { w: number; h: number }[]): { w: number; h: number };
}
