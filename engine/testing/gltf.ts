/**
 * A model of our own: a green strip 20 wide and 100 tall, whose top edge follows the bone "tip". In one second "swing"
 * turns that bone a quarter turn about the strip's foot, "slide" moves it 100 to the right, and "widen" morphs the
 * strip to three times its width.
 */
export function stripModel() {
  const accessors: object[] = [];
  const numbers: number[] = [];
  const add = (type: string, width: number, values: number[]) => {
    const byteOffset = numbers.length * 4;
    numbers.push(...values);
    return accessors.push({ bufferView: 0, byteOffset, componentType: 5126, type, count: values.length / width }) - 1;
  };
  const fours = (...firsts: number[]) => firsts.flatMap((first) => [first, 0, 0, 0]);
  const primitive = {
    mode: 5,
    material: 0,
    attributes: {
      POSITION: add('VEC3', 3, [-10, 0, 0, 10, 0, 0, -10, 100, 0, 10, 100, 0]),
      JOINTS_0: add('VEC4', 4, fours(0, 0, 1, 1)),
      WEIGHTS_0: add('VEC4', 4, fours(1, 1, 1, 1)),
    },
    targets: [{ POSITION: add('VEC3', 3, [-20, 0, 0, 20, 0, 0, -20, 0, 0, 20, 0, 0]) }],
  };
  const input = add('SCALAR', 1, [0, 1]);
  const clip = (name: string, node: number, path: string, output: number) => ({
    name,
    channels: [{ sampler: 0, target: { node, path } }],
    samplers: [{ input, output }],
  });
  const lowered = (by: number) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -by, 0, 1];
  const parts = {
    asset: { version: '2.0' },
    nodes: [
      { name: 'tip', translation: [0, 100, 0] },
      { name: 'root', children: [0] },
      { name: 'body', mesh: 0, skin: 0 },
    ],
    meshes: [{ name: 'strip', primitives: [primitive] }],
    materials: [{ name: 'paint', pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, 1] } }],
    skins: [{ joints: [1, 0], inverseBindMatrices: add('MAT4', 16, [...lowered(0), ...lowered(100)]) }],
    animations: [
      clip('swing', 1, 'rotation', add('VEC4', 4, [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2])),
      clip('slide', 0, 'translation', add('VEC3', 3, [0, 100, 0, 100, 100, 0])),
      clip('widen', 2, 'weights', add('SCALAR', 1, [0, 1])),
    ],
  };
  const binary = new Uint8Array(Float32Array.from(numbers).buffer);
  const json = { ...parts, accessors, bufferViews: [{ buffer: 0, byteLength: binary.length }], buffers: [{}] };
  return { json, binary, glb: packGlb(json, binary) };
}

export function packGlb(json: object, binary: Uint8Array) {
  const text = JSON.stringify(json);
  const padded = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
  const header = words(0x46546c67, 2, 28 + padded.length + binary.length, padded.length, 0x4e4f534a);
  return Buffer.concat([header, padded, words(binary.length, 0x004e4942), binary]);
}
