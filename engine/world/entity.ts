/**
 * An object of a running world: its index in the low 20 bits, and above them a count of that index's earlier users,
 * so that the entity of a deleted object never comes to mean another.
 */
export type Entity = number;

export const NO_ENTITY = -1;
export const ENTITY_INDEXES = 0x100000;

/** Changes are found, and snapshots shared, by pages of this many indexes. */
export const PAGE_SHIFT = 4;
export const PAGE_SLOTS = 1 << PAGE_SHIFT;

export const indexOf = (entity: Entity): number => entity & (ENTITY_INDEXES - 1);

/** A longer copy of a column, with the new part filled. */
export function grown<T extends Float32Array | Float64Array | Int32Array | Uint32Array | Uint8Array>(
  column: T,
  length: number,
  fill = 0,
): T {
  const next = new (column.constructor as new (length: number) => T)(length);
  next.set(column);
  next.fill(fill, column.length);
  return next;
}
