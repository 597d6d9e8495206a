import { BLACK, BLUE, GREEN, object, RED, test } from './support/picture';
import { solidPng } from './support/pixels';

const tintOf = (color) => color.map((part) => part / 255);
const sprite = (color, more = {}) => ({ id: 'sprite', type: 'sprite', size: [40, 40], tint: tintOf(color), ...more });
const camera = (id, position, values) =>
  object(id, position, { id: 'camera', type: 'camera', orthoSize: 180, ...values });

test('split screen shows each camera in its half, one of them in perspective', ({ expectPicture }) =>
  expectPicture(
    [
      camera('left', [0, 0], { viewport: { w: 0.5 } }),
      camera('right', [5000, 0, 180], { viewport: { x: 0.5, w: 0.5 }, projectionType: 'perspective', fov: 90 }),
      object('acrossTheEdge', [160, 0], sprite(RED)),
      object('near', [5000, 0, 90], sprite(GREEN)),
      object('far', [5000, 200, -180], sprite(BLUE)),
    ],
    {},
    [
      [302, 180, RED],
      [318, 180, RED],
      [322, 180, BLACK],
      [518, 180, GREEN],
      [522, 180, BLACK],
      [488, 80, BLUE],
      [492, 80, BLACK],
    ],
  ));

test('final z sums the chain: 2 + 1 + 0.5 lies between 3.4 and 3.6', ({ expectPicture }) =>
  expectPicture(
    [
      camera('eye', [0, 0]),
      object('above', [30, 0, 3.6], sprite(BLUE)),
      object('parent', [0, 0, 2]),
      { ...object('child', [0, 0, 1], sprite(GREEN, { position: [0, 0, 0.5] })), parent: 'parent' },
      object('beneath', [-30, 0, 3.4], sprite(RED)),
    ],
    {},
    [
      [285, 180, RED],
      [305, 180, GREEN],
      [335, 180, BLUE],
    ],
  ));

test('particles show their sprite, and draw over sprites by layer and then by z with its offset', ({
  expectPicture,
}) => {
  const file = (look) => ({
    format: 1,
    emitters: [{ emission: { burst: 1 }, lifetime: [999, 999], speed: [0, 0], sizeOverLifetime: [[40, 40]], ...look }],
  });
  const effect = (id, position, name, more) =>
    object(id, position, { id: 'fx', file: `/${name}.particles.json`, ...more });
  return expectPicture(
    [
      camera('eye', [0, 0]),
      effect('higherLayer', [-100, 0, 0], 'red', { layer: 1 }),
      effect('nearer', [-100, 0, 9], 'green'),
      effect('offset', [0, 0, 0], 'red', { zOffset: 2 }),
      effect('plain', [0, 0, 1], 'green'),
      effect('overSprite', [100, 0, 0], 'green'),
      object('wall', [100, 0, 9], sprite(BLUE)),
    ],
    {
      '/red.png': solidPng(8, 8, RED),
      '/red.particles.json': file({ sprite: '/red.png', colorOverLifetime: [[1, 1, 1]] }),
      '/green.particles.json': file({ shape: 'square', colorOverLifetime: [[0, 1, 0]] }),
    },
    [
      [220, 180, RED],
      [320, 180, RED],
      [420, 180, GREEN],
    ],
  );
});
