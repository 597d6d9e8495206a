import {
  Camera,
  Color as GpuColor,
  LinearSRGBColorSpace,
  Mesh,
  type RawShaderMaterial,
  Scene,
  WebGLRenderer,
} from 'three';
import type { Color } from '../document/fields';
import type { Vec2 } from '../math/quaternion';
import type { ScreenRect } from '../world/view';
import type { Batch } from './draw-queue';
import { GpuGeometries } from './gpu-geometries';
import { GpuMaterials } from './gpu-materials';
import type { QuadBuffer } from './quad-buffer';

/** The few things that the renderer asks of three.js. One pooled mesh stands for each draw call. */
export class Gpu {
  readonly geometries = new GpuGeometries();
  private readonly materials = new GpuMaterials();
  private readonly three: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new Camera();
  private readonly pool: Mesh[] = [];
  private readonly clearColor = new GpuColor();
  private batches: readonly Batch[] = [];

  /** Throws when the browser has no WebGL2. */
  constructor(canvas: HTMLCanvasElement | OffscreenCanvas) {
    this.three = new WebGLRenderer({ canvas, antialias: false, powerPreference: 'high-performance' });
    // Colours are blended as they are stored, in sRGB, like every 2D art tool does.
    this.three.outputColorSpace = LinearSRGBColorSpace;
    this.three.autoClear = false;
    this.three.sortObjects = false;
    this.three.setScissorTest(true);
    this.scene.matrixWorldAutoUpdate = false;
    this.camera.matrixWorldAutoUpdate = false;
  }

  get size(): Vec2 {
    return [this.three.domElement.width, this.three.domElement.height];
  }

  resize(width: number, height: number): void {
    if (width !== this.size[0] || height !== this.size[1]) this.three.setSize(width, height, false);
  }

  setViewport({ x, y, w, h }: ScreenRect): void {
    const [width, height] = this.size;
    // Edges are rounded, not sizes, so that neighbouring viewports leave no gap.
    const [left, bottom] = [Math.round(x * width), Math.round(y * height)];
    const box = [left, bottom, Math.round((x + w) * width) - left, Math.round((y + h) * height) - bottom] as const;
    this.three.setViewport(...box);
    this.three.setScissor(...box);
    this.three.setScissorTest(true);
  }

  clear(color: Color | undefined, depth: boolean): void {
    if (color) this.three.setClearColor(this.clearColor.setRGB(color[0], color[1], color[2]), 1);
    if (depth) this.three.state.buffers.depth.setMask(true);
    if (color || depth) this.three.clear(color !== undefined, depth, false);
  }

  setMatrices(view: readonly number[], projection: readonly number[]): void {
    this.camera.matrixWorldInverse.fromArray(view);
    this.camera.projectionMatrix.fromArray(projection);
  }

  draw(batches: readonly Batch[], quads: QuadBuffer): void {
    if (batches.length === 0) return;
    const quadGeometry = this.geometries.ofQuads(quads);
    this.batches = batches;
    this.scene.children = batches.map((batch, i) => {
      const mesh = this.pool[i] ?? this.createMesh(i);
      const { material, blend } = 'mesh' in batch ? batch.mesh : batch;
      mesh.geometry = 'mesh' in batch ? this.geometries.ofMesh(batch.mesh.geometry) : quadGeometry;
      mesh.material = this.materials.get(material, blend);
      return mesh;
    });
    this.three.render(this.scene, this.camera);
  }

  dispose(): void {
    this.geometries.dispose();
    this.materials.dispose();
    this.three.dispose();
  }

  private createMesh(index: number): Mesh {
    const mesh = new Mesh();
    mesh.frustumCulled = false;
    // Batches share geometries and materials, so what differs between them is set just before each draw.
    mesh.onBeforeRender = (): void => {
      const batch = this.batches[index];
      const gpuMaterial = mesh.material as RawShaderMaterial;
      if ('mesh' in batch) {
        this.materials.bind(gpuMaterial, batch.mesh.material, batch.mesh.texture, batch.mesh.uniforms);
      } else {
        mesh.geometry.setDrawRange(batch.firstQuad * 6, batch.quadCount * 6);
        this.materials.bind(gpuMaterial, batch.material, batch.texture);
      }
    };
    this.pool[index] = mesh;
    return mesh;
  }
}
