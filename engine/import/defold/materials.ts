import { cubemapFields, materialFields } from '../../assets/material/format';
import { analyzeShader } from '../../assets/material/source';
import { isJsonArray, isJsonObject, type JsonObject, own } from '../../base/json';
import { parseJson } from '../../base/json-text';
import { hasSuffix, IMAGE_SUFFIXES } from '../../base/paths';
import { ProblemError } from '../../base/problem';
import { FEATURES } from '../../catalog/catalog';
import { encodePng } from '../bitmaps';
import { IMPORT_LIMITS, resolveSource } from '../source';
import { PASS_MATERIALS } from './built-ins/files';
import type { Values } from './components';
import { renderFileOf } from './settings';
import type { Message } from './text-format';
import type { Unit } from './unit';
import { lean, rounded } from './values';

const ENGINE_FILES = new Set(FEATURES.flatMap(({ builtIns = {} }) => Object.keys(builtIns)));

/** Each of Defold's own materials is what a component here has when it names none. */
export const materialFor = (unit: Unit, path: string, at: Message): string =>
  path.startsWith('/builtins/') ? '' : unit.need(path, at);

/**
 * The material of a sprite or a label. A built-in one that is meant for another pass keeps its tag only for a render script
 * to draw by. Our own order would put it in the window's pixels, which are seldom those of the design.
 */
export async function flatMaterialOf(unit: Unit, data: Message): Promise<string> {
  const path = data.text('material');
  const keepsTag = Object.hasOwn(PASS_MATERIALS, path) && (await renderFileOf(unit)) !== undefined;
  return keepsTag ? unit.need(path, data) : materialFor(unit, path, data);
}

const isFontShader = (path: string): boolean => /^\/builtins\/fonts\/[^/]+\.[vf]p$/.test(path);

const ENGINE_CONSTANTS: Record<string, string> = {
  VIEWPROJ: 'viewProjection',
  WORLD: 'world',
  VIEW: 'view',
  PROJECTION: 'projection',
  NORMAL: 'normal',
  WORLDVIEW: 'worldView',
  WORLDVIEWPROJ: 'worldViewProjection',
  TIME: 'time',
};

const WIDTHS: Record<string, string> = { SCALAR: 'number', VEC2: 'vec2', VEC3: 'vec3', VEC4: 'vec4', MAT4: 'mat4' };
/** Vertex attributes that the engine fills in by their names. */
const GIVEN_ATTRIBUTES = [
  'position',
  'normal',
  'texcoord0',
  'color',
  'mtx_world',
  'mtx_normal',
  'position_local',
  'texture_transform_2d',
];

const valuesOf = (attribute: Message): number[] =>
  [...attribute.block('double_values').numbers('v'), ...attribute.block('long_values').numbers('v')].map(rounded);

/** A component's own values for the vertex attributes of its material, which are constants here. */
export const attributesOf = (data: Message): JsonObject =>
  Object.fromEntries(data.blocks('attributes').map((each) => [each.text('name'), valuesOf(each)]));

function attributeConstant(unit: Unit, attribute: Message): JsonObject[] {
  const name = attribute.text('name');
  const semantic = attribute.text('semantic_type', 'NONE').replace('SEMANTIC_TYPE_', '');
  if (GIVEN_ATTRIBUTES.includes(name) && semantic !== 'NONE') return [];
  if (semantic !== 'NONE' && semantic !== 'COLOR') {
    unit.unsupported(
      `The vertex attribute "${name}" has the semantic type ${semantic}, which is not supported.`,
      attribute,
    );
    return [];
  }
  const byCount = ['number', 'vec2', 'vec3', 'vec4'][attribute.number('element_count') - 1] ?? 'vec4';
  return [
    {
      name,
      type: own(WIDTHS, attribute.text('vector_type').replace('VECTOR_TYPE_', '')) ?? byCount,
      value: valuesOf(attribute),
    },
  ];
}

function samplerOf(sampler: Message): JsonObject {
  const wrap = sampler.choice(
    'wrap_u',
    'WRAP_MODE_',
    { CLAMP_TO_EDGE: undefined, REPEAT: 'repeat', MIRRORED_REPEAT: 'mirror' },
    'CLAMP_TO_EDGE',
  );
  const filter = sampler.choice(
    'filter_mag',
    'FILTER_MODE_MAG_',
    { DEFAULT: undefined, LINEAR: undefined, NEAREST: 'nearest' },
    'DEFAULT',
  );
  return lean({}, { name: sampler.text('name'), wrap, filter });
}

export async function convertMaterial(unit: Unit, out: string): Promise<void> {
  const material = await unit.project.message(unit.path);
  const [constants, engineConstants]: JsonObject[][] = [[], []];
  // A name that both stages declare is one uniform.
  const declared = new Map(
    [...material.blocks('vertex_constants'), ...material.blocks('fragment_constants')].map((each) => [
      each.text('name'),
      each,
    ]),
  );
  for (const [name, constant] of declared) {
    const [, kind, inverse] = /^(?:CONSTANT_TYPE_)?(.*?)(_INVERSE)?$/s.exec(
      constant.text('type', 'USER'),
    ) as RegExpExecArray;
    const values = constant.blocks('value').flatMap((each) => [...'xyzw'].map((axis) => rounded(each.number(axis))));
    const known = own(ENGINE_CONSTANTS, kind);
    const width = kind === 'USER_MATRIX4' ? 16 : 4;
    if (known) engineConstants.push({ name, value: known + (inverse ? 'Inverse' : '') });
    else if (!kind.startsWith('USER'))
      unit.unsupported(`The constant "${name}" has the type ${kind}, which is not supported.`, constant);
    else
      constants.push({
        name,
        type: width === 16 ? 'mat4' : 'vec4',
        value: values.length >= width ? values.slice(0, width) : [],
      });
    if (values.length > width)
      unit.unsupported(`The constant "${name}" is an array, and only its first value came in.`, constant);
  }
  const [fragment, vertex] = [material.text('fragment_program'), material.text('vertex_program')];
  // Text is drawn here as Defold's font shaders draw it when a material names no shaders.
  const drawsPlainText = isFontShader(fragment) && isFontShader(vertex);
  const values = {
    fragment: drawsPlainText ? '' : unit.need(fragment, material),
    vertex: drawsPlainText ? '' : unit.need(vertex, material),
    tags: material.texts('tags'),
    constants: [...constants, ...material.blocks('attributes').flatMap((each) => attributeConstant(unit, each))],
    engineConstants,
    vertexSpace: material.choice('vertex_space', 'VERTEX_SPACE_', { WORLD: 'world', LOCAL: 'local' }, 'WORLD'),
    samplers: [...material.texts('textures').map((name) => ({ name })), ...material.blocks('samplers').map(samplerOf)],
  };
  unit.document(out, lean(materialFields, values));
}

export async function convertShader(unit: Unit, out: string): Promise<void> {
  const text = await unit.project.text(unit.path);
  for (const { paths, line } of analyzeShader(text, unit.path).needs ?? [])
    if (!ENGINE_FILES.has(paths[0])) unit.need(paths[0], { file: unit.path, line });
  unit.writes.set(out, text);
}

export async function convertCubemap(unit: Unit, out: string): Promise<void> {
  const cubemap = await unit.project.message(unit.path);
  unit.document(
    out,
    Object.fromEntries(Object.keys(cubemapFields).map((face) => [face, unit.need(cubemap.text(face), cubemap)])),
  );
}

export async function convertBuffer(unit: Unit, out: string): Promise<void> {
  const text = await unit.project.text(unit.path);
  // Defold stops reading at the end of the list.
  const end = text.indexOf(']', text.lastIndexOf('}'));
  const streams = parseJson(unit.path, end < 0 ? text : text.slice(0, end + 1));
  if (!isJsonArray(streams) || !streams.every(isJsonObject))
    throw new ProblemError(unit.path, 'A buffer must be a list of streams, each in { }.', { line: 1 });
  unit.document(out, { streams });
}

const WHITE_PIXEL = `data:image/png;base64,${btoa(String.fromCharCode(...encodePng({ width: 1, height: 1, pixels: Uint8Array.of(255, 255, 255, 255) })))}`;

/** Bytes that are not UTF-8 come out as a name that no file has, which is then reported like any other. */
const unescaped = (run: string): string =>
  new TextDecoder().decode(Uint8Array.from(run.split('%').slice(1), (hex) => Number.parseInt(hex, 16)));

/** A model file comes with the files that it names. */
export async function convertGltf(unit: Unit, out: string): Promise<void> {
  let content: string | Uint8Array = await unit.project.bytes(unit.path);
  const gltf = parseJson(unit.path, await unit.project.text(unit.path));
  for (const entry of isJsonObject(gltf) ? [gltf.buffers, gltf.images].flat() : []) {
    const uri =
      isJsonObject(entry) && typeof entry.uri === 'string' && !entry.uri.startsWith('data:') ? entry.uri : undefined;
    const path = uri && resolveSource(unit.path, uri.replace(/(?:%[\da-f]{2})+/gi, unescaped));
    if (path && (unit.project.has(path) || !hasSuffix(path, IMAGE_SUFFIXES))) unit.need(path, undefined, 'raw');
    else if (path) {
      // Defold reads no pictures from a model file, so they are often not there.
      Object.assign(entry as JsonObject, { uri: WHITE_PIXEL });
      content = JSON.stringify(gltf);
    }
  }
  unit.writes.set(out, content);
}

/** These shade by one fixed lamp, and not by lights as ours does. One serves for all, since skinning here needs no shader. */
const LAMP_MATERIALS = /^\/builtins\/materials\/model(_skinned)?(_instanced)?\.material$/;
const LAMP_MATERIAL = '/builtins/materials/model.material';

/** A material with its pictures. With none of its own, the first picture is the model's image. */
async function lookOf(
  unit: Unit,
  written: string,
  at: Message,
  pictures: [sampler: string | undefined, path: string][],
): Promise<JsonObject> {
  const path = written.replace(LAMP_MATERIALS, LAMP_MATERIAL);
  const material = path === LAMP_MATERIAL ? unit.need(path, at) : materialFor(unit, path, at);
  const samplers =
    material === '' ? [] : ((await unit.open(path, at))?.blocks('samplers').map((each) => each.text('name')) ?? []);
  const given = pictures.map(([sampler, picture], i) => ({
    sampler: sampler ?? samplers[i] ?? '',
    image: unit.need(picture, at),
  }));
  const own = given.find(
    ({ sampler, image }) => (material === '' || sampler === (samplers[0] ?? sampler)) && !image.endsWith('.json'),
  );
  const textures = given.filter((each) => each !== own && each.image !== '' && material !== '');
  return lean(
    {},
    {
      image: own?.image || undefined,
      material: material || undefined,
      textures: textures.length > 0 ? textures : undefined,
    },
  );
}

async function animationFilesOf(unit: Unit, path: string, at: Message, seen = new Set<string>()): Promise<string[]> {
  if (!path.endsWith('.animationset')) return path === '' ? [] : [path];
  if (seen.has(path) || seen.size >= IMPORT_LIMITS.depth) return [];
  const files: string[] = [];
  for (const entry of (await unit.open(path, at))?.blocks('animations') ?? [])
    files.push(...(await animationFilesOf(unit, entry.text('animation'), entry, seen.add(path))));
  return files;
}

function gltfFor(unit: Unit, path: string, at: Message): string {
  const asGltf = path.startsWith('/builtins/') ? path.replace(/\.dae$/, '.gltf') : path;
  if (!hasSuffix(asGltf, ['.dae'])) return unit.need(asGltf, at);
  unit.unsupported(`${path} is a COLLADA file, which is not supported. Export it as glTF.`, at);
  return '';
}

export async function modelOf(unit: Unit, data: Message): Promise<Values> {
  const surfaces: JsonObject[] = [];
  for (const slot of data.blocks('materials')) {
    const pictures = slot
      .blocks('textures')
      .map((each): [string, string] => [each.text('sampler'), each.text('texture')]);
    const constants = slot.has('attributes') ? { constants: attributesOf(slot) } : {};
    surfaces.push({
      name: slot.text('name'),
      ...(await lookOf(unit, slot.text('material'), slot, pictures)),
      ...constants,
    });
  }
  const { name: _, ...first } =
    surfaces[0] ??
    (await lookOf(
      unit,
      data.text('material'),
      data,
      data.texts('textures').map((path) => [undefined, path]),
    ));
  const others = (await animationFilesOf(unit, data.text('animations'), data)).filter(
    (path) => path !== data.text('mesh'),
  );
  return {
    type: 'model',
    mesh: gltfFor(unit, data.text('mesh'), data),
    animation: data.text('default_animation'),
    ...first,
    surfaces: surfaces.slice(1).filter(({ name: _name, ...look }) => JSON.stringify(look) !== JSON.stringify(first)),
    animationFiles: others.map((path) => gltfFor(unit, path, data)).filter(Boolean),
  };
}

export async function meshOf(unit: Unit, data: Message): Promise<Values> {
  return {
    type: 'mesh',
    vertices: unit.need(data.text('vertices'), data),
    primitive: data.choice(
      'primitive_type',
      'PRIMITIVE_',
      { LINES: 'lines', TRIANGLES: 'triangles', TRIANGLE_STRIP: 'triangleStrip' },
      'TRIANGLES',
    ),
    positionStream: data.text('position_stream') || undefined,
    normalStream: data.text('normal_stream') || undefined,
    ...(await lookOf(
      unit,
      data.text('material'),
      data,
      data.texts('textures').map((path) => [undefined, path]),
    )),
  };
}
