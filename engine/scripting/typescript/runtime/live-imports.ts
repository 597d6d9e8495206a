// A hot reload fills a changed module's old `exports` object again, so the functions of its importers see the new code
// and their variables stay. Only what an importer took from it while loading is out of date, and this file finds that.
import type { ComponentKey } from './definitions';
import type { LoadedModule } from './host';

type Exports = Record<string, unknown>;

/** Tells of each export that is read until the returned function is called, which leaves them as plain as they were. */
export function watchReads(exports: Exports, note: (name: string) => void): () => void {
  const watched = Object.entries(Object.getOwnPropertyDescriptors(exports)).filter(([, each]) => each.configurable);
  for (const [name, original] of watched) {
    const get = (): unknown => {
      note(name);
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
  for (const _key in Object.create(object)) break;
}

/** Empties an exports object. Returns a function that puts back what it had. */
export function clearExports(exports: Exports): () => void {
  const old = Object.getOwnPropertyDescriptors(exports);
  for (const name of Object.keys(old)) Reflect.deleteProperty(exports, name);
  return () => void Object.defineProperties(exports, old);
}

/** The key of a component, a resource or a column is made anew at each load, and means what its name says. */
function identityOf(value: unknown): unknown {
  const isKey = Object.isFrozen(value) && ['name', 'name,get'].includes(Object.keys(Object(value)).join());
  return isKey ? `key ${(value as ComponentKey).name}` : value;
}

/** All that a module's top level would take from its imports, if it ran now. */
export function importedValues(
  { imports }: LoadedModule,
  all: ReadonlyMap<string, LoadedModule>,
  text: string,
): unknown[] {
  // The compiler's form of `export *` copies the names that there are.
  const takesNames = text.includes('_createStarExport(');
  return [...imports].flatMap(([path, names]) => {
    const exports = all.get(path)?.exports;
    const values = Array.from(names, (name) => identityOf(exports?.[name]));
    return [exports, ...values, takesNames && Object.keys(exports ?? {}).join()];
  });
}

/** These modules, and all that import one of them, directly or not. */
export function withImporters(paths: Iterable<string>, all: ReadonlyMap<string, LoadedModule>): Set<string> {
  const found = new Set(paths);
  for (const path of found) for (const module of all.values()) if (module.imports.has(path)) found.add(module.path);
  return found;
}
