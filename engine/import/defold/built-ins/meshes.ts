import { toBase64 } from '../../../base/base64';
import { cosDegrees, sinDegrees } from '../../../base/math/deterministic';

/** A position, a normal, and u and v from the top left. */
type Vertex = number[];

/** Triangles over a grid. `at` gets fractions of the way across and up. */
function surface(columns: number, rows: number, at: (across: number, up: number) => number[]): Vertex[] {
  // biome-ignore format: the corners of two triangles
  const corners = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]];
  return Array.from({ length: columns * rows }, (_, cell) =>
    corners.map(([dx, dy]) => {
      const [across, up] = [((cell % columns) + dx) / columns, (Math.floor(cell / columns) + dy) / rows];
      return [...at(across, up), across, 1 - up];
    }),
  ).flat();
}

function gltfOf(name: string, vertices: Vertex[]): string {
  const bytes = new Uint8Array(Float32Array.from(vertices.flat()).buffer);
  const extreme = (pick: (...values: number[]) => number): number[] =>
    [0, 1, 2].map((axis) => pick(...vertices.map((vertex) => vertex[axis])));
  const accessor = (byteOffset: number, type: string): object => ({
    bufferView: 0,
    byteOffset,
    componentType: 5126,
    count: vertices.length,
    type,
  });
  return JSON.stringify({
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ name, mesh: 0 }],
    meshes: [{ name, primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2 } }] }],
    accessors: [
      { ...accessor(0, 'VEC3'), min: extreme(Math.min), max: extreme(Math.max) },
      accessor(12, 'VEC3'),
      accessor(24, 'VEC2'),
    ],
    bufferViews: [{ buffer: 0, byteLength: bytes.length, byteStride: 32 }],
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${toBase64(bytes)}` }],
  });
}

const quad = (side: number): Vertex[] =>
  surface(1, 1, (across, up) => [(across - 0.5) * side, (up - 0.5) * side, 0, 0, 0, 1]);

/** Each face by the way that it looks, and the way that is up on it. */
// biome-ignore format: a table
const FACES = [
  [[0, 0, 1], [0, 1, 0]], [[0, 0, -1], [0, 1, 0]], [[1, 0, 0], [0, 1, 0]],
  [[-1, 0, 0], [0, 1, 0]], [[0, 1, 0], [0, 0, -1]], [[0, -1, 0], [0, 0, 1]],
];

const cube = (): Vertex[] =>
  FACES.flatMap(([normal, top]) => {
    const right = [0, 1, 2].map((i) => top[(i + 1) % 3] * normal[(i + 2) % 3] - top[(i + 2) % 3] * normal[(i + 1) % 3]);
    return surface(1, 1, (across, up) => [
      ...normal.map((part, i) => part / 2 + right[i] * (across - 0.5) + top[i] * (up - 0.5)),
      ...normal,
    ]);
  });

const sphere = (): Vertex[] =>
  surface(32, 16, (across, up) => {
    const ring = sinDegrees(up * 180);
    const normal = [ring * sinDegrees(across * 360), -cosDegrees(up * 180), ring * cosDegrees(across * 360)];
    return [...normal.map((part) => part / 2), ...normal];
  });

/** By name, the text of a glTF file. Each is one unit across, apart from the larger quad. */
export const MESHES: Record<string, () => string> = {
  quad: () => gltfOf('quad', quad(1)),
  quad_2x2: () => gltfOf('quad', quad(2)),
  cube: () => gltfOf('cube', cube()),
  sphere: () => gltfOf('sphere', sphere()),
};
