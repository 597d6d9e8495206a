import { atan2, cosDegrees, hypot, RADIANS_TO_DEGREES, sinDegrees } from '../../base/math/deterministic';
import { VISIBLE_BOUNDS } from '../../world/services';
import { type ScriptModule, scriptFunction } from '../api/api';
import { vector3 } from '../api/values';

function wrapped(value: number, low: number, high: number): number {
  return (value < low || value > high) && high > low
    ? value - (high - low) * Math.floor((value - low) / (high - low))
    : value;
}

export const motionModule: ScriptModule = {
  name: 'motion',
  doc: 'Movement by length and angle. Angles are degrees counter-clockwise from the x axis, and y is up.',
  functions: {
    offset: scriptFunction(
      'The vector of a length in a direction.',
      { length: 'number', degrees: 'number' },
      'vector3',
      (_, { length, degrees }) => vector3([length * cosDegrees(degrees), length * sinDegrees(degrees)]),
    ),
    add: scriptFunction(
      'A velocity with some speed added in a direction.',
      { velocity: 'vector3', degrees: 'number', speed: 'number' },
      'vector3',
      (_, { velocity: { x, y, z }, degrees, speed }) =>
        vector3([x + speed * cosDegrees(degrees), y + speed * sinDegrees(degrees), z]),
    ),
    direction: scriptFunction(
      'The angle from one point to another, from 0 up to 360.',
      { from: 'vector3', to: 'vector3' },
      'number',
      (_, { from, to }) => (atan2(to.y - from.y, to.x - from.x) * RADIANS_TO_DEGREES + 360) % 360,
    ),
    distance: scriptFunction(
      'The distance between two points, ignoring z.',
      { from: 'vector3', to: 'vector3' },
      'number',
      (_, { from, to }) => hypot(to.x - from.x, to.y - from.y),
    ),
    turn: scriptFunction(
      'The shortest turn from one angle to another, from -180 up to 180.',
      { from: 'number', to: 'number' },
      'number',
      (_, { from, to }) => ((((to - from) % 360) + 540) % 360) - 180,
    ),
    wrap: scriptFunction(
      "Brings an object that is more than margin outside a rectangle in from the other side, and returns whether it did. The rectangle is by default the camera's view, or else the design size.",
      { margin: 'number?', min: 'vector3?', max: 'vector3?', id: 'object?' },
      'boolean',
      ({ game }, { margin = 0, min, max, id: { world, entity } }) => {
        const [width, height] = game.bundle.settings.designSize;
        const seen = min && max ? null : game.services.find(VISIBLE_BOUNDS)?.(world);
        const { left, right, bottom, top } = seen ?? { left: 0, right: width, bottom: 0, top: height };
        const [x, y] = world.transforms.worldPosition(entity);
        const toX = wrapped(x, (min?.x ?? left) - margin, (max?.x ?? right) + margin);
        const toY = wrapped(y, (min?.y ?? bottom) - margin, (max?.y ?? top) + margin);
        if (toX === x && toY === y) return false;
        world.transforms.setWorldPosition(entity, toX, toY);
        world.transforms.teleport(entity);
        return true;
      },
    ),
  },
};
