import { fromBase64 } from '../../base/base64';
import { folderOf, rooted } from '../../base/paths';
import { decodeLeniently } from '../../base/text';
import type { GltfJson } from './json';

const GLB_MAGIC = 0x46546c67;
const [JSON_CHUNK, BINARY_CHUNK] = [0x4e4f534a, 0x004e4942];
/** The glTF extensions that the reader supports, or can safely ignore. */
const KNOWN_EXTENSIONS = /^(KHR_(materials_\w+|texture_transform|mesh_quantization|lights_punctual)|EXT_texture_webp)$/;

/** A `.glb` or `.gltf` file, taken apart but not yet understood. */
export interface Container {
  path: string;
  json: GltfJson;
  /** The buffer inside a `.glb`. */
  binary?: Uint8Array;
}

export const damagedError = (what: string): Error => new Error(`It is damaged: ${what}. Export it again.`);

function chunksOf(bytes: Uint8Array): Map<number, Uint8Array> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 12 || view.getUint32(0, true) !== GLB_MAGIC) return new Map([[JSON_CHUNK, bytes]]);
  if (view.getUint32(4, true) !== 2) throw new Error('It is not of version 2 of glTF. Export it as glTF 2.0.');
  const chunks = new Map<number, Uint8Array>();
  const end = view.getUint32(8, true);
  if (end > bytes.length) throw damagedError('it has been cut short');
  for (let at = 12; at + 8 <= end; at += 8 + view.getUint32(at, true))
    chunks.set(view.getUint32(at + 4, true), bytes.subarray(at + 8, at + 8 + view.getUint32(at, true)));
  return chunks;
}

export function openContainer(path: string, bytes: Uint8Array): Container {
  const chunks = chunksOf(bytes);
  let json: GltfJson;
  try {
    json = JSON.parse(decodeLeniently(chunks.get(JSON_CHUNK) ?? new Uint8Array()));
  } catch {
    throw new Error('It is damaged, or not a glTF model. Export it again, as .glb or .gltf.');
  }
  if (!String(json?.asset?.version).startsWith('2.'))
    throw new Error('It is not of version 2 of glTF. Export it as glTF 2.0.');
  const unknown = [json.extensionsRequired ?? []].flat().find((name) => !KNOWN_EXTENSIONS.test(name));
  if (unknown)
    throw new Error(`It needs ${unknown}, which is not supported. Export it without that, and without compression.`);
  return { path, json, binary: chunks.get(BINARY_CHUNK) };
}

/** The bytes that a URI holds, or else the project path that it names. Nothing is ever fetched. */
export function resolveUri({ path }: Container, uri: string): Uint8Array | string {
  if (/^[a-z][\w+.-]*:|^\/\//i.test(uri) && !uri.startsWith('data:'))
    throw new Error(
      `It refers to ${uri.slice(0, 80)}, outside the project. Export it as one .glb, or with its files beside it.`,
    );
  try {
    if (uri.startsWith('data:')) return fromBase64(uri.slice(uri.indexOf(',') + 1));
    const parts: string[] = [];
    for (const part of (folderOf(path) + decodeURIComponent(uri)).split(/[\\/]/)) {
      if (part === '..') parts.pop();
      else if (part !== '.' && part !== '') parts.push(part);
    }
    return rooted(`/${parts.join('/')}`);
  } catch {
    throw damagedError(`"${String(uri).slice(0, 40)}" is not a valid URI`);
  }
}

/** The other files of the project that hold its buffers, or its pictures. */
export function companionsOf(container: Container, kind: 'buffers' | 'images'): string[] {
  const uris = [container.json[kind] ?? []]
    .flat()
    .flatMap((entry) => (typeof entry?.uri === 'string' ? entry.uri : []));
  return uris.filter((uri) => !uri.startsWith('data:')).map((uri) => resolveUri(container, uri) as string);
}
