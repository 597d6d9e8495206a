import type { Affine, Pose } from '../../base/math/affine';
import type { Vec3, Vec4 } from '../../base/math/quaternion';

export interface Picture {
  /** An index into the model's `images`. */
  image: number;
  /** Across, and down. */
  wrap: 'clamp' | 'repeat' | 'mirror';
  wrapV: Picture['wrap'];
  filter: 'project' | 'nearest';
}

/** A glTF material, with its colours in sRGB. */
export interface SurfaceMaterial {
  name: string;
  color: Vec4;
  emission: Vec3;
  picture?: Picture;
  normalMap?: Picture;
  /** Pixels with less alpha are left out. Negative for one that blends. */
  alphaCutoff: number;
  isDoubleSided: boolean;
  isUnlit: boolean;
}

export interface Primitive {
  /** By the name of the shader's input. `position` and `normal` have three numbers a vertex. */
  inputs: Record<string, { values: Float32Array; size: number }>;
  indices: Uint32Array;
  isLines: boolean;
  finish: SurfaceMaterial;
  /** Four of each for every vertex, in each set. */
  influences: { joints: Float32Array; weights: Float32Array }[];
  /** What each morph target adds. */
  targets: { position?: Float32Array; normal?: Float32Array }[];
}

export interface Skin {
  /** Indices of nodes. */
  joints: number[];
  inverseBinds: Affine[];
}

export interface ModelNode {
  name: string;
  /** An earlier index, or -1. */
  parent: number;
  pose: Pose;
  /** Of its morph targets, at rest. */
  weights: number[];
  meshName: string;
  primitives: Primitive[];
  skin?: Skin;
}

export interface Channel {
  node: number;
  part: keyof Pose | 'weights';
  interpolation: 'step' | 'linear' | 'cubic';
  times: Float32Array;
  /** `width` numbers a key; or for a cubic one, three times that: its in tangent, its value and its out tangent. */
  values: Float32Array;
  width: number;
}

export interface Clip {
  duration: number;
  channels: Channel[];
}

/** What a glTF file holds. It is shared by every component that shows it, and never written to. */
export interface Model {
  /** Parents come before their children. */
  nodes: ModelNode[];
  clips: Map<string, Clip>;
  /** The bytes of each picture, or its path in the project. */
  images: (Uint8Array | string)[];
}
