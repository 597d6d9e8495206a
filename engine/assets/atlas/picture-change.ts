import type { Json } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import type { Finding } from '../../base/problem';

/** A picture that is cut into cells, as its file recorded it and as it is now. */
export interface CutPicture {
  image: string;
  /** The path of the field that has the recorded size. */
  field: string;
  recorded: Vec2;
  size: Vec2;
  /** From one cell to the next, in pixels. */
  pitch: Vec2;
  /** The values that cut the same cells out of a picture that is `factor` times as large. */
  scaled(factor: number): { field: string; value: Json }[];
}

/**
 * A picture that has gained whole columns or rows is followed, and is no problem. Any other change may have moved what
 * is in the cells, which only a person can tell.
 */
export function checkPictureChange({ image, field, recorded, size, pitch, scaled }: CutPicture): Finding[] {
  if (recorded.includes(0) || (recorded[0] === size[0] && recorded[1] === size[1])) return [];
  const change = `${image} was ${recorded.join(' by ')} pixels when it was cut up, and is now ${size.join(' by ')}.`;
  const accept = { field, value: size };
  const factor = size[0] / recorded[0];
  const rescaling =
    factor === size[1] / recorded[1] && (Number.isInteger(factor) || Number.isInteger(1 / factor))
      ? scaled(factor)
      : undefined;
  if (rescaling?.flatMap(({ value }) => value).every(Number.isInteger)) {
    const message = `${change} If it was scaled, scale the cells too. If not, set Picture size to its new size.`;
    return [
      { severity: 'warning', field, message, quickFix: { label: 'Scale the cells', set: [...rescaling, accept] } },
    ];
  }
  if (size.every((side, axis) => side >= recorded[axis] && (side - recorded[axis]) % pitch[axis] === 0)) return [];
  const message = `${change} That is not a gain of whole columns or rows, so its cells may have moved. Check them, or restore the picture.`;
  return [{ severity: 'warning', field, message, quickFix: { label: 'Accept the new size', set: [accept] } }];
}
