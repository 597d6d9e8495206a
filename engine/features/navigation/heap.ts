/** A binary heap of the least key first. */
export class Heap<T> {
  private readonly keys: number[] = [];
  private readonly items: T[] = [];
  size = 0;

  get leastKey(): number {
    return this.keys[0];
  }

  push(item: T, key: number): void {
    const { keys, items } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; at = parent, parent = (at - 1) >> 1) {
      keys[at] = keys[parent];
      items[at] = items[parent];
    }
    keys[at] = key;
    items[at] = item;
  }

  pop(): T {
    const { keys, items } = this;
    const first = items[0];
    const size = --this.size;
    const key = keys[size];
    let at = 0;
    for (let child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      keys[at] = keys[child];
      items[at] = items[child];
    }
    keys[at] = key;
    items[at] = items[size];
    return first;
  }
}
