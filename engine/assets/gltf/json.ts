/** The part of glTF 2.0 that is read. A file may hold anything, so none of it is to be trusted. */
export interface GltfJson {
  asset?: { version?: string };
  extensionsRequired?: string[];
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: NodeJson[];
  meshes?: { name?: string; weights?: number[]; primitives: PrimitiveJson[] }[];
  skins?: { joints: number[]; inverseBindMatrices?: number }[];
  animations?: AnimationJson[];
  materials?: MaterialJson[];
  textures?: { source?: number; sampler?: number; extensions?: { EXT_texture_webp?: { source: number } } }[];
  samplers?: { magFilter?: number; wrapS?: number; wrapT?: number }[];
  images?: { uri?: string; bufferView?: number }[];
  accessors?: AccessorJson[];
  bufferViews?: { buffer: number; byteOffset?: number; byteLength: number; byteStride?: number }[];
  buffers?: { uri?: string }[];
}

export interface NodeJson {
  name?: string;
  children?: number[];
  mesh?: number;
  skin?: number;
  weights?: number[];
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
}

export interface PrimitiveJson {
  attributes: Record<string, number | undefined>;
  targets?: Record<string, number | undefined>[];
  indices?: number;
  material?: number;
  mode?: number;
}

export interface AnimationJson {
  name?: string;
  channels: { sampler: number; target: { node?: number; path: string } }[];
  samplers: { input: number; output: number; interpolation?: string }[];
}

export interface TextureUseJson {
  index: number;
  texCoord?: number;
  extensions?: { KHR_texture_transform?: { offset?: number[]; scale?: number[]; rotation?: number } };
}

export interface MaterialJson {
  name?: string;
  pbrMetallicRoughness?: { baseColorFactor?: number[]; baseColorTexture?: TextureUseJson };
  normalTexture?: TextureUseJson;
  emissiveTexture?: TextureUseJson;
  emissiveFactor?: number[];
  alphaMode?: string;
  alphaCutoff?: number;
  doubleSided?: boolean;
  extensions?: {
    KHR_materials_unlit?: object;
    KHR_materials_pbrSpecularGlossiness?: { diffuseFactor?: number[]; diffuseTexture?: TextureUseJson };
  };
}

export interface Place {
  bufferView?: number;
  byteOffset?: number;
}

export interface AccessorJson extends Place {
  componentType: number;
  type: string;
  count: number;
  normalized?: boolean;
  sparse?: { count: number; indices: Place & { componentType: number }; values: Place };
}
