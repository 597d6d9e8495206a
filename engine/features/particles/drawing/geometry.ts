import type { Attribute, Geometry } from '../../../render/drawing';
import { type Births, RECORD_LENGTH } from '../births';
import type { Schedule } from '../schedule';

interface Entry {
  geometry: Geometry;
  births: Births | undefined;
  /** The newest birth, and the first unrecorded one, when the attributes were last filled. */
  filledAt: [number, number];
}

const entriesByEffect = new WeakMap<object, Entry[]>();

function createEntry(slots: number, births: Births | undefined): Entry {
  const attribute = (): Attribute => ({ values: new Float32Array(slots * 16), size: 4, version: 0 });
  const attributes: Geometry['attributes'] = births ? { birthOrigin: attribute(), birthAxes: attribute() } : {};
  return { geometry: { attributes, indices: slots }, births, filledAt: [-1, -1] };
}

/** Gives each vertex its particle's record, with the oldest particle first. */
function fill(
  { birthOrigin, birthAxes }: Geometry['attributes'],
  { records }: Births,
  { slots, newest }: Schedule,
): void {
  for (let quad = 0; quad < slots; quad++) {
    const from = ((newest + 1 + quad) % slots) * RECORD_LENGTH;
    for (let i = 0; i < 16; i++) {
      birthOrigin.values[quad * 16 + i] = records[from + (i & 3)];
      birthAxes.values[quad * 16 + i] = records[from + 4 + (i & 3)];
    }
  }
  birthOrigin.version++;
  birthAxes.version++;
}

/** The quads of one emitter. Without `births` they have no attributes, so nothing is ever uploaded again. */
export function geometryOf(effect: object, emitter: number, schedule: Schedule, births: Births | undefined): Geometry {
  const entries = entriesByEffect.get(effect) ?? [];
  entriesByEffect.set(effect, entries);
  if (entries[emitter]?.geometry.indices !== schedule.slots || entries[emitter].births !== births)
    entries[emitter] = createEntry(schedule.slots, births);
  const entry = entries[emitter];
  if (births && (entry.filledAt[0] !== schedule.newest || entry.filledAt[1] !== births.next)) {
    fill(entry.geometry.attributes, births, schedule);
    entry.filledAt = [schedule.newest, births.next];
  }
  return entry.geometry;
}
