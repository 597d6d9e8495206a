import type { JsonObject } from '../../base/json';
import { turnAt } from '../../base/math/polygon';
import type { Vec2 } from '../../base/math/quaternion';
import { clamp } from '../../base/math/scalar';
import { SHAPE_FIELDS } from '../../features/physics/shapes';
import type { Values } from './components';
import type { Message } from './text-format';
import type { Unit } from './unit';
import { lean, turnOf } from './values';

/** Counter-clockwise, with no corner on a straight side. */
export function convexHull(points: readonly Vec2[]): Vec2[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (list: Vec2[]): Vec2[] => {
    const kept: Vec2[] = [];
    for (const point of list) {
      while (kept.length > 1 && turnAt(kept[kept.length - 2], kept[kept.length - 1], point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.toReversed())];
}

function shapeOf(shape: Message, data: number[]): JsonObject[] {
  const [a = 0, b = 0] = data.map(Math.abs);
  const hull = (): Vec2[] =>
    convexHull(Array.from({ length: Math.floor(data.length / 3) }, (_, i): Vec2 => [data[i * 3], data[i * 3 + 1]]));
  const kinds: Record<string, () => JsonObject | false> = {
    SPHERE: () => a > 0 && { type: 'circle', radius: a },
    BOX: () => a * b > 0 && { type: 'box', size: [a * 2, b * 2] },
    CAPSULE: () => a > 0 && { type: 'capsule', radius: a, height: b + a * 2 },
    HULL: () => hull().length > 2 && { type: 'polygon', points: hull() },
  };
  const values = shape.choice('shape_type', 'TYPE_', kinds, 'BOX')();
  if (!values) return [];
  return [
    {
      type: values.type,
      ...lean(SHAPE_FIELDS, {
        ...values,
        name: shape.text('id'),
        position: shape.vector('position', [0, 0]),
        rotation: turnOf(shape),
      }),
    },
  ];
}

/** The groups of the tiles that collide in a map's tile source. */
async function tileGroupsOf(unit: Unit, map: Message): Promise<string[]> {
  const source = await unit.open(map.text('tile_set'), map);
  return [...new Set(source?.blocks('convex_hulls').map((hull) => hull.text('collision_group')))].filter(
    (group) => group !== '',
  );
}

export async function collisionObjectsOf(unit: Unit, data: Message): Promise<Values[]> {
  if (unit.project.settings.get('physics.type') === '3D') {
    unit.unsupported('3D physics is not supported, so this collision object was left out.', data);
    return [];
  }
  const bodyType = data.choice(
    'type',
    'COLLISION_OBJECT_TYPE_',
    { DYNAMIC: 'dynamic', KINEMATIC: 'kinematic', STATIC: 'static', TRIGGER: 'trigger' },
    'DYNAMIC',
  );
  const mask = data
    .texts('mask')
    .flatMap((each) => each.split(','))
    .map((each) => each.trim())
    .filter(Boolean);
  const body: Values = {
    type: 'collisionObject',
    bodyType,
    friction: Math.max(0, data.number('friction')),
    restitution: clamp(data.number('restitution'), 0, 1),
    mass: data.number('mass') > 0 ? data.number('mass') : undefined,
    linearDamping: data.number('linear_damping'),
    angularDamping: data.number('angular_damping'),
    lockedRotation: data.flag('locked_rotation'),
    bullet: data.flag('bullet'),
    group: data.text('group'),
    // An empty mask meets nothing in Defold, and everything here.
    mask: mask.length > 0 ? mask : ['(none)'],
  };
  const path = data.text('collision_shape');
  const file = await unit.open(path, data);
  if (file && /\.tile(map|grid)$/.test(path)) {
    // Each tile has a group of its own, where a collision object here has one.
    const tileMap = unit.need(path, data);
    return (await tileGroupsOf(unit, file)).map((group, i) => ({
      ...body,
      idSuffix: i === 0 ? '' : `_${i + 1}`,
      shapes: [{ type: 'tiles', tileGroup: group }],
      group,
      tileMap,
    }));
  }
  const embedded = data.block('embedded_collision_shape');
  const numbers = embedded.numbers('data');
  const shapes = embedded
    .blocks('shapes')
    .flatMap((shape) =>
      shapeOf(shape, numbers.slice(shape.number('index'), shape.number('index') + shape.number('count'))),
    );
  return [{ ...body, shapes: [...(file ? shapeOf(file, file.numbers('data')) : []), ...shapes] }];
}
