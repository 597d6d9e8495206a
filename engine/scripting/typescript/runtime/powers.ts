import { pow } from '../../../base/math/deterministic';

type Key = string | symbol;
type Owner = Record<Key, unknown>;

interface Place {
  read(): unknown;
  write(value: unknown): unknown;
}

const of = (base: unknown, exponent: unknown): unknown =>
  typeof base === 'bigint' ? base ** (exponent as bigint) : pow(Number(base), Number(exponent));

const readKey = (owner: Owner, key: Key): unknown => owner[key];
const writeKey = (owner: Owner, key: Key, value: unknown): unknown => {
  owner[key] = value;
  return value;
};

/** What compiled code calls for `**` and `**=`. See `analysis/powers.ts`. */
export const powers = {
  of,
  /** Each property of the result is the place of that property of `owner`. */
  places: (owner: Owner, read = readKey, write = writeKey): object =>
    new Proxy(
      {},
      { get: (_, key): Place => ({ read: () => read(owner, key), write: (value) => write(owner, key, value) }) },
    ),
  /** The base is read before the exponent is worked out. */
  raise({ read, write }: Place): (exponent: unknown) => unknown {
    const base = read();
    return (exponent) => write(of(base, exponent));
  },
};
