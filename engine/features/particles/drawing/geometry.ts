import type { Attribute, Geometry, MeshDraw } from '../../../render/drawing';
import { quadIndices } from '../../../render/quad-buffer';
import { type Births, RECORD_LENGTH } from '../births';
import type { Schedule } from '../schedule';

interface Entry {
  geometry: Geometry;
  slots: number;
  births: Births | undefined;
  /** The first birth whose record the attributes lack. */
  next: number;
}

const entriesByEffect = new WeakMap<object, Entry[]>();

/** A quad for each slot, listed twice, so that one draw can start at any slot and go round. */
function createRing(slots: number): Geometry {
  const attribute = (): Attribute => ({ values: new Float32Array(slots * 16), size: 4, version: 0 });
  const indices = new Uint32Array(slots * 12);
  indices.set(quadIndices(slots));
  indices.copyWithin(slots * 6, 0, slots * 6);
  return { attributes: { birthOrigin: attribute(), birthAxes: attribute() }, indices };
}

/** Gives the four vertices of each newly born particle its record. */
function catchUp({ geometry, slots, next: known }: Entry, { records, next }: Births): void {
  const { birthOrigin, birthAxes } = geometry.attributes;
  const count = Math.min(next - known, slots);
  const first = (next - count) % slots;
  for (let birth = first; birth < first + count; birth++) {
    const slot = birth % slots;
    for (let i = 0; i < 16; i++) {
      birthOrigin.values[slot * 16 + i] = records[slot * RECORD_LENGTH + (i & 3)];
      birthAxes.values[slot * 16 + i] = records[slot * RECORD_LENGTH + 4 + (i & 3)];
    }
  }
  const beforeEnd = Math.min(count, slots - first);
  for (const attribute of [birthOrigin, birthAxes]) {
    attribute.version++;
    attribute.changed = [
      [first * 4, beforeEnd * 4],
      [0, (count - beforeEnd) * 4],
    ];
  }
}

/** The quads of one emitter, oldest first. Without `births` they have no attributes, so nothing is uploaded again. */
export function quadsOf(
  effect: object,
  emitter: number,
  { slots, newest }: Schedule,
  births: Births | undefined,
): Pick<MeshDraw, 'geometry' | 'range'> {
  const entries = entriesByEffect.get(effect) ?? [];
  entriesByEffect.set(effect, entries);
  if (entries[emitter]?.slots !== slots || entries[emitter].births !== births)
    entries[emitter] = {
      geometry: births ? createRing(slots) : { attributes: {}, indices: slots },
      slots,
      births,
      next: 0,
    };
  const entry = entries[emitter];
  if (!births) return { geometry: entry.geometry };
  if (births.next > entry.next) catchUp(entry, births);
  entry.next = births.next;
  return { geometry: entry.geometry, range: [((newest + 1) % slots) * 6, slots * 6] };
}
