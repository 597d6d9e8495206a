/** In bytes: about what a JavaScript engine spends on an object, on a typed array beyond its numbers, and on a member. */
const [OBJECT_BYTES, VIEW_BYTES, MEMBER_BYTES] = [48, 200, 8];

/**
 * About how much memory plain state takes, leaving out each part that `before` has in the same place. It visits only
 * the parts that it counts, and counts each once.
 */
export function bytesBeyond(value: unknown, before: unknown, counted = new Set<object>()): number {
  if (typeof value !== 'object' || value === null || value === before || counted.has(value)) return 0;
  counted.add(value);
  if (ArrayBuffer.isView(value)) return VIEW_BYTES + value.byteLength;
  const old = (typeof before === 'object' && before !== null ? before : {}) as Record<string, unknown>;
  let bytes = OBJECT_BYTES;
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++)
      bytes += MEMBER_BYTES + (typeof value[i] === 'object' ? bytesBeyond(value[i], old[i], counted) : 0);
  } else if (value instanceof Map) {
    for (const [key, item] of value)
      bytes += 3 * MEMBER_BYTES + bytesBeyond(item, old instanceof Map ? old.get(key) : undefined, counted);
  } else {
    for (const [key, item] of Object.entries(value)) bytes += MEMBER_BYTES + bytesBeyond(item, old[key], counted);
  }
  return bytes;
}
