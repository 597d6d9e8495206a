import type { Affine } from './affine';

/** Sixteen numbers, column by column. */
export type Mat4 = readonly number[];

export const IDENTITY_4: Mat4 = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const fromAffine = (m: Affine): Mat4 => [
  m[0],
  m[1],
  m[2],
  0,
  m[3],
  m[4],
  m[5],
  0,
  m[6],
  m[7],
  m[8],
  0,
  m[9],
  m[10],
  m[11],
  1,
];

export function multiply4(a: Mat4, b: Mat4): Mat4 {
  return IDENTITY_4.map((_, i) => {
    const [row, column] = [i & 3, i & 12];
    return a[row] * b[column] + a[row + 4] * b[column + 1] + a[row + 8] * b[column + 2] + a[row + 12] * b[column + 3];
  });
}

export const transpose4 = (m: Mat4): Mat4 => m.map((_, i) => m[(i & 3) * 4 + (i >> 2)]);

/** By Gauss-Jordan elimination. The identity stands in for the inverse of a matrix that has none. */
export function invert4(m: Mat4): Mat4 {
  const lines = [0, 4, 8, 12].map((at) => [...m.slice(at, at + 4), ...IDENTITY_4.slice(at, at + 4)]);
  for (let i = 0; i < 4; i++) {
    let best = i;
    for (let k = i + 1; k < 4; k++) if (Math.abs(lines[k][i]) > Math.abs(lines[best][i])) best = k;
    const pivot = lines[best][i];
    if (pivot === 0) return IDENTITY_4;
    const scaled = lines[best].map((value) => value / pivot);
    lines[best] = lines[i];
    for (let k = 0; k < 4; k++)
      lines[k] = k === i ? scaled : lines[k].map((value, j, line) => value - line[i] * scaled[j]);
  }
  return lines.flatMap((line) => line.slice(4));
}
