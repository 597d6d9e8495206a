export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isJsonArray(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

/** Reads a key that a user chose, which may well be `constructor` or `__proto__`. */
export function own<T>(record: { readonly [key: string]: T } | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function jsonEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isJsonArray(a)) return isJsonArray(b) && a.length === b.length && a.every((item, i) => jsonEqual(item, b[i]));
  if (!isJsonObject(a) || !isJsonObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => jsonEqual(a[key], own(b, key)));
}

/** A copy with one key set, or removed when `value` is undefined. A new key takes its place in `order`. */
export function withKey(record: JsonObject, key: string, value: Json | undefined, order: string[] = []): JsonObject {
  if (value !== undefined && Object.hasOwn(record, key)) return { ...record, [key]: value };
  const entries = Object.entries(record);
  const at = entries.findIndex(([name]) => name === key);
  if (value === undefined) return Object.fromEntries(entries.filter((_, i) => i !== at));
  const later = order.includes(key) ? order.slice(order.indexOf(key) + 1) : [];
  const before = entries.findIndex(([name]) => later.includes(name));
  entries.splice(before < 0 ? entries.length : before, 0, [key, value]);
  return Object.fromEntries(entries);
}

/** The editor's file style: one property a line, with lists of numbers kept on one. */
export function formatJson(value: Json, indent = ''): string {
  const inner = `${indent}  `;
  if (isJsonArray(value)) {
    if (value.every((item) => typeof item === 'number')) return `[${value.map((n) => JSON.stringify(n)).join(', ')}]`;
    return `[\n${value.map((item) => inner + formatJson(item, inner)).join(',\n')}\n${indent}]`;
  }
  if (!isJsonObject(value)) return JSON.stringify(value);
  const lines: string[] = [];
  for (const [key, item] of Object.entries(value)) {
    if (item !== undefined) lines.push(`${inner}${JSON.stringify(key)}: ${formatJson(item, inner)}`);
  }
  return lines.length === 0 ? '{}' : `{\n${lines.join(',\n')}\n${indent}}`;
}
