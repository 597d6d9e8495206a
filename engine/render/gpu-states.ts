import {
  AlwaysDepth,
  AlwaysStencilFunc,
  BackSide,
  type BlendingDstFactor,
  CustomBlending,
  DecrementStencilOp,
  DecrementWrapStencilOp,
  DoubleSide,
  DstAlphaFactor,
  DstColorFactor,
  EqualDepth,
  EqualStencilFunc,
  FrontSide,
  GreaterDepth,
  GreaterEqualDepth,
  GreaterEqualStencilFunc,
  GreaterStencilFunc,
  IncrementStencilOp,
  IncrementWrapStencilOp,
  InvertStencilOp,
  KeepStencilOp,
  LessDepth,
  LessEqualDepth,
  LessEqualStencilFunc,
  LessStencilFunc,
  NeverDepth,
  NeverStencilFunc,
  NoBlending,
  NotEqualDepth,
  NotEqualStencilFunc,
  OneFactor,
  OneMinusDstAlphaFactor,
  OneMinusDstColorFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  type RawShaderMaterial,
  ReplaceStencilOp,
  SrcAlphaFactor,
  SrcAlphaSaturateFactor,
  SrcColorFactor,
  ZeroFactor,
  ZeroStencilOp,
} from 'three';
import type { BlendFactor, GpuStates } from '../world/gpu-states';
import type { BlendMode } from './drawing';

/** For premultiplied colours. */
export const BLEND_MODES: Record<BlendMode, [BlendFactor, BlendFactor]> = {
  alpha: ['one', 'one_minus_src_alpha'],
  add: ['one', 'one'],
  multiply: ['dst_color', 'one_minus_src_alpha'],
  screen: ['one_minus_dst_color', 'one'],
};

const FACTORS = {
  zero: ZeroFactor,
  one: OneFactor,
  src_color: SrcColorFactor,
  one_minus_src_color: OneMinusSrcColorFactor,
  dst_color: DstColorFactor,
  one_minus_dst_color: OneMinusDstColorFactor,
  src_alpha: SrcAlphaFactor,
  one_minus_src_alpha: OneMinusSrcAlphaFactor,
  dst_alpha: DstAlphaFactor,
  one_minus_dst_alpha: OneMinusDstAlphaFactor,
  src_alpha_saturate: SrcAlphaSaturateFactor,
};

const COMPARISONS = {
  never: [NeverDepth, NeverStencilFunc],
  less: [LessDepth, LessStencilFunc],
  equal: [EqualDepth, EqualStencilFunc],
  lequal: [LessEqualDepth, LessEqualStencilFunc],
  greater: [GreaterDepth, GreaterStencilFunc],
  notequal: [NotEqualDepth, NotEqualStencilFunc],
  gequal: [GreaterEqualDepth, GreaterEqualStencilFunc],
  always: [AlwaysDepth, AlwaysStencilFunc],
} as const;

const OPERATIONS = {
  keep: KeepStencilOp,
  zero: ZeroStencilOp,
  replace: ReplaceStencilOp,
  incr: IncrementStencilOp,
  incr_wrap: IncrementWrapStencilOp,
  decr: DecrementStencilOp,
  decr_wrap: DecrementWrapStencilOp,
  invert: InvertStencilOp,
};

export interface DrawStates {
  states: GpuStates;
  blend: [BlendFactor, BlendFactor];
  /** The picture is being drawn upside down, which turns every triangle over. */
  isFlipped: boolean;
}

export function applyStates(gpu: RawShaderMaterial, { states, blend, isFlipped }: DrawStates): void {
  const { enabled, stencilFunc, stencilOp } = states;
  gpu.blending = enabled.blend ? CustomBlending : NoBlending;
  gpu.blendSrc = FACTORS[blend[0]];
  gpu.blendDst = FACTORS[blend[1]] as BlendingDstFactor;
  gpu.colorWrite = states.colorMask;
  gpu.depthTest = enabled.depth_test;
  gpu.depthWrite = gpu.depthTest && states.depthMask;
  gpu.depthFunc = COMPARISONS[states.depthFunc][0];
  gpu.side = enabled.cull_face ? ((states.cullFace === 'back') === isFlipped ? BackSide : FrontSide) : DoubleSide;
  gpu.polygonOffset = enabled.polygon_offset_fill;
  [gpu.polygonOffsetFactor, gpu.polygonOffsetUnits] = states.polygonOffset;
  gpu.stencilWrite = enabled.stencil_test;
  gpu.stencilWriteMask = states.stencilMask;
  gpu.stencilFunc = COMPARISONS[stencilFunc[0]][1];
  gpu.stencilRef = stencilFunc[1];
  gpu.stencilFuncMask = stencilFunc[2];
  gpu.stencilFail = OPERATIONS[stencilOp[0]];
  gpu.stencilZFail = OPERATIONS[stencilOp[1]];
  gpu.stencilZPass = OPERATIONS[stencilOp[2]];
}
