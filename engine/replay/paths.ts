import type { Vec2 } from '../base/math/quaternion';
import { type Entity, NO_ENTITY } from '../world/entity';
import type { Game } from '../world/game';
import type { World } from '../world/world';
import type { LiveAddress } from './live-values';

/** Past either of these, only the selected object is followed. A point takes 24 bytes. */
const [MAX_OBJECTS, MAX_POINTS] = [1000, 750_000];

/** Where the objects of one play have been. */
export class Paths {
  /** By world and flat id: a step, x and y for each step in which it moved. A jump is preceded by a point of NaN. */
  private readonly worlds = new Map<number, Map<string, number[]>>();
  private pointCount = 0;

  /** Call it once after each step. */
  add(game: Game, selected: LiveAddress | undefined): void {
    for (const world of game.worlds) {
      const { count, entities } = world.state.objects;
      if (count <= MAX_OBJECTS && this.pointCount < MAX_POINTS)
        for (const entity of entities) this.follow(world, entity);
      else if (world.id === selected?.world) this.follow(world, world.find(selected.id));
    }
  }

  /** The unbroken lines that an object travelled between two steps. */
  linesOf({ world, id }: LiveAddress, from: number, to: number): Vec2[][] {
    const points = this.worlds.get(world)?.get(id) ?? [];
    const lines: Vec2[][] = [[]];
    for (let i = 0; i < points.length && points[i] <= to; i += 3) {
      if (points[i + 3] <= from) continue;
      if (Number.isNaN(points[i + 1])) lines.push([]);
      else lines.at(-1)?.push([points[i + 1], points[i + 2]]);
    }
    return lines.filter((line) => line.length > 0);
  }

  /** A copy that ends at this step. */
  until(frame: number): Paths {
    const copy = new Paths();
    for (const [world, byId] of this.worlds) {
      const kept = new Map<string, number[]>();
      copy.worlds.set(world, kept);
      for (const [id, points] of byId) {
        let end = points.length;
        while (end > 0 && points[end - 3] > frame) end -= 3;
        kept.set(id, points.slice(0, end));
        copy.pointCount += end / 3;
      }
    }
    return copy;
  }

  private follow(world: World, entity: Entity): void {
    if (entity === NO_ENTITY) return;
    const byId = this.worlds.get(world.id) ?? new Map<string, number[]>();
    const points = byId.get(world.idOf(entity)) ?? [];
    const [x, y] = world.transforms.worldPosition(entity);
    if (points.at(-2) === x && points.at(-1) === y) return;
    const { frame } = world.game.state;
    const before = points.length;
    if (before === 0) this.worlds.set(world.id, byId.set(world.idOf(entity), points));
    else if (world.transforms.hasTeleported(entity)) points.push(frame, Number.NaN, Number.NaN);
    points.push(frame, x, y);
    this.pointCount += (points.length - before) / 3;
  }
}
