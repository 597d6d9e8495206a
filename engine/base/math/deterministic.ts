/**
 * Transcendental functions built from + - * / and sqrt, which IEEE 754 pins to the bit. The built-in ones differ
 * between JavaScript engines, so anything that feeds simulation state uses these, and never the `**` operator.
 */

export const DEGREES_TO_RADIANS = Math.PI / 180;
export const RADIANS_TO_DEGREES = 180 / Math.PI;

// Each constant is split so that its product with a whole number below 2^20 is exact.
const HALF_PI_HIGH = 1.5707963267341256;
const HALF_PI_MIDDLE = 6.077100506303966e-11;
const HALF_PI_LOW = 2.0222662487959506e-21;
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;

const bits = new DataView(new ArrayBuffer(8));

/** The Taylor series of sine (`odd` 1) or cosine (`odd` 0), for |x| up to a quarter of pi. */
function taylor(x: number, odd: 0 | 1): number {
  const square = x * x;
  let sum = 1;
  for (let n = 18 + odd; n > 1; n -= 2) sum = 1 - (sum * square) / (n * (n - 1));
  return odd ? x * sum : sum;
}

function sineAfterQuarters(x: number, quarters: number): number {
  const quadrant = quarters & 3;
  const value = taylor(x, quadrant & 1 ? 0 : 1);
  return quadrant & 2 ? 0 - value : value;
}

function shiftedSine(radians: number, quarters: number): number {
  const x = Math.abs(radians) > 1e6 ? radians % (2 * Math.PI) : radians;
  const k = Math.round(x / (Math.PI / 2));
  return sineAfterQuarters(x - k * HALF_PI_HIGH - k * HALF_PI_MIDDLE - k * HALF_PI_LOW, k + quarters);
}

function shiftedSineDegrees(degrees: number, quarters: number): number {
  const x = degrees % 360;
  const k = Math.round(x / 90);
  return sineAfterQuarters((x - k * 90) * DEGREES_TO_RADIANS, k + quarters);
}

export const sin = (radians: number): number => shiftedSine(radians, 0);
export const cos = (radians: number): number => shiftedSine(radians, 1);
export const tan = (radians: number): number => sin(radians) / cos(radians);
/** Exact at multiples of 90. */
export const sinDegrees = (degrees: number): number => shiftedSineDegrees(degrees, 0);
/** Exact at multiples of 90. */
export const cosDegrees = (degrees: number): number => shiftedSineDegrees(degrees, 1);

/** Writes `sinDegrees` and then `cosDegrees`, to the same bits, in half the time: the two series run side by side. */
export function writeSinCosDegrees(out: Float64Array, at: number, degrees: number): void {
  const turn = Math.abs(degrees) < 360 ? degrees : degrees % 360;
  const k = Math.round(turn / 90);
  const x = (turn - k * 90) * DEGREES_TO_RADIANS;
  const square = x * x;
  let sine = 1;
  let cosine = 1;
  for (let n = 18; n > 1; n -= 2) {
    sine = 1 - (sine * square) / ((n + 1) * n);
    cosine = 1 - (cosine * square) / (n * (n - 1));
  }
  sine *= x;
  const first = k & 1 ? cosine : sine;
  const second = k & 1 ? sine : cosine;
  out[at] = k & 2 ? 0 - first : first;
  out[at + 1] = (k + 1) & 2 ? 0 - second : second;
}

export function atan(x: number): number {
  if (x < 0) return -atan(-x);
  if (x > 1) return Math.PI / 2 - atan(1 / x);
  if (x === 1) return Math.PI / 4;
  // Halving the angle twice brings the argument under 0.2, where twelve terms reach full precision.
  const half = x / (1 + Math.sqrt(1 + x * x));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  let sum = 0;
  for (let n = 23; n >= 1; n -= 2) sum = 1 / n - sum * quarter * quarter;
  return 4 * quarter * sum;
}

export function atan2(y: number, x: number): number {
  const sign = y < 0 || Object.is(y, -0) ? -1 : 1;
  const isLeft = x < 0 || Object.is(x, -0);
  if (y === 0 && !Number.isNaN(x)) return isLeft ? sign * Math.PI : y;
  const slope = Math.abs(y) === Math.abs(x) ? 1 : Math.abs(y / x);
  return sign * (isLeft ? Math.PI - atan(slope) : atan(slope));
}

export const asin = (x: number): number => atan2(x, Math.sqrt((1 - x) * (1 + x)));
export const acos = (x: number): number => atan2(Math.sqrt((1 - x) * (1 + x)), x);
export const hypot = (x: number, y: number, z = 0): number => Math.sqrt(x * x + y * y + z * z);

function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

export function exp(x: number): number {
  if (x > 710) return Number.POSITIVE_INFINITY;
  if (x < -746) return 0;
  const k = Math.round(x / Math.LN2);
  const rest = x - k * LN2_HIGH - k * LN2_LOW;
  let sum = 1;
  for (let n = 14; n >= 1; n--) sum = 1 + (sum * rest) / n;
  // Two factors, since 2^k itself may lie outside the normal range.
  return sum * powerOfTwo(k >> 1) * powerOfTwo(k - (k >> 1));
}

export function log(x: number): number {
  if (x === 0) return Number.NEGATIVE_INFINITY;
  if (!(x > 0)) return Number.NaN;
  if (x === Number.POSITIVE_INFINITY) return x;
  if (x < 1e-300) return log(x * powerOfTwo(100)) - 100 * Math.LN2;
  bits.setFloat64(0, x);
  let exponent = (bits.getUint32(0) >>> 20) - 1023;
  bits.setUint32(0, (bits.getUint32(0) & 0xfffff) | 0x3ff00000);
  let mantissa = bits.getFloat64(0);
  if (mantissa > Math.SQRT2) {
    mantissa /= 2;
    exponent++;
  }
  const ratio = (mantissa - 1) / (mantissa + 1);
  let sum = 0;
  for (let n = 23; n >= 1; n -= 2) sum = 1 / n + sum * ratio * ratio;
  return exponent * LN2_HIGH + (2 * ratio * sum + exponent * LN2_LOW);
}

export function pow(base: number, exponent: number): number {
  if (exponent === 0.5 && base >= 0) return Math.sqrt(base);
  if (!Number.isSafeInteger(exponent)) return exp(exponent * log(base));
  let result = 1;
  let square = base;
  for (let rest = Math.abs(exponent); rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2 === 1) result *= square;
    square *= square;
  }
  return exponent < 0 ? 1 / result : result;
}
