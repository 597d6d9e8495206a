import { isJsonArray, type Json, type JsonObject } from '../../base/json';
import { IMAGE_SUFFIXES } from '../../base/paths';
import { liveData } from '../../document/schema/field-values';
import { type DataOf, type FieldOf, field } from '../../document/schema/fields';

export const MATERIAL_SUFFIX = '.material.json';
export const VERTEX_SUFFIXES = ['.vert', '.vp'];
export const FRAGMENT_SUFFIXES = ['.frag', '.fp'];
export const CUBEMAP_SUFFIX = '.cubemap.json';
export const INCLUDE_SUFFIX = '.glsl';

/** How many numbers each type of constant has. */
const WIDTHS = { number: 1, vec2: 2, vec3: 3, vec4: 4, color: 4, mat4: 16 };

export type ConstantType = keyof typeof WIDTHS;
export type ConstantValue = number | number[];

export function constantFault(value: Json | undefined): string | undefined {
  const isSound = isJsonArray(value)
    ? (value.length <= 4 || value.length === 16) && value.every(Number.isFinite)
    : Number.isFinite(value);
  return isSound ? undefined : 'must be a number, a list of up to four, or the sixteen of a matrix';
}

/** A value in the shape of a type, so that a constant keeps what it can when its type is changed. */
export function coerceConstant(type: ConstantType, value: ConstantValue): ConstantValue {
  const parts = [value].flat();
  if (type === 'number') return parts[0] ?? 0;
  return Array.from(
    { length: WIDTHS[type] },
    (_, i) => parts[i] ?? (type === 'color' || (type === 'mat4' && i % 5 === 0) ? 1 : 0),
  );
}

const constantFields = {
  name: field.string('amount', { doc: 'The name of the uniform in the shaders.' }),
  type: field.choice('number', ['number', 'vec2', 'vec3', 'vec4', 'color', 'mat4'], {
    doc: 'A color is a vec4 with straight alpha.',
  }),
  value: field.custom<ConstantValue>(1, {
    doc: 'What it is unless a component or a script says otherwise.',
    widget: 'constantValue',
    fault: constantFault,
  }),
};

export const ENGINE_VALUES = [
  'world',
  'view',
  'projection',
  'worldView',
  'viewProjection',
  'worldViewProjection',
  'normal',
  'worldInverse',
  'viewInverse',
  'projectionInverse',
  'worldViewInverse',
  'viewProjectionInverse',
  'worldViewProjectionInverse',
  'time',
] as const;

const engineConstantFields = {
  name: field.string('view_proj', { doc: 'The name of the uniform in the shaders.' }),
  value: field.choice('viewProjection', ENGINE_VALUES, {
    doc: 'A mat4; or for time, a vec4 of game time and the length of a step. Normal takes normals into view space.',
  }),
};

const face = (axis: string): FieldOf<string> => field.asset(IMAGE_SUFFIXES, { doc: `What is seen along ${axis}.` });

/** In the order that a graphics card takes them. */
export const cubemapFields = {
  right: face('+x'),
  left: face('-x'),
  top: face('+y'),
  bottom: face('-y'),
  front: face('+z'),
  back: face('-z'),
};

const samplerFields = {
  name: field.string('pattern', { doc: 'The name of the sampler2D uniform in the shaders.' }),
  image: field.asset([...IMAGE_SUFFIXES, CUBEMAP_SUFFIX], {
    doc: 'The picture, unless a component has another for it.',
  }),
  fallback: field.choice('component', ['component', 'white', 'transparent'], {
    doc: "What it reads when it has no picture: the component's own, or one colour.",
    shownWhen: ({ image }) => image === '',
  }),
  wrap: field.choice('clamp', ['clamp', 'repeat', 'mirror'], { doc: 'What lies beyond the edges of the picture.' }),
  filter: field.choice('project', ['project', 'linear', 'nearest'], {
    doc: "How the picture is scaled: linear smooths it, nearest keeps hard edges, and project follows the project's texture filter.",
  }),
};

export const materialFields = {
  fragment: field.asset(FRAGMENT_SUFFIXES, {
    doc: 'Colours each pixel. Without one, the picture is drawn in its tint.',
  }),
  vertex: field.asset(VERTEX_SUFFIXES, { doc: 'Places each corner. Most materials need none.' }),
  dialect: field.choice('detect', ['detect', 'standard', 'defold'], {
    doc: 'How the shaders are read. Choose Standard for your own. Defold has v = 0 at the bottom of a picture, and Detect chooses Defold for any shader in old or desktop GLSL.',
    format: 2,
  }),
  tags: field.list(field.string('tile', { doc: 'The default order draws model, tile, particle and gui.' }), {
    doc: 'The tags decide in which pass it is drawn: model, tile (sprites and other flat things), particle or gui.',
    itemLabel: 'Tag',
    default: ['tile'],
  }),
  constants: field.list(field.record(constantFields, { doc: 'A uniform and its value.' }), {
    doc: 'Numbers for the shaders, which each component can override.',
    itemLabel: 'Constant',
  }),
  engineConstants: field.list(field.record(engineConstantFields, { doc: 'A uniform and what it stands for.' }), {
    doc: 'Uniforms that the engine fills in at each draw.',
    itemLabel: 'Engine constant',
  }),
  vertexSpace: field.choice('world', ['world', 'local'], {
    doc: 'Where the vertices of a mesh or a model arrive. Local ones need a world matrix, and are faster to move.',
  }),
  samplers: field.list(field.record(samplerFields, { doc: 'A picture and how it is read.' }), {
    doc: 'More pictures for the shaders.',
    itemLabel: 'Sampler',
  }),
};

export type MaterialData = DataOf<typeof materialFields>;
export type Dialect = MaterialData['dialect'];
export type Constant = MaterialData['constants'][number];

const parsed = new WeakMap<JsonObject, MaterialData>();

/** `values` must be sound. The result is shared: do not write to it. */
export function readMaterial(values: JsonObject): MaterialData {
  if (!parsed.has(values)) parsed.set(values, liveData(materialFields, values));
  return parsed.get(values) as MaterialData;
}
