import { transformPoint } from '@diorama/engine/base/math/affine';
import type { Rotation, Vec2, Vec3 } from '@diorama/engine/base/math/quaternion';
import { dot, minus, plus } from '@diorama/engine/base/math/vec2';
import type { Command } from '@diorama/engine/document/commands/command';
import { roundTo } from '../geometry';
import { originOf } from '../stage';
import { type Movable, pivotOf, positionAt } from './movables';

/** The commands for a drag, and a few words on what they do. */
export interface Transformation {
  commands: Command[];
  readout: string;
}

export type Axis = 'x' | 'y' | 'both';

export function translateBy(movables: readonly Movable[], offset: Vec2): Command[] {
  return movables.flatMap((movable) =>
    movable.change({ position: positionAt(movable, plus(originOf(movable.matrix), offset)) }),
  );
}

/** Degrees counter-clockwise from one direction to another, from -180 to 180. */
export function angleBetween(a: Vec2, b: Vec2): number {
  return (Math.atan2(a[0] * b[1] - a[1] * b[0], dot(a, b)) * 180) / Math.PI;
}

function turned([x, y]: Vec2, degrees: number): Vec2 {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/**
 * Turns them about their pivot by `degrees` as seen in the world. Each one's own angle changes by what that turn of
 * the grabbed direction is in its parent's space, so it follows the pointer under a mirrored or stretched parent too.
 */
export function rotate(movables: readonly Movable[], grabbed: Vec2, degrees: number, step: number): Transformation {
  const pivot = pivotOf(movables);
  const commands = movables.flatMap((movable) => {
    const { toParent, rotation } = movable;
    const inParent = (direction: Vec2): Vec2 =>
      minus(transformPoint(toParent, ...direction).slice(0, 2) as Vec2, originOf(toParent));
    const isMirrored = toParent[0] * toParent[4] < toParent[1] * toParent[3];
    const partTurn = angleBetween(inParent(grabbed), inParent(turned(grabbed, degrees)));
    const turn = roundTo(partTurn + 360 * Math.round(((isMirrored ? -degrees : degrees) - partTurn) / 360), step);
    const value: Rotation =
      typeof rotation === 'number'
        ? roundTo(rotation + turn, 1e-6)
        : [rotation[0], rotation[1], roundTo(rotation[2] + turn, 1e-6)];
    const position = positionAt(movable, plus(pivot, turned(minus(originOf(movable.matrix), pivot), degrees)));
    return movable.change({ rotation: value, position });
  });
  return { commands, readout: `${degrees}°` };
}

/** Scales each along its own axes. Scaling both axes also spreads a group out from its pivot. */
export function scale(movables: readonly Movable[], axis: Axis, factor: number): Transformation {
  const pivot = pivotOf(movables);
  const commands = movables.flatMap((movable) => {
    const [x, y, z] = movable.scale;
    const value: Vec3 = [axis === 'y' ? x : roundTo(x * factor, 1e-4), axis === 'x' ? y : roundTo(y * factor, 1e-4), z];
    const position = positionAt(movable, plus(pivot, minus(originOf(movable.matrix), pivot), factor));
    return movable.change({ scale: value, ...(axis === 'both' && { position }) });
  });
  return { commands, readout: `× ${factor}` };
}
