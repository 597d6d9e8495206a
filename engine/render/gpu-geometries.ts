import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Sphere } from 'three';
import type { Geometry } from './drawing';
import { type QuadBuffer, quadIndices } from './quad-buffer';

function createGeometry(indices: Uint32Array): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  geometry.boundingSphere = new Sphere();
  return geometry;
}

const attributeOf = (geometry: BufferGeometry, name: string): BufferAttribute =>
  geometry.getAttribute(name) as BufferAttribute;

/** Keeps the GPU's copies of quad buffers and meshes current, uploading only what changed. */
export class GpuGeometries {
  /** Bytes sent since the count was last cleared. */
  uploadedBytes = 0;
  private readonly quads = new Map<QuadBuffer, BufferGeometry>();
  private readonly meshes = new Map<Geometry, { gpu: BufferGeometry; versions: Record<string, number> }>();

  ofQuads(buffer: QuadBuffer): BufferGeometry {
    let gpu = this.quads.get(buffer);
    if (!gpu || attributeOf(gpu, 'position').array !== buffer.positions) {
      gpu?.dispose();
      gpu = createGeometry(quadIndices(buffer.positions.length / 12));
      gpu.setAttribute('position', new BufferAttribute(buffer.positions, 3).setUsage(DynamicDrawUsage));
      gpu.setAttribute('texcoord', new BufferAttribute(buffer.texcoords, 2).setUsage(DynamicDrawUsage));
      gpu.setAttribute('color', new BufferAttribute(buffer.colorBytes, 4, true).setUsage(DynamicDrawUsage));
      this.quads.set(buffer, gpu);
    }
    for (const [first, count] of buffer.moved.take(buffer.count))
      this.upload(attributeOf(gpu, 'position'), first * 4, count * 4);
    for (const [first, count] of buffer.repainted.take(buffer.count))
      for (const name of ['texcoord', 'color']) this.upload(attributeOf(gpu, name), first * 4, count * 4);
    return gpu;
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
    for (const [name, { version, changed }] of Object.entries(attributes)) {
      if (entry.versions[name] === version) continue;
      const attribute = attributeOf(entry.gpu, name);
      const runs = (entry.versions[name] === version - 1 && changed) || [[0, attribute.count]];
      for (const [first, count] of runs) this.upload(attribute, first, count);
      entry.versions[name] = version;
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
    for (const gpu of this.quads.values()) gpu.dispose();
    this.quads.clear();
  }

  private upload(attribute: BufferAttribute, firstVertex: number, count: number): void {
    if (count === 0) return;
    const { itemSize, array } = attribute;
    attribute.addUpdateRange(firstVertex * itemSize, count * itemSize);
    attribute.needsUpdate = true;
    this.uploadedBytes += count * itemSize * array.BYTES_PER_ELEMENT;
  }
}
