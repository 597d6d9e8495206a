import { cosDegrees, exp, sinDegrees } from './deterministic';

type Curve = (t: number) => number;

/** Four parabolas, each a quarter as high as the one before. */
function bounceOut(t: number): number {
  const x = t * 2.75;
  const [centre, floor] = x < 1 ? [0, 0] : x < 2 ? [1.5, 0.75] : x < 2.5 ? [2.25, 0.9375] : [2.625, 0.984375];
  return (x - centre) * (x - centre) + floor;
}

const rising = (t: number): number => exp(10 * Math.LN2 * (t - 1));

/** The easing-in form of each family; the other three forms are mirrored from it. */
const FAMILIES = {
  Quad: (t) => t * t,
  Cubic: (t) => t * t * t,
  Quart: (t) => t * t * t * t,
  Quint: (t) => t * t * t * t * t,
  Sine: (t) => 1 - cosDegrees(90 * t),
  Expo: rising,
  Circ: (t) => 1 - Math.sqrt(1 - t * t),
  Back: (t) => t * t * (2.70158 * t - 1.70158),
  Elastic: (t) => -rising(t) * sinDegrees((t - 1.075) * 1200),
  Bounce: (t) => 1 - bounceOut(1 - t),
} satisfies Record<string, Curve>;

export type Easing = 'linear' | `${'in' | 'out' | 'inOut' | 'outIn'}${keyof typeof FAMILIES}`;

const joined =
  (first: Curve, second: Curve): Curve =>
  (t) =>
    (t < 0.5 ? first(2 * t) : 1 + second(2 * t - 1)) / 2;

function formsOf([name, curve]: [string, Curve]): [string, Curve][] {
  const easeIn: Curve = (t) => (t <= 0 ? 0 : t >= 1 ? 1 : curve(t));
  const easeOut: Curve = (t) => 1 - easeIn(1 - t);
  return [
    [`in${name}`, easeIn],
    [`out${name}`, easeOut],
    [`inOut${name}`, joined(easeIn, easeOut)],
    [`outIn${name}`, joined(easeOut, easeIn)],
  ];
}

/** Each takes 0 to 0 and 1 to 1. */
export const EASINGS = Object.fromEntries([
  ['linear', (t: number): number => t],
  ...Object.entries(FAMILIES).flatMap(formsOf),
]) as Record<Easing, Curve>;
