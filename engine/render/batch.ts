import type { BlendMode, Material, MeshDraw, Texture } from './drawing';

/** A run of quads that is one draw call. */
export interface QuadBatch {
  material: Material;
  texture: Texture;
  blend: BlendMode;
  firstQuad: number;
  quadCount: number;
}

/** The slot holds whatever its component last drew there. */
export interface MeshBatch {
  mesh: MeshDraw;
}

export type Batch = QuadBatch | MeshBatch;

export type Style = Pick<QuadBatch, 'material' | 'texture' | 'blend'>;

export function hasStyle(batch: Batch | undefined, { material, texture, blend }: Style): batch is QuadBatch {
  return (
    batch !== undefined &&
    'texture' in batch &&
    batch.texture === texture &&
    batch.material.key === material.key &&
    batch.blend === blend
  );
}

/** Adds quads to the last batch if it has their style. It then also covers the blank quads before them, if any. */
export function addQuads(batches: Batch[], style: Style, firstQuad: number, quadCount: number): void {
  const last = batches.length > 0 ? batches[batches.length - 1] : undefined;
  const { material, texture, blend } = style;
  if (hasStyle(last, style)) last.quadCount = firstQuad + quadCount - last.firstQuad;
  else batches.push({ material, texture, blend, firstQuad, quadCount });
}
