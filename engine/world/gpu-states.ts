/** The simulation records these as plain data, and the renderer acts on them. */
export const BLEND_FACTORS = [
  'zero',
  'one',
  'src_color',
  'one_minus_src_color',
  'dst_color',
  'one_minus_dst_color',
  'src_alpha',
  'one_minus_src_alpha',
  'dst_alpha',
  'one_minus_dst_alpha',
  'src_alpha_saturate',
] as const;
export const COMPARISONS = ['never', 'less', 'equal', 'lequal', 'greater', 'notequal', 'gequal', 'always'] as const;
export const STENCIL_OPERATIONS = [
  'keep',
  'zero',
  'replace',
  'incr',
  'incr_wrap',
  'decr',
  'decr_wrap',
  'invert',
] as const;
export const FACES = ['front', 'back'] as const;
export const SWITCHES = ['blend', 'depth_test', 'stencil_test', 'cull_face', 'polygon_offset_fill'] as const;

export type BlendFactor = (typeof BLEND_FACTORS)[number];
export type Comparison = (typeof COMPARISONS)[number];
export type StencilOperation = (typeof STENCIL_OPERATIONS)[number];

export interface GpuStates {
  enabled: Record<(typeof SWITCHES)[number], boolean>;
  /** Source and destination. Absent while each thing blends in its own mode. */
  blend?: [BlendFactor, BlendFactor];
  colorMask: boolean;
  depthMask: boolean;
  depthFunc: Comparison;
  cullFace: (typeof FACES)[number];
  polygonOffset: [factor: number, units: number];
  stencilMask: number;
  stencilFunc: [Comparison, reference: number, mask: number];
  /** When the stencil test fails, when the depth test does, and when both pass. */
  stencilOp: [StencilOperation, StencilOperation, StencilOperation];
}

export const defaultStates = (): GpuStates => ({
  enabled: { blend: true, depth_test: false, stencil_test: false, cull_face: false, polygon_offset_fill: false },
  colorMask: true,
  depthMask: true,
  depthFunc: 'lequal',
  cullFace: 'back',
  polygonOffset: [0, 0],
  stencilMask: 255,
  stencilFunc: ['always', 0, 255],
  stencilOp: ['keep', 'keep', 'keep'],
});

/** A picture to draw into. It keeps its pixels for as long as every frame uses it, at the same size. */
export interface TargetSpec {
  id: number;
  /** In pixels. Absent when it follows the screen. */
  size?: [number, number];
  isCrisp: boolean;
  hasDepth: boolean;
}
