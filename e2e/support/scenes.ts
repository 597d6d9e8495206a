import { type Files, sceneFiles } from '../../main/testing/files';
import { type Rgb, solidPng } from './pixels';

export const RED: Rgb = [220, 40, 30];
export const GREEN: Rgb = [0, 255, 0];
export const BACKGROUND: Rgb = [0, 0, 51];

/** With no camera, on a 640 by 360 screen: a red 100 px picture at the upper left, and a green 40 px square. */
export function squaresProject(more: unknown[] = [], settings: object = {}): Files {
  const objects = [
    { id: 'picture', position: [160, 270, 0], components: [{ id: 'sprite', type: 'sprite', image: '/art/red é.png' }] },
    {
      id: 'square',
      position: [480, 90, 0],
      components: [{ id: 'sprite', type: 'sprite', size: [40, 40], tint: [0, 1, 0] }],
    },
  ];
  return {
    ...sceneFiles([...objects, ...more], { designSize: [640, 360], background: [0, 0, 0.2], ...settings }),
    '/art/red é.png': solidPng(100, 100, RED),
  };
}

const body = (values: object) => ({ id: 'body', type: 'collisionObject', ...values });

/** Spinning, bouncing bodies in a closed box, where a difference in the last bit soon shows. */
export function chaoticBodies(nudge = 0) {
  const walls = [
    [0, -300, 700, 100],
    [0, 300, 700, 100],
    [-300, 0, 100, 700],
    [300, 0, 100, 700],
  ].map(([x, y, ...size], i) => ({
    id: `wall${i}`,
    position: [x, y, 0],
    components: [body({ bodyType: 'static', restitution: 0.9, shapes: [{ type: 'box', size }] })],
  }));
  const bodies = Array.from({ length: 64 }, (_, i) => ({
    id: `body${i}`,
    position: [(i % 8) * 55 - 195 + (i === 0 ? nudge : 0), Math.floor(i / 8) * 55 - 195, 0],
    rotation: i * 37,
    components: [
      { id: 'sprite', type: 'sprite', size: [24, 24] },
      body({
        restitution: 0.9,
        linearVelocity: [((i * 173) % 600) - 300, ((i * 311) % 600) - 300],
        angularVelocity: ((i * 97) % 720) - 360,
        shapes: [i % 2 ? { type: 'circle', radius: 14 } : { type: 'box', size: [34, 20] }],
      }),
    ],
  }));
  return [...walls, ...bodies];
}
