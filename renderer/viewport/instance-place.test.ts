import { createProject, MAIN } from '@diorama/engine/testing/projects';
import { expect, test } from 'vitest';
import { viewInPlace } from './instance-place';
import { Viewpoint } from './viewpoint';

test('a turned and stretched instance stays where it is on the screen when it is edited in place', () => {
  const box = { id: 'box', prefab: '/box.prefab.json', position: [500, 200], rotation: 70, scale: [3, 2, 1] };
  const root = { id: 'box', isRoot: true, position: [0, 218] };
  const { index } = createProject([box], { '/box.prefab.json': { format: 2, objects: [root] } });
  const seen = Object.assign(new Viewpoint(), { x: -40, y: 10, zoom: 0.5, size: [800, 600] });
  const inPlace = Object.assign(new Viewpoint(), seen, viewInPlace(index.scene(MAIN), 'box', seen));
  expect(inPlace.toScreen([0, 218])).toEqual(seen.toScreen([500, 200]).map((part) => expect.closeTo(part)));
  expect(inPlace.zoom).toBeCloseTo(1);
});
