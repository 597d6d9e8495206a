import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Sphere,
} from 'three';
import type { Geometry } from './drawing';
import { QUAD_WORDS, type QuadBuffer, quadIndices, VERTEX_WORDS } from './quad-buffer';

function createGeometry(indices: Uint32Array): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  geometry.boundingSphere = new Sphere();
  return geometry;
}

interface QuadEntry {
  gpu: BufferGeometry;
  floats: InterleavedBuffer;
  colors: BufferAttribute;
}

/** Keeps the GPU's copies of quad buffers and meshes current, uploading only what changed. */
export class GpuGeometries {
  /** Bytes sent since the count was last cleared. */
  uploadedBytes = 0;
  private readonly quads = new Map<QuadBuffer, QuadEntry>();
  private readonly meshes = new Map<Geometry, { gpu: BufferGeometry; versions: Record<string, number> }>();

  ofQuads(buffer: QuadBuffer): BufferGeometry {
    let entry = this.quads.get(buffer);
    if (entry?.floats.array !== buffer.floats) {
      entry?.gpu.dispose();
      const gpu = createGeometry(quadIndices(buffer.floats.length / QUAD_WORDS));
      const floats = new InterleavedBuffer(buffer.floats, VERTEX_WORDS).setUsage(DynamicDrawUsage);
      const colors = new BufferAttribute(buffer.colorBytes, 4, true).setUsage(DynamicDrawUsage);
      gpu.setAttribute('position', new InterleavedBufferAttribute(floats, 3, 0));
      gpu.setAttribute('texcoord', new InterleavedBufferAttribute(floats, 2, 3));
      gpu.setAttribute('color', colors);
      entry = { gpu, floats, colors };
      this.quads.set(buffer, entry);
    }
    const count = buffer.changedTo - buffer.changedFrom;
    if (count > 0) {
      entry.floats.addUpdateRange(buffer.changedFrom * QUAD_WORDS, count * QUAD_WORDS);
      entry.colors.addUpdateRange(buffer.changedFrom * 16, count * 16);
      entry.floats.needsUpdate = true;
      entry.colors.needsUpdate = true;
      this.uploadedBytes += count * (QUAD_WORDS * 4 + 16);
      buffer.markUploaded();
    }
    return entry.gpu;
  }

  ofMesh(geometry: Geometry): BufferGeometry {
    const { indices, attributes } = geometry;
    let entry = this.meshes.get(geometry);
    if (!entry) {
      entry = { gpu: createGeometry(typeof indices === 'number' ? quadIndices(indices) : indices), versions: {} };
      for (const [name, { values, size }] of Object.entries(attributes))
        entry.gpu.setAttribute(name, new BufferAttribute(values, size));
      this.uploadedBytes += entry.gpu.index?.array.byteLength ?? 0;
      this.meshes.set(geometry, entry);
    }
    for (const [name, { version, values }] of Object.entries(attributes)) {
      if (entry.versions[name] === version) continue;
      entry.versions[name] = version;
      entry.gpu.getAttribute(name).needsUpdate = true;
      this.uploadedBytes += values.byteLength;
    }
    return entry.gpu;
  }

  /** Frees the meshes that are not in `used`. */
  sweep(used: ReadonlySet<Geometry>): void {
    for (const [geometry, { gpu }] of this.meshes) {
      if (used.has(geometry)) continue;
      gpu.dispose();
      this.meshes.delete(geometry);
    }
  }

  dispose(): void {
    this.sweep(new Set());
    for (const { gpu } of this.quads.values()) gpu.dispose();
    this.quads.clear();
  }
}
