import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { nextFloat, type RandomState } from '@diorama/engine/base/math/random';
import { minus, plus } from '@diorama/engine/base/math/vec2';
import { distance, roundTo } from '../../viewport/geometry';

/** Lengths are world units. */
export interface BrushSettings {
  prefabs: readonly string[];
  /** The least distance between two of its prefabs. */
  spacing: number;
  /** How far from the stroke they may land. At 0 they lie on it. */
  radius: number;
  minScale: number;
  maxScale: number;
  /** Degrees either way. */
  turn: number;
  /** Half of them are mirrored. */
  flips: boolean;
}

export interface Placement {
  prefab: string;
  point: Vec2;
  rotation: number;
  scale: Vec2;
}

export const MAX_PER_STROKE = 2000;
/** Places tried at each dab, for each one that would fit in the brush. */
const TRIES_PER_PLACE = 3;
/** Dabs to one spacing along the stroke. With fewer, a row would be visibly uneven. */
const DABS = 64;

/** One stroke of the prefab brush. The same seed and points give the same placements. */
export class Scatter {
  readonly placements: Placement[] = [];
  private readonly settings: BrushSettings;
  private readonly random: RandomState;
  /** By a square as wide as the spacing, the points that are taken in it. */
  private readonly taken = new Map<string, Vec2[]>();
  private last: Vec2 | undefined;
  /** What was in the way of the last try, and most likely is in the way of the next. */
  private obstacle: Vec2 | undefined;

  /** `occupied` are the places of what has been put down before. */
  constructor(settings: BrushSettings, random: RandomState, occupied: readonly Vec2[]) {
    this.settings = settings;
    this.random = random;
    for (const point of occupied) this.take(point);
  }

  /** `snap` gives the place that a point stands for. */
  strokeTo(to: Vec2, snap: (point: Vec2) => Vec2): void {
    const { spacing, radius } = this.settings;
    const from = this.last ?? to;
    const dabs =
      Math.min(Math.ceil(distance(from, to) / Math.max(spacing / DABS, radius / 2)), MAX_PER_STROKE * DABS) || 1;
    const tries =
      radius === 0 ? 1 : Math.min(Math.ceil(TRIES_PER_PLACE * Math.PI * (radius / spacing) ** 2), MAX_PER_STROKE);
    this.last = to;
    for (let dab = 1; dab <= dabs; dab++) {
      for (let i = 0; i < tries && this.placements.length < MAX_PER_STROKE; i++) {
        const [angle, reach] = [this.between(0, 2 * Math.PI), radius * Math.sqrt(this.between(0, 1))];
        const point = snap(plus(plus(from, minus(to, from), dab / dabs), [Math.cos(angle), Math.sin(angle)], reach));
        if (this.isFree(point)) this.place(point);
      }
    }
  }

  private between(low: number, high: number): number {
    return low + (high - low) * nextFloat(this.random);
  }

  private squareOf(point: Vec2, across = 0, up = 0): string {
    const [x, y] = point.map((value) => Math.floor(value / this.settings.spacing));
    return `${x + across} ${y + up}`;
  }

  private take(point: Vec2): void {
    const square = this.squareOf(point);
    this.taken.set(square, [...(this.taken.get(square) ?? []), point]);
  }

  private isFree(point: Vec2): boolean {
    const isTooNear = (other: Vec2): boolean => distance(other, point) < this.settings.spacing;
    if (this.obstacle && isTooNear(this.obstacle)) return false;
    const near = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => this.taken.get(this.squareOf(point, x, y)) ?? []));
    this.obstacle = near.find(isTooNear);
    return !this.obstacle;
  }

  private place(point: Vec2): void {
    const { prefabs, minScale, maxScale, turn, flips } = this.settings;
    const scale = roundTo(this.between(minScale, maxScale), 0.01);
    this.take(point);
    this.placements.push({
      prefab: prefabs[Math.floor(this.between(0, prefabs.length))],
      point,
      rotation: roundTo(this.between(-turn, turn), 1),
      scale: [flips && this.between(0, 1) < 0.5 ? -scale : scale, scale],
    });
  }
}
