import type { Affine } from '../../../base/math/affine';
import type { Color } from '../../../document/schema/fields';
import type { Attribute, Geometry, Strip, Texture } from '../../../render/drawing';

const attribute = (count: number, size: number): Attribute => ({
  values: new Float32Array(count * 4 * size),
  size,
  version: 0,
});

/** Quads of one texture that stay on the graphics card, with the attributes that a sprite's material expects. */
export class TileQuads {
  readonly texture: Texture;
  readonly geometry: Geometry;
  /** The x and y of each corner in the layer's space: bottom left, bottom right, top right, top left. */
  readonly corners: Float64Array;
  private readonly attributes: Record<'position' | 'texcoord' | 'color', Attribute>;
  /** Runs of quads that stand at one y in the layer's space, with the number of their indices. */
  private readonly rows: Strip[] = [];
  private placedBy: Affine | undefined;
  private tint: string | undefined;

  constructor(texture: Texture, count: number) {
    this.texture = texture;
    this.corners = new Float64Array(count * 8);
    this.attributes = { position: attribute(count, 3), texcoord: attribute(count, 2), color: attribute(count, 4) };
    this.geometry = { attributes: this.attributes, indices: count };
  }

  /** `uv` is the left, top, width and height of its picture. */
  setPicture(quad: number, [u, v, width, height]: readonly number[]): void {
    const { texcoord } = this.attributes;
    texcoord.values.set([u, v + height, u + width, v + height, u + width, v, u, v], quad * 8);
    texcoord.version++;
  }

  /** Says at which y the next quad stands. */
  addToRow(y: number): void {
    const last = this.rows.at(-1);
    if (last?.y === y) last.count += 6;
    else this.rows.push({ y, first: last ? last.first + last.count : 0, count: 6 });
  }

  /** As it was last placed. A floor, and quads that were given no rows, are one strip beneath everything. */
  strips(isFloor: boolean): Strip[] {
    const { rows, placedBy: m } = this;
    if (isFloor || rows.length === 0 || !m) return [{ y: Infinity, first: 0, count: (this.corners.length / 8) * 6 }];
    return rows.map((row) => ({ ...row, y: m[4] * row.y + m[10] }));
  }

  /** Uploads only when one of the two differs from last time. */
  place(m: Affine, tint: Color): void {
    const { position, color } = this.attributes;
    if (!this.placedBy?.every((value, i) => value === m[i])) {
      const [{ corners }, { values }] = [this, position];
      // Neighbours have equal corners, which stay equal, so no gap can open between them.
      for (let from = 0, to = 0; from < corners.length; from += 2, to += 3) {
        values[to] = m[0] * corners[from] + m[3] * corners[from + 1] + m[9];
        values[to + 1] = m[1] * corners[from] + m[4] * corners[from + 1] + m[10];
        values[to + 2] = m[2] * corners[from] + m[5] * corners[from + 1] + m[11];
      }
      position.version++;
      this.placedBy = m.slice();
    }
    if (this.tint === String(tint)) return;
    for (let at = 0; at < color.values.length; at++) color.values[at] = tint[at & 3];
    color.version++;
    this.tint = String(tint);
  }
}
