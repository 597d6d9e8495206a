import { parseFieldPath } from '../../base/field-path';
import type { Json } from '../../base/json';
import { type Affine, headingOf, transformPoint } from '../../base/math/affine';
import { tidy } from '../../base/math/scalar';

const isZero = (...numbers: number[]): boolean => numbers.every((number) => Math.abs(number) < 1e-9);

/**
 * A value of `position`, `rotation` or `scale`, or of one part such as `position[1]`, in another parent's space. `change`
 * takes points from the old space to the new. Undefined when that value alone cannot express it. Other fields stay.
 */
export function rebaseValue(path: string, value: Json, change: Affine): Json | undefined {
  const [name, axis] = parseFieldPath(path);
  const numbers = [value].flat() as number[];
  if (!numbers.every(Number.isFinite)) return value;
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = change;
  const isFlat = isZero(xz, yz, zx, zy);
  const keepsAxes = isFlat && isZero(xy, yx);
  const keepsShape = isFlat && isZero(xx - yy, xy + yx);
  const eachPart = (map: (part: number, axis: number) => number): Json =>
    typeof value === 'number' ? tidy(map(value, Number(axis ?? 2))) : numbers.map((part, i) => tidy(map(part, i)));

  if (name === 'position') {
    if (keepsAxes) return eachPart((part, i) => part * change[i * 4] + change[9 + i]);
    if (typeof value === 'number') return undefined;
    return transformPoint(change, numbers[0], numbers[1], numbers[2] ?? 0)
      .slice(0, numbers.length)
      .map(tidy);
  }
  if (name === 'rotation')
    return keepsShape ? eachPart((part, i) => part + (i === 2 ? headingOf(change) : 0)) : undefined;
  if (name !== 'scale') return value;
  const size = Math.sqrt(xx * xx + xy * xy);
  const factors = keepsShape ? [size, size, zz] : keepsAxes ? [xx, yy, zz] : undefined;
  return factors && eachPart((part, i) => part * factors[i]);
}
