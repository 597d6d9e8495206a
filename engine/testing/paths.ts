import { createRandom, nextFloat } from '../base/math/random';
import type { PathData, PathPoint } from '../features/path/schema';

/** Corners and curves round the origin, in order of angle. Without `curved` it is closed, and never crosses itself. */
export function randomPath(seed: number, curved = true): PathData {
  const state = createRandom(seed);
  const between = (min: number, max: number) => min + nextFloat(state) * (max - min);
  const count = Math.floor(between(4, 14));
  const handle = () => (curved && between(0, 1) < 0.7 ? [between(-150, 150), between(-150, 150)] : [0, 0]);
  const points = Array.from({ length: count }, (_, i) => {
    const [angle, radius] = [((i + between(0, 0.8)) * 2 * Math.PI) / count, between(50, 400)];
    return { position: [radius * Math.cos(angle), radius * Math.sin(angle)], in: handle(), out: handle() } as PathPoint;
  });
  return { closed: !curved || seed % 2 === 0, points: seed % 3 === 0 ? points.reverse() : points };
}
