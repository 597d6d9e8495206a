import { mix32 } from '../base/math/random';
import type { Game } from './game';
import type { Memory } from './systems';

/** Two 32-bit lanes over the exact bits of a value. It detects divergence; it is no defence against forgery. */
class Hasher {
  private low = 0x811c9dc5;
  private high = 0x9e3779b9;
  private readonly float = new Float64Array(1);
  private readonly words = new Uint32Array(this.float.buffer);
  /** The objects being hashed right now, so that a cycle ends. */
  private readonly open = new Set<object>();

  add(value: unknown): void {
    if (typeof value === 'number') this.addNumber(value);
    else if (typeof value === 'object' && value !== null) this.addObject(value);
    else this.addText(typeof value === 'function' ? 'function' : String(value));
  }

  digest(): string {
    const lanes = [mix32(this.high ^ mix32(this.low)), mix32(this.low + this.high)];
    return lanes.map((lane) => lane.toString(16).padStart(8, '0')).join('');
  }

  private addWord(word: number): void {
    this.low = Math.imul(this.low ^ word, 0x01000193) ^ (this.low >>> 15);
    this.high = Math.imul(((this.high << 13) | (this.high >>> 19)) + word, 0x85ebca6b);
  }

  private addNumber(value: number): void {
    // The bits of a NaN depend on the processor that made it.
    this.float[0] = Number.isNaN(value) ? Number.MAX_VALUE : value;
    this.addWord(this.words[0]);
    this.addWord(this.words[1]);
  }

  private addText(text: string): void {
    this.addWord(text.length);
    for (let i = 0; i < text.length; i++) this.addWord(text.charCodeAt(i));
  }

  private addObject(value: object): void {
    if (this.open.has(value)) return;
    this.open.add(value);
    if (value instanceof Uint8Array) for (const byte of value) this.addWord(byte);
    else
      for (const item of Symbol.iterator in value ? (value as Iterable<unknown>) : Object.entries(value).flat())
        this.add(item);
    this.addWord(0xffffffff);
    this.open.delete(value);
  }
}

const digests = (memories: Map<string, Memory>): unknown[] =>
  Array.from(memories.values(), (memory) => (memory.digest ? memory.digest() : memory.save()));

/** By name, since the order in which resources were first used means nothing. */
function sorted(resources: Map<string, object>): unknown[] {
  return [...resources].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Sixteen hex digits that stand for the whole state of the simulation. */
export function hashGame(game: Game): string {
  const hasher = new Hasher();
  hasher.add([{ ...game.state, resources: sorted(game.state.resources) }, digests(game.memories)]);
  for (const world of game.worlds) {
    const { objects, lists: _lists, resources, ...rest } = world.state;
    hasher.add([world.id, rest, sorted(resources), digests(world.memories), objects.count]);
    const { transforms } = world;
    for (const entity of world.descendantsOf()) {
      hasher.add([entity, world.idOf(entity), world.parentOf(entity), world.components.of(entity)]);
      hasher.add([transforms.position(entity), transforms.rotation(entity), transforms.scale(entity)]);
      for (const column of objects.columnValues(entity)) hasher.add(column);
    }
  }
  return hasher.digest();
}
