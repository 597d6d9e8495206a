import type { Json, JsonObject } from '../../base/json';
import { rooted } from '../../base/paths';
import { decodeText } from '../../base/text';
import { resourcePath } from '../../compat/defold/path-endings';
import { formatDocument } from '../../document/io/project-file';
import { tokenize } from '../../scripting/lua/tokens';
import type { ImportJob } from '../job';
import { withFormat } from '../scene-builder';
import { resolveSource, safeName } from '../source';
import { BUILT_INS } from './built-ins/files';
import type { CameraSign } from './older-cameras';
import { type Message, parseMessage } from './text-format';

function declaredIn(source: string): Set<string> {
  const texts = tokenize(source).map(({ text }) => text);
  return new Set(texts.filter((_, i) => i >= 4 && texts.slice(i - 4, i).join('') === 'go.property('));
}

/** The files of a Defold project, those of its libraries, and our stand-ins for the built-in ones, by their paths in it. */
export class DefoldProject {
  readonly job: ImportJob;
  /** Its own and those of its libraries. */
  readonly paths: ReadonlySet<string>;
  /** The files of its libraries, apart from those that it has itself. */
  readonly borrowed: ReadonlyMap<string, Uint8Array>;
  /** By the name of each native module, the file that declares it, if one does. */
  nativeModules: ReadonlyMap<string, string | undefined> = new Map();
  /** Those of `game.project`, like `display.width`. */
  settings: ReadonlyMap<string, string> = new Map();
  /** Without its closing slash. */
  private readonly root: string;
  private readonly messages = new Map<string, Message>();
  private readonly declared = new Map<string, ReadonlySet<string>>();

  constructor(job: ImportJob, root: string, paths: Iterable<string>, shared: ReadonlyMap<string, Uint8Array>) {
    const own = new Set(paths);
    this.borrowed = new Map([...shared].filter(([path]) => !own.has(path)));
    this.job = job;
    this.root = root;
    this.paths = new Set([...own, ...this.borrowed.keys()]);
  }

  has(path: string): boolean {
    return this.paths.has(path) || BUILT_INS.has(path);
  }

  async bytes(path: string): Promise<Uint8Array> {
    const builtIn = this.paths.has(path) ? undefined : BUILT_INS.get(path)?.();
    if (builtIn !== undefined) return typeof builtIn === 'string' ? new TextEncoder().encode(builtIn) : builtIn;
    return this.borrowed.get(path) ?? this.job.read(this.root + path);
  }

  async text(path: string): Promise<string> {
    return decodeText(path, await this.bytes(path));
  }

  /** The names that a script gives to `go.property`. */
  async propertyNames(script: string): Promise<ReadonlySet<string>> {
    const names = this.declared.get(script) ?? declaredIn(await this.text(script));
    this.declared.set(script, names);
    return names;
  }

  async message(path: string): Promise<Message> {
    const message = this.messages.get(path) ?? parseMessage(path, await this.text(path));
    this.messages.set(path, message);
    return message;
  }
}

/** With its leading slash, and with no way out of the project. */
export const normalized = (path: string): string => resolveSource('/', rooted(path));

/** Where a file goes if it keeps its name. */
export const keptPath = (path: string): string => path.replace(/[^/]+/g, safeName);

/** Where a file goes. Scripts that name it by its old path get the same answer, from `resourcePath`. */
export const projectPathOf = (path: string): string =>
  resourcePath(keptPath(path))
    .replace(/\.render_script$/, '.render.lua')
    .replace(/\.(gui_)?script$/, '$&.lua')
    .replace(/\.(gui|tilemap)$/, '$&.json')
    .replace(/\.particlefx$/, '.particles.json')
    .replace(/\.input_binding$/, '.bindings.json');

/** A file to convert. Some have a second form: a collection as a prefab, a tile source as a tile set, an atlas for Spine, any as it is. */
export interface Need {
  path: string;
  form?: 'prefab' | 'tileSet' | 'spineAtlas' | 'raw';
}

interface Place {
  file: string;
  line?: number;
}

interface Note extends Place {
  message: string;
}

/** What one file comes to. It is kept apart until it is known whether the game uses the file. */
export class Unit {
  readonly project: DefoldProject;
  readonly path: string;
  readonly writes = new Map<string, string | Uint8Array>();
  readonly needs: Need[] = [];
  /** Files that went into this one. */
  readonly merged: string[] = [];
  /** What the project's settings must say for this file to work. */
  readonly settings: Record<string, Json> = {};
  /** The native modules that its code names. */
  readonly nativeModules = new Set<string>();
  readonly cameraSigns = new Set<CameraSign>();
  readonly leftBehind: Note[] = [];
  readonly warnings: Note[] = [];

  constructor(project: DefoldProject, path: string) {
    this.project = project;
    this.path = path;
  }

  unsupported(message: string, at?: Place): void {
    this.leftBehind.push({ file: at?.file ?? this.path, message, line: at?.line });
  }

  warn(message: string, at?: Place): void {
    this.warnings.push({ file: at?.file ?? this.path, message, line: at?.line });
  }

  /** The path that a file names, if it names one and the project has it. A missing one is reported. */
  find(written: string, at?: Place): string | undefined {
    const path = normalized(written);
    if (path.startsWith('/builtins/assets/images/') && BUILT_INS.has(path) && !this.project.paths.has(path))
      this.warn(`${path} is Defold's logo, which is not part of Diorama. A gem is drawn in its place.`, at);
    if (written === '' || this.project.has(path)) return written === '' ? undefined : path;
    const cause = path.startsWith('/builtins/')
      ? 'has no stand-in here'
      : 'is not in the project, or in any of its libraries that came in';
    this.unsupported(`${path} ${cause}.`, at);
    return undefined;
  }

  /** Has a file converted too. Returns where it goes, or nothing when there is no such file. */
  need(written: string, at?: Place, form?: Need['form']): string {
    const path = this.find(written, at);
    if (path === undefined) return '';
    this.needs.push({ path, form });
    return outputOf({ path, form });
  }

  /** Reads a file that becomes a part of this one. */
  async open(written: string, at?: Place): Promise<Message | undefined> {
    const path = this.find(written, at);
    if (path !== undefined) this.merged.push(path);
    return path === undefined ? undefined : this.project.message(path);
  }

  document(path: string, content: JsonObject): void {
    this.writes.set(path, formatDocument(withFormat(path, content)));
  }
}

export function outputOf({ path, form }: Need): string {
  if (form === 'prefab') return keptPath(path).replace(/(\.collection)?$/, '.collection.prefab.json');
  if (form === 'tileSet') return keptPath(path).replace(/(\.tilesource|\.tileset)?$/, '.tileset.json');
  if (form === 'spineAtlas') return keptPath(path).replace(/(\.atlas)?$/, '.spine/pictures.atlas');
  return form === 'raw' ? keptPath(path) : projectPathOf(path);
}
