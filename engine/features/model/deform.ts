import type { Model, ModelNode, Primitive, Skin } from '../../assets/gltf/model';
import { AFFINE_LENGTH, type Affine, multiplyAt } from '../../base/math/affine';
import type { Vec3 } from '../../base/math/quaternion';
import { type Posture, postureOf } from './pose';

export interface Vertices {
  position: Float32Array;
  normal: Float32Array;
}

/** Its vertices end up in the model's space, whatever its own node does. */
export const isSkinned = ({ skin }: ModelNode, { influences }: Primitive): boolean =>
  skin !== undefined && influences.length > 0;

function morph({ inputs, targets }: Primitive, weights: readonly number[], out: Vertices): void {
  for (const name of ['position', 'normal'] as const) {
    const values = out[name];
    if (!inputs[name]) continue;
    values.set(inputs[name].values);
    for (const [i, { [name]: change }] of targets.entries()) {
      const weight = weights[i];
      if (change && weight) for (let at = 0; at < values.length; at++) values[at] += change[at] * weight;
    }
  }
}

function bend(
  { influences }: Primitive,
  skin: Skin,
  matrices: readonly Affine[],
  { position, normal }: Vertices,
): void {
  const bones = new Float64Array(skin.joints.length * AFFINE_LENGTH);
  for (const [i, joint] of skin.joints.entries())
    multiplyAt(bones, i * AFFINE_LENGTH, matrices[joint], 0, skin.inverseBinds[i], 0);
  const m = new Float64Array(AFFINE_LENGTH);
  for (let at = 0, slot = 0; at < position.length; at += 3, slot += 4) {
    for (let i = 0; i < AFFINE_LENGTH; i++) m[i] = 0;
    for (const { joints, weights } of influences) {
      for (let k = slot; k < slot + 4; k++) {
        const weight = weights[k];
        const bone = joints[k] * AFFINE_LENGTH;
        if (weight !== 0) for (let i = 0; i < AFFINE_LENGTH; i++) m[i] += bones[bone + i] * weight;
      }
    }
    turn(m, position, at, 1);
    turn(m, normal, at, 0);
  }
}

/** In place. `w` is 1 for a point and 0 for a direction. */
function turn(m: Affine, values: Float32Array, at: number, w: number): void {
  const x = values[at];
  const y = values[at + 1];
  const z = values[at + 2];
  for (let i = 0; i < 3; i++) values[at + i] = m[i] * x + m[i + 3] * y + m[i + 6] * z + m[i + 9] * w;
}

export const verticesFor = ({ inputs }: Primitive): Vertices => ({
  position: new Float32Array(inputs.position.values.length),
  normal: new Float32Array(inputs.position.values.length),
});

/** Morphs and skins on the CPU, so that any material can draw an animated model. */
export function deform(
  node: ModelNode,
  primitive: Primitive,
  weights: readonly number[],
  { matrices }: Posture,
  out: Vertices,
): void {
  morph(primitive, weights, out);
  if (node.skin && isSkinned(node, primitive)) bend(primitive, node.skin, matrices, out);
}

export interface Box {
  min: Vec3;
  max: Vec3;
}

export function boxAround(boxes: readonly (Box | undefined)[]): Box | undefined {
  return boxes.reduce(
    (a, b) =>
      a && b
        ? {
            min: a.min.map((v, i) => Math.min(v, b.min[i])) as Vec3,
            max: a.max.map((v, i) => Math.max(v, b.max[i])) as Vec3,
          }
        : (a ?? b),
    undefined,
  );
}

const restBoxes = new WeakMap<Model, (Box | undefined)[]>();

/** By node: what its mesh fills at rest, in the model's space. */
export function boxesOf(model: Model): (Box | undefined)[] {
  const known = restBoxes.get(model);
  if (known) return known;
  const posture = postureOf(model, []);
  const boxOf = (node: ModelNode, index: number, primitive: Primitive): Box | undefined => {
    const vertices = verticesFor(primitive);
    deform(node, primitive, node.weights, posture, vertices);
    const { position } = vertices;
    const box: Box = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
    for (let at = 0; at < position.length; at += 3) {
      if (!isSkinned(node, primitive)) turn(posture.matrices[index], position, at, 1);
      for (let i = 0; i < 3; i++) {
        box.min[i] = Math.min(box.min[i], position[at + i]);
        box.max[i] = Math.max(box.max[i], position[at + i]);
      }
    }
    return position.length > 0 ? box : undefined;
  };
  restBoxes.set(
    model,
    model.nodes.map((node, i) => boxAround(node.primitives.map((primitive) => boxOf(node, i, primitive)))),
  );
  return boxesOf(model);
}
