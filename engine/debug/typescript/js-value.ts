import { formatUrl } from '../../scripting/api/urls';
import { hasTag } from '../../scripting/api/values';
import { DEFERRED } from '../../scripting/typescript/runtime/deferred';
import { moduleType } from '../../scripting/typescript/schema';
import type { ScriptAccess } from '../script-access';
import { numberSummary, type Summary, stringSummary, textOf, type Value } from '../values';

/** Stands for a property whose getter is not called, since it could change the game. */
const GETTER = Symbol('(getter)');

const isList = (value: object): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

/** The engine's views, such as a `Transform`, have no properties of their own, and say what they show through `toJSON`. */
function shown(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || isList(value) || Object.keys(value).length > 0) return value;
  try {
    return (value as { toJSON?(): unknown }).toJSON?.() ?? value;
  } catch {
    return '(deleted)';
  }
}

export class JsValue implements Value {
  readonly assignment = ': ';
  private readonly value: unknown;
  private readonly hiddenKey: string;

  /** `$` is the tag of a vector. */
  constructor(value: unknown, hiddenKey = '$') {
    this.value = shown(value);
    this.hiddenKey = hiddenKey;
  }

  summary(): Summary {
    const { value } = this;
    const other = (text: string): Summary => ({ kind: 'other', text, json: text });
    if (typeof value === 'number') return numberSummary(value);
    if (typeof value === 'string') return stringSummary(value);
    if (typeof value === 'boolean') return { kind: 'boolean', text: String(value), json: value };
    if (value === undefined || value === null) return { kind: 'nil', text: String(value), json: null };
    if (typeof value === 'function') return other('function');
    if (typeof value !== 'object') return other(value === GETTER ? '(getter)' : String(value));
    if (Object.hasOwn(value, DEFERRED)) return other('Promise');
    if (hasTag(value, 'url'))
      return { kind: 'other', text: `url(${JSON.stringify(formatUrl(value))})`, json: formatUrl(value) };
    if (value instanceof Error || value instanceof RegExp) return other(String(value));
    const name: unknown = Object.getPrototypeOf(value)?.constructor?.name;
    const className = typeof name === 'string' && name !== 'Object' && name !== 'Array' ? name : undefined;
    return { kind: 'table', className, firstIndex: isList(value) || value instanceof Set ? 0 : undefined };
  }

  eachChild(visit: (name: string, child: Value) => unknown): void {
    for (const [name, child] of this.entries()) if (visit(name, new JsValue(child)) === true) return;
  }

  private *entries(): Generator<[string, unknown]> {
    const { value } = this;
    if (typeof value !== 'object' || value === null) return;
    if (value instanceof Map) {
      for (const [key, item] of value) yield [typeof key === 'string' ? key : textOf(new JsValue(key)), item];
    } else if (value instanceof Set || isList(value)) {
      const items = value instanceof Set ? [...value] : value;
      for (let i = 0; i < items.length; i++) yield [String(i), items[i]];
    } else {
      for (const key of Object.keys(value)) {
        const property = Object.getOwnPropertyDescriptor(value, key);
        if (key !== this.hiddenKey) yield [key, property?.get ? GETTER : property?.value];
      }
    }
  }
}

/** A script's `self` is its component's data, in which `file` is the engine's. */
export const TYPESCRIPT_ACCESS: ScriptAccess = {
  withSelf: ({ type, data }, use) => (type === moduleType.name ? use(new JsValue(data, 'file')) : undefined),
};
