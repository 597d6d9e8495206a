import { RESOURCE_KINDS, resourcePath } from '../../compat/defold/path-endings';
import { type CallContext, constants, type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { STREAM_TYPES } from '../../scripting/api/buffers';
import { hash } from '../../scripting/api/values';
import type { ResourceCalls } from './calls';
import { RESOURCE_CALLS } from './service';

const calls = ({ game }: CallContext): ResourceCalls => game.services.get(RESOURCE_CALLS);

const COPY = {
  target: 'any',
  target_offset: 'number',
  source: 'any',
  source_offset: 'number',
  count: 'number',
} as const;
const TEXTURE_KINDS = {
  ...constants('A flat picture, the only type that a script can make.', { TEXTURE_TYPE_2D: '2d' }),
  ...constants('Pixels as they are, with no compression.', { COMPRESSION_TYPE_DEFAULT: 'default' }),
  ...constants('One or two bytes a pixel.', {
    TEXTURE_FORMAT_LUMINANCE: 'luminance',
    TEXTURE_FORMAT_LUMINANCE_ALPHA: 'luminance_alpha',
  }),
};

const buffer = {
  create: scriptFunction(
    'Makes a buffer of zeros, with a stream for each { name, type, count } of the declaration.',
    { element_count: 'number', declaration: 'list' },
    'any',
    (context, { element_count, declaration }) => calls(context).createBuffer(element_count, declaration),
  ),
  get_stream: scriptFunction(
    'The values of one stream, to read and write by index: from 1 in Lua, and as a typed array in TypeScript.',
    { buffer: 'table', name: 'hash' },
    'any',
    (context, { buffer, name }) => calls(context).getStream(buffer, name),
  ),
  get_bytes: scriptFunction(
    'A copy of the bytes of one stream.',
    { buffer: 'table', name: 'hash?' },
    'any',
    (context, { buffer, name }) => calls(context).getBytes(buffer, name),
  ),
  copy_stream: scriptFunction(
    'Copies values from one stream to another. Offsets count values, from 0.',
    COPY,
    [],
    (context, v) => calls(context).copyValues(v.target, v.target_offset, v.source, v.source_offset, v.count),
  ),
  copy_buffer: scriptFunction(
    'Copies elements to every stream of a buffer. Offsets count elements, from 0.',
    COPY,
    [],
    (context, v) => calls(context).copyElements(v.target, v.target_offset, v.source, v.source_offset, v.count),
  ),
  set_metadata: scriptFunction(
    'Keeps some numbers with a buffer.',
    { buffer: 'table', name: 'hash', values: 'list', value_type: 'number' },
    [],
  ),
  get_metadata: scriptFunction(
    'The numbers that were kept under a name and their type, or nil.',
    { buffer: 'table', name: 'hash' },
    ['list?', 'number?'],
  ),
};

const namers = Object.keys(RESOURCE_KINDS).map((kind) => [
  kind,
  scriptFunction(
    'Names a file. As the default of a go.property, it gives the property a picker for such files.',
    { path: 'string?' },
    'hash',
    (_, { path = '' }) => hash(resourcePath(path)),
  ),
]);

const resource = {
  ...Object.fromEntries(namers),
  load: scriptFunction(
    'A file of the game as a buffer, with its bytes in the stream "data".',
    { path: 'hash' },
    'any',
    (context, { path }) => calls(context).load(path),
  ),
  release: scriptFunction(
    'Frees what a script made, or undoes what it set on a file.',
    { path: 'hash' },
    [],
    (context, { path }) => calls(context).release(resourcePath(path)),
  ),
  create_buffer: scriptFunction(
    'Makes a resource from a copy of the buffer in { buffer = ... }, for the vertices of a mesh. Returns its path.',
    { path: 'string', table: 'table' },
    'hash',
    (context, { path, table }) => calls(context).addBuffer(path, table.buffer),
  ),
  get_buffer: scriptFunction(
    'The contents of a buffer resource. In Lua, writes to it reach the resource; in TypeScript, pass it to setBuffer.',
    { path: 'hash' },
    'any',
    (context, { path }) => calls(context).getBuffer(resourcePath(path)),
  ),
  set_buffer: scriptFunction(
    "Copies a buffer into a resource, for every mesh that uses it. With the option transfer_ownership, Lua's later writes reach it too.",
    { path: 'hash', buffer: 'table', options: 'table?' },
    [],
    (context, { path, buffer }) => calls(context).setBuffer(resourcePath(path), buffer),
  ),
  create_texture: scriptFunction(
    'Makes a texture from { width, height, format }, transparent or from a buffer. Returns its path, which serves as that of an image.',
    { path: 'string', table: 'table', buffer: 'table?' },
    'hash',
    (context, { path, table, buffer }) => calls(context).addTexture(context, path, table, buffer),
  ),
  create_texture_async: scriptFunction(
    'Like create_texture, and in the next step calls callback(self, request_id, { path }).',
    { path: 'string', table: 'table', buffer: 'table?', callback: 'callback?' },
    ['hash', 'number'],
    (context, { path, table, buffer, callback }) =>
      calls(context).addTextureLater(context, path, table, buffer, callback),
  ),
  set_texture: scriptFunction(
    'Writes { width, height, format } pixels, bottom row first, to a texture or an image: at x and y from its bottom left, or else in place of it.',
    { path: 'hash', table: 'table', buffer: 'table' },
    [],
    (context, { path, table, buffer }) => calls(context).setTexture(context, resourcePath(path), table, buffer),
  ),
  get_texture_info: scriptFunction(
    'The width and height of a texture or an image, among others.',
    { path: 'hash' },
    'table',
    (context, { path }) => calls(context).textureInfo(resourcePath(path)),
  ),
  create_atlas: scriptFunction(
    'Makes an atlas from { texture, geometries, animations }. The uvs of a geometry are pixels from the top left. Returns its path.',
    { path: 'string', table: 'table' },
    'hash',
    (context, { path, table }) => calls(context).addAtlas(context, path, table),
  ),
  get_atlas: scriptFunction(
    'The table that create_atlas would make this atlas from.',
    { path: 'hash' },
    'table',
    (context, { path }) => calls(context).getAtlas(resourcePath(path)),
  ),
  set_atlas: scriptFunction(
    'Replaces an atlas, from a table like that of create_atlas.',
    { path: 'hash', table: 'table' },
    [],
    (context, { path, table }) => calls(context).setAtlas(context, resourcePath(path), table),
  ),
};

export const scriptApi: ScriptApi = {
  feature: 'resource',
  modules: [
    {
      name: 'buffer',
      doc: 'Arrays of numbers, for vertices and pixels.',
      functions: buffer,
      constants: constants(
        'The type of a stream.',
        Object.fromEntries(STREAM_TYPES.map((name, i) => [`VALUE_TYPE_${name.toUpperCase()}`, i])),
      ),
    },
    {
      name: 'resource',
      doc: 'Buffers, textures and atlases that scripts make and change.',
      functions: resource,
      constants: {
        ...TEXTURE_KINDS,
        ...constants('Three or four bytes a pixel.', { TEXTURE_FORMAT_RGB: 'rgb', TEXTURE_FORMAT_RGBA: 'rgba' }),
      },
    },
    { name: 'graphics', doc: 'Constants for textures.', luaOnly: true, functions: {}, constants: TEXTURE_KINDS },
  ],
};
