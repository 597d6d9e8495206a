import { BufferAttribute, BufferGeometry, DataTexture, DynamicDrawUsage, FloatType, RGBAFormat, Sphere } from 'three';
import type { Geometry } from './drawing';
import { type QuadBuffer, quadIndices } from './quad-buffer';
import { SHIFT_ROW_TEXELS } from './quad-material';
import type { StoredTexture } from './texture-store';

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
  private readonly shifts = new Map<QuadBuffer, StoredTexture>();
  private readonly meshes = new Map<Geometry, { gpu: BufferGeometry; versions: Record<string, number> }>();

  ofQuads(buffer: QuadBuffer): BufferGeometry {
    let gpu = this.quads.get(buffer);
    const { sorted, capacity } = buffer;
    const length = capacity * 6 + sorted.indices.length;
    if (!gpu || attributeOf(gpu, 'position').array !== buffer.positions || gpu.index?.count !== length) {
      gpu?.dispose();
      gpu = createGeometry(quadIndices(length / 6));
      sorted.hasChanged = sorted.indices.length > 0;
      gpu.setAttribute('position', new BufferAttribute(buffer.positions, 3).setUsage(DynamicDrawUsage));
      gpu.setAttribute('texcoord', new BufferAttribute(buffer.texcoords, 2).setUsage(DynamicDrawUsage));
      gpu.setAttribute('color', new BufferAttribute(buffer.colorBytes, 4, true).setUsage(DynamicDrawUsage));
      this.quads.set(buffer, gpu);
    }
    if (sorted.hasChanged && gpu.index) {
      gpu.index.array.set(sorted.indices, capacity * 6);
      this.upload(gpu.index, capacity * 6, sorted.indices.length);
      sorted.hasChanged = false;
    }
    for (const [first, count] of buffer.moved.take(buffer.count))
      this.upload(attributeOf(gpu, 'position'), first * 4, count * 4);
    for (const [first, count] of buffer.repainted.take(buffer.count))
      for (const name of ['texcoord', 'color']) this.upload(attributeOf(gpu, name), first * 4, count * 4);
    return gpu;
  }

  /** A texture of the buffer's shifts, if it has any. */
  shiftsOf(buffer: QuadBuffer): StoredTexture | undefined {
    if (!buffer.hasShifts) return undefined;
    const runs = buffer.shifted.take(buffer.count);
    const known = this.shifts.get(buffer);
    const rowLength = Math.min(SHIFT_ROW_TEXELS * 4, buffer.shifts.length);
    if ((known?.gpu as DataTexture | undefined)?.image.data !== buffer.shifts || !known) {
      known?.gpu.dispose();
      const [width, height] = [rowLength / 4, buffer.shifts.length / rowLength];
      const gpu = Object.assign(new DataTexture(buffer.shifts, width, height, RGBAFormat, FloatType), {
        needsUpdate: true,
      });
      this.shifts.set(buffer, { id: 0, width, height, gpu });
      this.uploadedBytes += buffer.shifts.byteLength;
      return this.shifts.get(buffer);
    }
    if (runs.length === 0) return known;
    known.gpu.needsUpdate = true;
    const changedBytes = runs.reduce((sum, [, count]) => sum + count * 8, 0);
    // With no ranges it is uploaded in one call, which is quicker than most of it in many.
    const isWhole = changedBytes * 3 > buffer.shifts.byteLength;
    this.uploadedBytes += isWhole ? buffer.shifts.byteLength : changedBytes;
    for (const [first, count] of isWhole ? [] : runs) {
      // three.js takes whole texels, and no range that leaves its row.
      const end = Math.ceil((first + count) / 2) * 4;
      for (let at = first * 2; at < end; ) {
        const length = Math.min(end - at, rowLength - (at % rowLength));
        known.gpu.addUpdateRange(at, length);
        at += length;
      }
    }
    return known;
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
    this.dropShifts();
  }

  /** Frees the textures of shifts. Each is uploaded whole when it is next needed. */
  dropShifts(): void {
    for (const { gpu } of this.shifts.values()) gpu.dispose();
    this.shifts.clear();
  }

  private upload(attribute: BufferAttribute, firstVertex: number, count: number): void {
    if (count === 0) return;
    const { itemSize, array } = attribute;
    attribute.addUpdateRange(firstVertex * itemSize, count * itemSize);
    attribute.needsUpdate = true;
    this.uploadedBytes += count * itemSize * array.BYTES_PER_ELEMENT;
  }
}
