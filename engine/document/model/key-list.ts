/** A list is indexed anew once its searches have gone through it this many times. */
const SCANS_FOR_AN_INDEX = 4;

/** Keys in order, such as an object's children. Finding many of them costs little for each, while the list changes too. */
export class KeyList {
  readonly keys: string[] = [];
  /** Where each key was when the list was last indexed. It is only where a search starts, so no edit can make it wrong. */
  private guesses: Map<string, number> | undefined;
  /** How far off the last guess was. Edits that go through the list in order shift each key much as the one before. */
  private shift = 0;
  private lastFound = 0;
  private steps = 0;

  indexOf(key: string): number {
    const { keys } = this;
    if (this.steps > SCANS_FOR_AN_INDEX * keys.length + 1000) {
      this.guesses = new Map();
      for (let i = 0; i < keys.length; i++) this.guesses.set(keys[i], i);
      this.steps = this.shift = 0;
    }
    const guess = this.guesses?.get(key);
    const start = Math.max(0, Math.min(guess === undefined ? this.lastFound : guess + this.shift, keys.length - 1));
    for (let gap = 0; start + gap < keys.length || gap <= start; gap++) {
      const isAfter = start + gap < keys.length && keys[start + gap] === key;
      if (!isAfter && (gap > start || keys[start - gap] !== key)) continue;
      this.lastFound = isAfter ? start + gap : start - gap;
      // A step costs a small part of what indexing a key does.
      this.steps += gap >> 2;
      if (guess !== undefined) this.shift = this.lastFound - guess;
      return this.lastFound;
    }
    return -1;
  }

  insert(index: number, key: string): void {
    if (index >= this.keys.length) this.keys.push(key);
    else this.keys.splice(index, 0, key);
  }

  removeAt(index: number): void {
    if (index === this.keys.length - 1) this.keys.pop();
    else this.keys.splice(index, 1);
  }
}
