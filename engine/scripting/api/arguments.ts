import { snakeCase } from '../../base/letter-case';
import { followsDefold } from '../../compat/defold/rules';
import type { Arguments, BaseType, CallContext, Parameters, TypeName } from './api';
import { scriptsOf } from './service';
import { requireComponent, requireObject, toUrl } from './urls';
import { hasTag, isTagged, kindOf, numbersOf, quat, rounded, textOf, vector3, vector4 } from './values';

export const isOptional = (type: TypeName): boolean => type.endsWith('?');
export const baseTypeOf = (type: TypeName): BaseType => (isOptional(type) ? type.slice(0, -1) : type) as BaseType;

function finiteParts(value: unknown, ...lengths: number[]): number[] | undefined {
  const parts = numbersOf(value);
  return parts && lengths.includes(parts.length) && parts.every(Number.isFinite) ? parts : undefined;
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null && !isTagged(value);

const NUMERAL = /^\s*(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|0x[\da-f]+)\s*$/i;
const numeralValue = (text: string): number | undefined => (Number.isFinite(Number(text)) ? Number(text) : undefined);
const isCoercing = ({ game }: CallContext): boolean => followsDefold(game, 'argumentsAreCoerced');

/** Undefined when the value does not fit. Vectors may also come as lists or as tables with `x` and `y`. */
function convert(context: CallContext, type: BaseType, value: unknown): unknown {
  switch (type) {
    case 'any':
      return value;
    case 'number':
      if (typeof value === 'string' && isCoercing(context) && NUMERAL.test(value)) return numeralValue(value);
      return Number.isFinite(value) ? value : undefined;
    case 'boolean':
      return typeof value === 'boolean' ? value : isCoercing(context) || undefined;
    case 'string':
      return typeof value === 'number' ? String(Number(value.toPrecision(14))) : textOf(value);
    case 'hash':
      return textOf(value);
    case 'url':
      return toUrl(context, value);
    case 'object':
      return requireObject(context, toUrl(context, value));
    case 'vector3': {
      const parts = finiteParts(value, 2, 3);
      return parts && vector3(parts);
    }
    case 'vector4':
    case 'quat': {
      const parts = finiteParts(value, 4);
      return parts && (type === 'quat' ? quat(parts) : vector4(parts));
    }
    case 'matrix4':
    case 'callback':
      return hasTag(value, type) ? value : undefined;
    // An empty Lua table is both.
    case 'table':
      if (Array.isArray(value)) return value.length === 0 ? {} : undefined;
      return isObject(value) ? value : undefined;
    case 'list':
      if (Array.isArray(value)) return value;
      return isObject(value) && Object.keys(value).length === 0 ? [] : undefined;
    default:
      return requireComponent(context, toUrl(context, value), type.slice('component:'.length));
  }
}

const WANTED: Partial<Record<BaseType, string>> = {
  number: 'a finite number',
  hash: 'a hash or a string',
  callback: 'a function',
  table: 'a table with named keys',
};

/** Checks one value against its declared type, and gives what an implementation receives. */
export function readArgument(context: CallContext, name: string, type: TypeName, value: unknown): unknown {
  const base = baseTypeOf(type);
  if (value === undefined || value === null) {
    if (base === 'any' || (isOptional(type) && base !== 'object')) return undefined;
    if (base === 'boolean' && isCoercing(context)) return false;
    if (!isOptional(type)) throw new Error(`${name} is missing.`);
  }
  const received = convert(context, base, base === 'any' ? value : rounded(value));
  if (received !== undefined) return received;
  const isNotFinite = (numbersOf(value) ?? [value]).some((part) => typeof part === 'number' && !Number.isFinite(part));
  const given = isNotFinite ? 'NaN or infinity' : kindOf(value);
  throw new Error(`${name} must be ${WANTED[base] ?? `a ${base}`}, not ${given}.`);
}

/** `values` are by position, or by name as in a message or a table of options. */
export function readArguments(context: CallContext, parameters: Parameters, values: object): Record<string, unknown> {
  const received: Record<string, unknown> = {};
  let position = 0;
  for (const name in parameters) {
    const value = Array.isArray(values) ? values[position++] : Reflect.get(values, name);
    received[name] = readArgument(context, name, parameters[name], value);
  }
  return received;
}

/** A table of options, whose names may be in snake_case or camelCase. It throws for one that is not `known`. */
export function readOptions<P extends Parameters>(context: CallContext, known: P, options: object): Arguments<P> {
  const given = Object.fromEntries(Object.entries(options).map(([name, value]) => [snakeCase(name), value]));
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(known, name));
  if (unknown) {
    const message = `There is no option "${unknown}". Choose from ${Object.keys(known).join(', ')}.`;
    if (!followsDefold(context.game, 'loggedFaultsWarn')) throw new Error(message);
    scriptsOf(context)?.warn(context, message);
  }
  return readArguments(context, known, given) as Arguments<P>;
}
