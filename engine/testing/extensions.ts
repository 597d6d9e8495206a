import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { sampleNamed } from './manual';

/** The manual's worked component, and the script that uses it. */
export const GAUGE_FILES = {
  '/gauge.ts': sampleNamed('extensions.ts.0'),
  '/fill.lua': sampleNamed('extensions.lua.0'),
};

const spineFolder = dirname(createRequire(import.meta.url).resolve('@esotericsoftware/spine-core'));
export const SPINE_RUNTIME = readFileSync(join(spineFolder, 'iife/spine-core.min.js'), 'utf8');

/**
 * A skeleton of our own. Its arm, 100 long and 20 thick, points right from the origin, with a hand at its end. In one
 * second "raise" turns it upright, and "reach" moves the hand 100 further out. The picture is 8 by 4: the arm is its
 * left half, or in the skin "other" its right half. The bone "eye" looks at "target".
 */
export const SKELETON = {
  skeleton: { spine: '4.3.00' },
  bones: [
    { name: 'root' },
    { name: 'arm', parent: 'root', length: 100 },
    { name: 'hand', parent: 'arm', x: 100 },
    { name: 'eye', parent: 'root', length: 10 },
    { name: 'target', parent: 'root', x: 50 },
  ],
  slots: [{ name: 'arm', bone: 'arm', attachment: 'arm' }],
  constraints: [{ type: 'ik', name: 'look', bones: ['eye'], target: 'target' }],
  skins: [
    { name: 'default', attachments: { arm: { arm: { path: 'left', x: 50, width: 100, height: 20 } } } },
    { name: 'other', attachments: { arm: { arm: { path: 'right', x: 50, width: 100, height: 20 } } } },
  ],
  events: { wave: { int: 7 } },
  animations: {
    raise: {
      bones: { arm: { rotate: [{ value: 0 }, { time: 1, value: 90 }] } },
      events: [{ time: 0.5, name: 'wave' }],
    },
    reach: { bones: { hand: { translate: [{ x: 0 }, { time: 1, x: 100 }] } } },
  },
};

export const spineFiles = (picture: Uint8Array) => ({
  '/spine-core.min.js': SPINE_RUNTIME,
  '/art/arm.json': SKELETON,
  '/art/arm.atlas': 'arm.png\nsize:8,4\nleft\nbounds:0,0,4,4\nright\nbounds:4,0,4,4\n',
  '/art/arm.png': picture,
});

export const spineArm = (more = {}) => ({
  id: 'spine',
  type: 'spine',
  skeleton: '/art/arm.json',
  atlas: '/art/arm.atlas',
  ...more,
});
