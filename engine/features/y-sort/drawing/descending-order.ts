const DIGIT_BITS = 8;
const DIGITS = 1 << DIGIT_BITS;

/** A radix sort, whose cost does not depend on how much has moved. It keeps its buffers from frame to frame. */
export class DescendingOrder {
  /** Fill the first `count` before each `sort`. */
  keys = new Float32Array(0);
  private order = new Uint32Array(0);
  private spare = new Uint32Array(0);
  private readonly starts = new Uint32Array(DIGITS);

  reserve(count: number): void {
    if (count <= this.keys.length) return;
    this.keys = new Float32Array(count * 2);
    this.order = new Uint32Array(count * 2);
    this.spare = new Uint32Array(count * 2);
  }

  /** The places of the keys from the greatest to the least. Equal ones keep their order. It spoils the keys. */
  sort(count: number): Uint32Array {
    const { starts } = this;
    const bits = new Int32Array(this.keys.buffer);
    let { order, spare } = this;
    for (let i = 0; i < count; i++) {
      // As unsigned numbers, these rise as the floats fall. The two zeros become one.
      bits[i] = bits[i] === -0x80000000 ? 0x7fffffff : bits[i] < 0 ? bits[i] : bits[i] ^ 0x7fffffff;
      order[i] = i;
    }
    for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
      starts.fill(0);
      for (let i = 0; i < count; i++) starts[(bits[i] >>> shift) & (DIGITS - 1)]++;
      for (let digit = 0, sum = 0; digit < DIGITS; digit++) {
        sum += starts[digit];
        starts[digit] = sum - starts[digit];
      }
      for (let i = 0; i < count; i++) spare[starts[(bits[order[i]] >>> shift) & (DIGITS - 1)]++] = order[i];
      [order, spare] = [spare, order];
    }
    return order.subarray(0, count);
  }
}
