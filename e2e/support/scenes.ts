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
