// A hot reload fills a changed module's old `exports` object again, so the functions of its importers see the new code
// and their variables stay. Only what an importer took from it while loading is out of date, and this file finds that.
import type { LoadedModule } from './host';

type Exports = Record<string, unknown>;

/** What a module's top level took from one that it imports. */
export interface Dependency {
  /** The names that it read. */
  names: Set<string>;
  /** It depends on all of it: the module is a package or CommonJS, whose exports are not filled again. */
  isWhole: boolean;
}

/** Notes each export that is read until the returned function is called, which leaves them as plain as they were. */
export function watchReads(exports: Exports, names: Set<string>): () => void {
  const watched = Object.entries(Object.getOwnPropertyDescriptors(exports)).filter(([, each]) => each.configurable);
  for (const [name, original] of watched) {
    const get = (): unknown => {
      names.add(name);
      return original.get ? original.get.call(exports) : original.value;
    };
    const set = (value: unknown): void => {
      if (original.writable) original.value = value;
      else original.set?.call(exports, value);
    };
    Object.defineProperty(exports, name, { get, set });
  }
  return () => {
    for (const [name, original] of watched) Object.defineProperty(exports, name, original);
    makeFast(exports);
  };
}

/** V8 keeps an object whose properties were redefined as a hash table, until it is used as a prototype. */
function makeFast(object: object): void {
  function Heir(): void {}
  Heir.prototype = object;
  for (const _key in Reflect.construct(Heir, [])) break;
}

/** Empties an exports object. Returns a function that puts back what it had. */
export function clearExports(exports: Exports): () => void {
  const old = Object.getOwnPropertyDescriptors(exports);
  for (const name of Object.keys(old)) Reflect.deleteProperty(exports, name);
  return () => void Object.defineProperties(exports, old);
}

/** The keys of components, resources, columns and scripts are made anew at each load, and mean what their names say. */
function identityOf(value: unknown): unknown {
  const { name, file = '' } = Object(value) as { name?: unknown; file?: string };
  const isKey = typeof value === 'object' && typeof name === 'string' && Object.isFrozen(value);
  return isKey && !Object.keys(value as object).some((key) => !KEY_PARTS.includes(key)) ? `\0${name}${file}` : value;
}
const KEY_PARTS = ['name', 'get'];

/** All that a module's top level would get from its imports, if it ran now. */
export function takenBy({ imports }: LoadedModule, modules: ReadonlyMap<string, LoadedModule>, text: string): unknown[] {
  // The compiler's form of `export *` copies the names that there are.
  const takesNames = text.includes('_createStarExport(');
  return [...imports].flatMap(([path, { names, isWhole }]) => {
    const module = modules.get(path);
    if (!module || isWhole) return [module];
    const values = Array.from(names, (name) => identityOf(module.namespace[name]));
    return takesNames ? [...values, Object.keys(module.namespace).join()] : values;
  });
}
