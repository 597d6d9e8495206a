import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  declarations: `
  export type StreamValues = Uint8Array | Uint16Array | Uint32Array | Int8Array | Int16Array | Int32Array | Float32Array | Float64Array;
  export interface StreamDeclaration { name: string; type: number; count: number }
  export interface StreamBuffer { count: number; streams: (StreamDeclaration & { values: StreamValues })[] }
  export interface TextureTable { width: number; height: number; format: string; type?: string; x?: number; y?: number; mipmap?: number; compression_type?: string }
  export interface TextureInfo { handle: string; width: number; height: number; depth: number; page_count: number; mipmaps: number; flags: number; type: string }
  export interface AtlasTable {
    texture: string;
    geometries: { uvs: number[]; id?: string; pivot_x?: number; pivot_y?: number; rotated?: boolean; width?: number; height?: number; vertices?: number[]; indices?: number[] }[];
    animations: {
      id: string; frame_start?: number; frame_end?: number; frames?: number[]; playback?: number; fps?: number;
      flip_horizontal?: boolean; flip_vertical?: boolean; width?: number; height?: number;
    }[];
  }`,
  functions: {
    'buffer.*': { buffer: 'StreamBuffer' },
    'buffer.create': { declaration: 'readonly StreamDeclaration[]', returns: 'StreamBuffer' },
    'buffer.get_stream': { returns: 'StreamValues' },
    'buffer.get_bytes': { returns: 'Uint8Array' },
    'buffer.copy_stream': { target: 'StreamValues', source: 'StreamValues' },
    'buffer.copy_buffer': { target: 'StreamBuffer', source: 'StreamBuffer' },
    'resource.*': { buffer: 'StreamBuffer', table: 'TextureTable' },
    'resource.load': { returns: 'StreamBuffer' },
    'resource.create_buffer': { table: '{ buffer: StreamBuffer; transfer_ownership?: boolean }' },
    'resource.get_buffer': { returns: 'StreamBuffer' },
    'resource.set_buffer': { options: '{ transfer_ownership?: boolean }' },
    'resource.create_texture_async': { callback: '(requestId: number, result: { path: string }) => void' },
    'resource.get_texture_info': { returns: 'TextureInfo' },
    'resource.create_atlas': { table: 'AtlasTable' },
    'resource.set_atlas': { table: 'AtlasTable' },
    'resource.get_atlas': { returns: 'AtlasTable' },
  },
};
