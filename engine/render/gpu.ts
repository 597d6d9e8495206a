import { Camera, LinearSRGBColorSpace, Mesh, Scene, WebGLRenderer, type WebGLRenderTarget } from 'three';
import type { Vec2 } from '../base/math/quaternion';
import { defaultStates, type GpuStates, type TargetSpec } from '../world/gpu-states';
import type { ScreenRect } from '../world/view';
import type { Batch } from './batch';
import type { DrawStyle, Lens, RenderCommand } from './commands';
import type { Material, Solid, Uniform } from './drawing';
import { GpuGeometries } from './gpu-geometries';
import { GpuMaterials } from './gpu-materials';
import { applyStates, BLEND_MODES } from './gpu-states';
import { GpuTargets } from './gpu-targets';
import type { QuadBuffer } from './quad-buffer';
import { QUAD_MATERIAL, SHIFTED_QUAD_MATERIAL } from './quad-material';
import type { StoredTexture } from './texture-store';

const DEFAULT_STATES = defaultStates();

/** For what is drawn without a render script's states, once there is depth to test. */
function depthStates(solid: Solid | undefined): GpuStates {
  const enabled = { ...DEFAULT_STATES.enabled, depth_test: true, cull_face: solid?.isDoubleSided === false };
  return { ...DEFAULT_STATES, enabled, depthMask: solid?.isTranslucent === false };
}

const solidOf = (batch: Batch): Solid | undefined => ('mesh' in batch ? batch.mesh.solid : undefined);

/** The few things that the renderer asks of three.js. One pooled mesh stands for each draw call. */
export class Gpu {
  readonly geometries = new GpuGeometries();
  readonly targets = new GpuTargets();
  readonly materials: GpuMaterials;
  /** What a project's shaders get by declaring it. */
  builtIns: Record<string, Uniform> = {};
  /** A solid has been drawn in this frame. Until then nothing pays for a depth test. */
  hasSolids = false;
  /** Of the screen, in device pixels. */
  size: Vec2;
  /** What a target with no size of its own follows. */
  targetSize: Vec2 = [1, 1];
  private readonly three: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new Camera();
  private readonly pool: Mesh[] = [];
  private batches: readonly Batch[] = [];
  private style: DrawStyle = {};
  isSeeThrough = false;
  /** The shifts of the quads being drawn. */
  private shifts: StoredTexture | undefined;
  /** By the keys of `style.targets`. */
  private boundTargets: [string, StoredTexture][] = [];
  /** It is drawn upside down, so that its top is at v = 0 like that of any picture. */
  private target: WebGLRenderTarget | null = null;

  /** In pixels. A phone's may be as little as 2048. */
  get longestTextureSide(): number {
    return this.three.capabilities.maxTextureSize;
  }

  /** Throws when the browser has no WebGL2. */
  constructor(canvas: HTMLCanvasElement | OffscreenCanvas) {
    this.three = new WebGLRenderer({ canvas, antialias: false, stencil: true, powerPreference: 'high-performance' });
    this.size = [canvas.width, canvas.height];
    this.materials = new GpuMaterials(this.three.getContext() as WebGL2RenderingContext);
    this.three.domElement.addEventListener('webglcontextrestored', () => this.geometries.dropShifts());
    // Colours are blended as they are stored, in sRGB, like every 2D art tool does.
    this.three.outputColorSpace = LinearSRGBColorSpace;
    this.three.autoClear = false;
    this.three.sortObjects = false;
    this.scene.matrixWorldAutoUpdate = false;
    this.camera.matrixWorldAutoUpdate = false;
  }

  /** How many compiled programs the graphics card holds. */
  get programCount(): number {
    return this.three.info.programs?.length ?? 0;
  }

  resize(width: number, height: number): void {
    if (width === this.size[0] && height === this.size[1]) return;
    const { three } = this;
    three.setSize(width, height, false);
    this.size = [three.domElement.width, three.domElement.height];
  }

  /** Chooses where clearing and drawing go. */
  aim(spec: TargetSpec | undefined, { x, y, w, h }: ScreenRect): void {
    const { three } = this;
    const target = spec ? this.targets.get(spec, this.targetSize) : null;
    const [width, height] = target ? [target.width, target.height] : this.size;
    // Edges are rounded, not sizes, so that neighbouring viewports leave no gap.
    const [left, right] = [Math.round(x * width), Math.round((x + w) * width)];
    const [bottom, top] = [Math.round(y * height), Math.round((y + h) * height)];
    const box = [left, target ? height - top : bottom, right - left, top - bottom] as const;
    this.target = target;
    this.builtIns.resolution = [box[2], box[3]];
    three.setRenderTarget(target);
    three.setViewport(...box);
    three.setScissor(...box);
    three.setScissorTest(true);
  }

  clear({ color, depth = false, stencil }: Extract<RenderCommand, { op: 'clear' }>): void {
    const { three } = this;
    const { buffers } = three.state;
    // The page must never show through a game's screen.
    if (color)
      buffers.color.setClear(color[0], color[1], color[2], this.target || this.isSeeThrough ? color[3] : 1, false);
    buffers.color.setMask(true);
    buffers.depth.setMask(true);
    buffers.stencil.setMask(255);
    buffers.stencil.setClear(stencil ?? 0);
    if (color || depth || stencil !== undefined) three.clear(color !== undefined, depth, stencil !== undefined);
  }

  draw(batches: readonly Batch[], quads: QuadBuffer | undefined, lens: Lens, style: DrawStyle = {}): void {
    // Reading a target is what keeps its picture, even in a frame when nothing that reads it is in sight.
    this.boundTargets = Object.entries(style.targets ?? {}).map(([slot, spec]) => {
      const { width, height, texture, depthTexture } = this.targets.get(spec, this.targetSize);
      return [slot, { id: -spec.id, width, height, gpu: (spec.readsDepth && depthTexture) || texture }];
    });
    if (batches.length === 0) return;
    const { camera, geometries } = this;
    camera.matrixWorldInverse.fromArray(lens.view);
    camera.projectionMatrix.fromArray(lens.projection);
    if (this.target) for (const at of [1, 5, 9, 13]) camera.projectionMatrix.elements[at] *= -1;
    const quadGeometry = quads && geometries.ofQuads(quads);
    // A new texture must be drawn with at once: if a part changed first, three.js would upload only that part.
    const isPlain = (batch: Batch): boolean => 'material' in batch && batch.material === QUAD_MATERIAL;
    this.shifts = quads?.hasShifts && batches.some(isPlain) ? geometries.shiftsOf(quads) : undefined;
    this.batches = batches;
    this.style = style;
    this.scene.children = batches.map((batch, i) => {
      const mesh = this.pool[i] ?? this.createMesh(i);
      mesh.geometry = 'mesh' in batch ? geometries.ofMesh(batch.mesh.geometry) : (quadGeometry as Mesh['geometry']);
      const isLine = 'mesh' in batch && batch.mesh.geometry.isLines === true;
      // These flags are all that three.js tells a mesh from lines by.
      if (isLine === mesh.isMesh) Object.assign(mesh, { isMesh: !isLine, isLine, isLineSegments: isLine });
      mesh.material = this.materials.get(this.materialOf(batch)).gpu;
      return mesh;
    });
    this.three.render(this.scene, camera);
  }

  dispose(): void {
    this.geometries.dispose();
    this.materials.dispose();
    this.targets.dispose();
    this.three.dispose();
  }

  private materialOf(batch: Batch): Material {
    if ('mesh' in batch) return (batch.mesh.solid && this.style.material) || batch.mesh.material;
    if (this.style.material) return this.style.material;
    return this.shifts && batch.material === QUAD_MATERIAL ? SHIFTED_QUAD_MATERIAL : batch.material;
  }

  private prepare(batch: Batch): void {
    const { style } = this;
    const solid = solidOf(batch);
    this.hasSolids ||= solid !== undefined;
    const { states = solid || (style.isAmongSolids && this.hasSolids) ? depthStates(solid) : DEFAULT_STATES } = style;
    const material = this.materialOf(batch);
    const program = this.materials.get(material);
    const drawn = 'mesh' in batch ? batch.mesh : batch;
    let { texture } = drawn;
    let overrides: Record<string, Uniform> | undefined = 'mesh' in batch ? batch.mesh.uniforms : undefined;
    if (material.derive) {
      const [view, projection] = [this.camera.matrixWorldInverse.elements, this.camera.projectionMatrix.elements];
      const time = this.builtIns.time as number;
      overrides = { ...overrides, ...material.derive({ view, projection, world: solid?.world, time }) };
    }
    if (style.uniforms) overrides = { ...overrides, ...style.uniforms };
    if (this.shifts && material === SHIFTED_QUAD_MATERIAL) overrides = { ...overrides, shifts: this.shifts };
    for (const [slot, bound] of this.boundTargets) {
      if (slot === '0' || slot === 'image') texture = bound;
      else overrides = { ...overrides, [material.samplers?.[Number(slot)]?.name ?? slot]: bound };
    }
    this.materials.bind(program, material, texture, overrides, this.builtIns, solid?.sampler);
    // A component's own blend mode stands for as long as its own material does.
    const blend = ((style.material || solid) && states.blend) || BLEND_MODES[drawn.blend];
    applyStates(program.gpu, { states, blend, isFlipped: (this.target !== null) !== (solid?.isMirrored ?? false) });
  }

  private createMesh(index: number): Mesh {
    const mesh = new Mesh();
    mesh.frustumCulled = false;
    // Batches share geometries and materials, so what differs between them is set just before each draw.
    mesh.onBeforeRender = (): void => {
      const batch = this.batches[index];
      if ('mesh' in batch) mesh.geometry.setDrawRange(...(batch.mesh.range ?? [0, Number.POSITIVE_INFINITY]));
      else mesh.geometry.setDrawRange(batch.firstQuad * 6, batch.quadCount * 6);
      this.prepare(batch);
    };
    this.pool[index] = mesh;
    return mesh;
  }
}
