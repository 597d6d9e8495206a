// Finds the file that an import means, as a bundler for browsers does.
import { exports as exportsOf, imports as importsOf, type Package } from 'resolve.exports';
import { isJsonObject, own } from '../../../base/json';
import { folderOf, isPackagePath } from '../../../base/paths';
import { messageOf } from '../../../base/problem';
import { formatFile } from '../../../document/io/project-file';
import type { ProjectReader } from '../../../document/model/transaction';
import { importCandidates, isPathSpecifier, joinPath } from '../import-paths';
import { isModulePath } from '../schema';
import { type Import, isOwnImport } from './imports';

/** Why an import cannot be used. */
export type Fault =
  | { kind: 'needs'; what: 'Node' | 'the network' }
  | { kind: 'notInstalled'; name: string }
  | { kind: 'missing' | 'notCode'; path: string }
  | { kind: 'other'; reason: string };

/** A path, false for an empty module, or `UNREAD` while a file that decides it has yet to be read. */
export type Resolution = string | false | Fault | typeof UNREAD;
export const UNREAD = Symbol('unread');

export interface Source {
  /** With every link followed. */
  path: string;
  text: string;
  /** A cache key: the same object for as long as the text is unchanged. */
  identity: object;
}

const NETWORK_MODULES = 'dgram dns http http2 https net tls'.split(' ');
const NODE_MODULES =
  `assert async_hooks buffer child_process cluster console constants crypto diagnostics_channel domain
  events fs inspector module os path perf_hooks process punycode querystring readline repl stream string_decoder timers
  tty url util v8 vm wasi worker_threads zlib`.split(/\s+/);
const ENDINGS = ['.js', '.json', '.mjs', '.cjs'];

/** Ends the search for a file, from any depth. */
class Stop extends Error {
  readonly resolution: Fault | typeof UNREAD;

  constructor(resolution: Fault | typeof UNREAD) {
    super('The import was not resolved.');
    this.resolution = resolution;
  }
}

/** What `work` gives, or why it stopped. */
export function attempt<T>(work: () => T): T | Fault | typeof UNREAD {
  try {
    return work();
  } catch (error) {
    if (error instanceof Stop) return error.resolution;
    throw error;
  }
}

const unreadable = (path: string, reason: string): Stop =>
  new Stop({ kind: 'other', reason: `${path} cannot be read. ${reason}` });

/** Undefined when there is no such file. Call it inside `attempt`. */
export function sourceAt({ files, imports }: ProjectReader, path: string): Source | undefined {
  const file = files.get(path);
  if (file?.kind === 'broken') throw unreadable(path, file.problem.message);
  if (file?.kind === 'data') return { path, text: JSON.stringify(file.values), identity: file };
  // A scene stays one record through its edits.
  if (file?.kind === 'scene') return { path, text: formatFile({ ...file, commented: undefined }) ?? '', identity: {} };
  if (file?.kind === 'text') return { path, text: file.text, identity: file };
  if (!file && !isPackagePath(path)) return undefined;
  const read = file ? imports?.asset(path, file) : imports?.packageFile(path);
  if (read === undefined) throw new Stop(UNREAD);
  if (read && 'failure' in read) throw unreadable(path, read.failure);
  return read ? { path: 'path' in read ? read.path : path, text: read.text, identity: read } : undefined;
}

interface Manifest {
  /** With its closing slash. */
  folder: string;
  values: Package;
}

const manifests = new WeakMap<object, Package>();

function manifestIn(project: ProjectReader, folder: string): Manifest | undefined {
  const source = sourceAt(project, `${folder}package.json`);
  if (!source) return undefined;
  try {
    if (!manifests.has(source.identity)) manifests.set(source.identity, { ...JSON.parse(source.text) });
  } catch (error) {
    throw unreadable(source.path, messageOf(error));
  }
  return { folder: folderOf(source.path), values: manifests.get(source.identity) as Package };
}

const PACKAGE_ROOT = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)\//;

/** Of a file under `node_modules`. */
export const packageNameOf = (path: string): string => PACKAGE_ROOT.exec(path)?.[1] ?? path;
const rootOf = (path: string): string => PACKAGE_ROOT.exec(path)?.[0] ?? '/';

class Resolver {
  private readonly project: ProjectReader;
  private readonly isRequire: boolean;

  constructor(project: ProjectReader, isRequire: boolean) {
    this.project = project;
    this.isRequire = isRequire;
  }

  resolve(importer: string, specifier: string): string | false {
    if (isOwnImport(importer, specifier) && !isPackagePath(importer)) return this.ownFile(importer, specifier);
    if (isPathSpecifier(specifier)) return this.forBrowsers(this.requireFile(joinPath(importer, specifier)));
    if (/^https?:/.test(specifier)) throw new Stop({ kind: 'needs', what: 'the network' });
    const isOwnName = specifier.startsWith('#');
    const scope = isPackagePath(importer) || isOwnName ? manifestIn(this.project, rootOf(importer)) : undefined;
    const replacement =
      scope && isOwnName ? this.target(importsOf, scope, specifier) : own(browserMap(scope), specifier);
    if (replacement === false) return false;
    if (scope && replacement?.startsWith('.')) return this.requireFile(joinPath(scope.folder, replacement));
    return this.forBrowsers(this.inPackage(importer, replacement ?? specifier));
  }

  private ownFile(importer: string, specifier: string): string {
    const { files } = this.project;
    const found = importCandidates(importer, specifier).find((path) => files.has(path));
    if (found !== undefined) return found;
    const path = joinPath(importer, specifier);
    throw new Stop({ kind: files.has(path) ? 'notCode' : 'missing', path });
  }

  private inPackage(importer: string, specifier: string): string {
    const [, name = specifier, subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(\/.*)?$/.exec(specifier) ?? [];
    const manifest = specifier.startsWith('node:') ? undefined : this.findPackage(importer, name);
    if (!manifest) {
      const builtIn = name.replace(/^node:/, '');
      if (NETWORK_MODULES.includes(builtIn)) throw new Stop({ kind: 'needs', what: 'the network' });
      const isNode = builtIn !== name || NODE_MODULES.includes(builtIn);
      throw new Stop(isNode ? { kind: 'needs', what: 'Node' } : { kind: 'notInstalled', name });
    }
    const target = manifest.values.exports ? this.target(exportsOf, manifest, `.${subpath}`) : `.${subpath}`;
    return this.requireFile(joinPath(manifest.folder, target));
  }

  /** In the nearest `node_modules`, up to the project's own. */
  private findPackage(importer: string, name: string): Manifest | undefined {
    for (let folder = folderOf(importer); folder !== ''; folder = folderOf(folder.slice(0, -1))) {
      const manifest = folder.endsWith('/node_modules/')
        ? undefined
        : manifestIn(this.project, `${folder}node_modules/${name}/`);
      if (manifest) return manifest;
    }
    return undefined;
  }

  /** A package that offers only one of `import` and `require` serves both. */
  private target(lookUp: typeof exportsOf | typeof importsOf, { values, folder }: Manifest, entry: string): string {
    const find = (isRequire: boolean, browser: boolean): string | undefined => {
      try {
        return lookUp(values, entry, { browser, require: isRequire, conditions: ['production'] })?.[0];
      } catch {
        // It throws for an entry that is not offered under these conditions.
        return undefined;
      }
    };
    const target = find(this.isRequire, true) ?? find(!this.isRequire, true);
    if (target !== undefined) return target;
    if (find(false, false) ?? find(true, false)) throw new Stop({ kind: 'needs', what: 'Node' });
    throw new Stop({ kind: 'other', reason: `${folder}package.json does not offer "${entry}". See what it lists.` });
  }

  private requireFile(path: string): string {
    if (path.endsWith('.node')) throw new Stop({ kind: 'needs', what: 'Node' });
    const found = this.asFile(path) ?? this.asFolder(path.replace(/\/?$/, '/'));
    if (found !== undefined) return found;
    throw new Stop({ kind: /\.(s?css|wasm|png|svg|txt|html|glsl)$/.test(path) ? 'notCode' : 'missing', path });
  }

  private asFile(path: string): string | undefined {
    for (const candidate of [...(isModulePath(path) ? [path] : []), ...ENDINGS.map((ending) => path + ending)]) {
      const source = sourceAt(this.project, candidate);
      if (source) return source.path;
    }
    return undefined;
  }

  private asFolder(folder: string): string | undefined {
    const { browser, module, main } = manifestIn(this.project, folder)?.values ?? {};
    for (const entry of [browser, ...(this.isRequire ? [main, module] : [module, main]), 'index']) {
      if (typeof entry !== 'string') continue;
      const path = joinPath(folder, `./${entry}`);
      if (path.endsWith('.node')) throw new Stop({ kind: 'needs', what: 'Node' });
      const found = this.asFile(path) ?? this.asFile(`${path}/index`);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** The file that its package's `browser` field puts in its place. */
  private forBrowsers(path: string): string | false {
    const root = rootOf(path);
    const map = isPackagePath(path) ? browserMap(manifestIn(this.project, root)) : {};
    const names = [path, path.replace(/\.js$/, ''), path.replace(/\/index\.js$/, '')];
    const key = Object.keys(map).find((each) => /[./]/.test(each) && names.includes(joinPath(root, each)));
    const replacement = key === undefined ? undefined : map[key];
    if (replacement === undefined) return path;
    return replacement && this.requireFile(joinPath(root, replacement));
  }
}

function browserMap(manifest: Manifest | undefined): Record<string, string | false> {
  const browser: unknown = manifest?.values.browser;
  const entries = Object.entries(isJsonObject(browser) ? browser : {});
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string | false] => entry[1] === false || typeof entry[1] === 'string'),
  );
}

export function resolveImport(project: ProjectReader, importer: string, { specifier, isRequire }: Import): Resolution {
  return attempt(() => new Resolver(project, isRequire === true).resolve(importer, specifier));
}
