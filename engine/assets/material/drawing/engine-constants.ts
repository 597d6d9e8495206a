import { IDENTITY_4, invert4, type Mat4, multiply4, transpose4 } from '../../../base/math/matrix4';
import type { DrawEnvironment, Material } from '../../../render/drawing';
import type { MaterialData } from '../format';

type EngineConstants = MaterialData['engineConstants'];

/** Defold gives these to a vertex shader as inputs, with no word in the material. */
export const MATRIX_INPUTS: EngineConstants = [
  { name: 'mtx_world', value: 'world' },
  { name: 'mtx_normal', value: 'normal' },
];

/** Every name but `normal` lists its factors, in the order that they apply. */
function matrixOf(name: string, situation: DrawEnvironment): Mat4 {
  if (name === 'normal')
    return transpose4(invert4(matrixOf('worldView', situation)).with(12, 0).with(13, 0).with(14, 0));
  const { world, view, projection } = situation;
  const factors = [/^world/.test(name) && world, /view/i.test(name) && view, /projection/i.test(name) && projection];
  const [first = IDENTITY_4, ...rest] = factors.flatMap((factor) => (factor ? [factor] : []));
  const product = rest.reduce((before, factor) => multiply4(factor, before), first);
  return name.endsWith('Inverse') ? invert4(product) : product;
}

/** `dt` is the length of a step. */
export function deriverOf(constants: EngineConstants, dt: number): Material['derive'] {
  if (constants.length === 0) return undefined;
  return (situation) =>
    Object.fromEntries(
      constants.map(({ name, value }) => [
        name,
        value === 'time' ? [situation.time, dt, 0, 0] : matrixOf(value, situation),
      ]),
    );
}
