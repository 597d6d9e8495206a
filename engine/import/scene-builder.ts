import { isJsonArray, isJsonObject, type Json, type JsonObject, jsonEqual, own } from '../base/json';
import type { Bounds } from '../base/math/affine';
import { isScenePath } from '../base/paths';
import { createRegistry } from '../catalog/catalog';
import { formatOfScene } from '../document/io/needed-format';
import { readScene } from '../document/io/scene-format';
import { freeName } from '../document/model/ids';
import { dataFile } from '../document/model/project-file';
import { completeValue } from '../document/schema/field-values';
import type { Fields } from '../document/schema/fields';
import { OBJECT_FIELDS } from '../document/schema/schema';
import type { ImportJob } from './job';

const registry = createRegistry();

/** Layers, classes and values with such a name are taken to be solid. */
export const SOLID_NAME = /collision|collider|solid|wall/i;
/** Neither Tiled nor LDtk has one-way collision, so people mark it with such a class, property or name of a value. */
export const ONE_WAY_NAME = /one[ _-]?way/i;

export const isMarkedOneWay = (className: string, properties: JsonObject): boolean =>
  ONE_WAY_NAME.test(className) ||
  Object.entries(properties).some(([name, value]) => value === true && ONE_WAY_NAME.test(name));

function rounded(value: Json): Json {
  if (typeof value === 'number') return Number(value.toFixed(4)) + 0;
  return isJsonArray(value) ? value.map(rounded) : value;
}

/** As the editor would write them: without defaults, and without float noise. */
export function lean(fields: Fields, values: JsonObject): JsonObject {
  const kept = Object.entries(values).flatMap(([name, given]) => {
    const field = own(fields, name);
    if (given === undefined) return [];
    if (!field) return [[name, given]];
    const inner = field.kind === 'list' ? field.item : field;
    const tidy = (value: Json): Json =>
      inner.kind === 'record' && isJsonObject(value) ? lean(inner.fields, value) : rounded(value);
    const value = field.kind === 'list' && isJsonArray(given) ? given.map(tidy) : tidy(given);
    return jsonEqual(completeValue(field, value), completeValue(field, undefined)) ? [] : [[name, value]];
  });
  return Object.fromEntries(kept);
}

/** Writes a data file of a known kind, and returns its path. `origin` is the source's own id for it. */
export function writeData(job: ImportJob, path: string, values: JsonObject, origin?: string): string {
  if (origin !== undefined) job.origins.set(path, { origin });
  return job.writeDocument(path, withFormat(path, lean(registry.fileType(path)?.fields ?? {}, values)));
}

/** A scene's or a data file's content, with the format that it needs. */
export function withFormat(path: string, content: JsonObject): JsonObject {
  const format = isScenePath(path)
    ? formatOfScene({ registry, files: new Map() }, path, readScene(content))
    : (dataFile(registry.fileType(path), content).format ?? 1);
  return { format, ...content };
}

/** Hands out names that differ from each other, quickly even when thousands want the same one. */
export class Names {
  private readonly taken: Set<string>;
  private readonly latest = new Map<string, string>();

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set(taken);
  }

  take(wanted: string): string {
    const name = freeName(this.latest.get(wanted) ?? wanted, (each) => this.taken.has(each));
    this.taken.add(name);
    this.latest.set(wanted, name);
    return name;
  }
}

export const idFrom = (name: string, fallback: string): string =>
  name.replace(/[/#:]/g, '_').trim().slice(0, 120) || fallback;

export function metadata(className: string, values: JsonObject, id = 'metadata'): JsonObject[] {
  return className === '' && Object.keys(values).length === 0
    ? []
    : [{ id, type: 'metadata', class: className, values }];
}

/** An id is recorded as `coin`, or as `coin#coin2` if the name that it wanted was taken. No id has a "#". */
export function readEarlierId(written: string): { wanted: string; id: string } {
  const [wanted, id = wanted] = written.split('#');
  return { wanted, id };
}

/** The objects of a scene or a prefab that an importer makes. */
export class SceneBuilder {
  private camera: JsonObject | undefined;
  private readonly objects: JsonObject[] = [];
  private readonly ids: Names;
  private readonly origin: string | undefined;
  private readonly earlier: Map<string, ReturnType<typeof readEarlierId>>;
  private readonly origins = new Map<string, string>();

  /** `origin` is the source's own id for the scene. */
  constructor(job?: ImportJob, origin?: string) {
    this.origin = origin;
    const earlier = Object.entries(job?.earlierObjects.get(origin ?? '') ?? {});
    this.earlier = new Map(earlier.map(([key, written]) => [key, readEarlierId(written)]));
    this.ids = new Names(Array.from(this.earlier.values(), ({ id }) => id));
  }

  /**
   * An id for an object that is added later. `name` may be any text. An object with an `origin`, the source's own id for
   * it, keeps the id of the last import, so that deleting one coin does not renumber the others.
   */
  reserve(name: string, fallback = 'object', origin?: string): string {
    const wanted = idFrom(name, fallback);
    if (origin === undefined || this.origins.has(origin)) return this.ids.take(wanted);
    const earlier = this.earlier.get(origin);
    const id = earlier?.wanted === wanted ? earlier.id : this.ids.take(wanted);
    this.origins.set(origin, id === wanted ? id : `${wanted}#${id}`);
    return id;
  }

  /** A component with no id is named after its type. Returns `id`. */
  add(id: string, values: JsonObject, components: JsonObject[] = []): string {
    const names = new Names();
    const written = components.map(({ id: wanted, ...component }) => {
      const type = registry.componentType(String(component.type));
      return {
        id: names.take(idFrom(String(wanted ?? component.type), 'component')),
        ...lean(type?.storedFields ?? {}, component),
      };
    });
    this.objects.push({ id, ...lean(OBJECT_FIELDS, values), ...(written.length > 0 && { components: written }) });
    return id;
  }

  /** Adds a camera that sees all of the bounds on a 16:9 screen, and every layer. */
  addCamera({ left, bottom, right, top }: Bounds): void {
    const orthoSize = Math.max(1, (top - bottom) / 2, ((right - left) * 9) / 32);
    this.add(this.reserve('camera'), { position: [(left + right) / 2, (bottom + top) / 2, 0] }, [
      { type: 'camera', orthoSize },
    ]);
    [this.camera] = this.objects[this.objects.length - 1].components as JsonObject[];
  }

  write(job: ImportJob, path: string): string {
    if (this.origin !== undefined)
      job.origins.set(path, { origin: this.origin, objects: Object.fromEntries(this.origins) });
    if (this.camera && job.cameraSize !== undefined) Object.assign(this.camera, { orthoSize: job.cameraSize });
    return job.writeDocument(path, withFormat(path, { objects: this.objects }));
  }
}
