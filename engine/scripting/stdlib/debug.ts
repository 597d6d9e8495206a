import { cos, sin } from '../../base/math/deterministic';
import type { Vec3 } from '../../base/math/quaternion';
import { DEBUG_SHAPES, debugShapesOf } from '../../world/debug-shapes';
import { type CallContext, type ScriptModule, scriptFunction } from '../api/api';
import { runtimeOf } from '../api/runtime';
import { numbersOf, type Vector3, type Vector4 } from '../api/values';

const MAX_SHAPES = 5000;
const CIRCLE_SIDES = 32;
const GREEN = [0.3, 1, 0.45, 1];
const STYLE = { color: 'vector4?', seconds: 'number?' } as const;

function add(
  context: CallContext,
  { color, seconds = 0 }: { color?: Vector4; seconds?: number },
  points: Vec3[],
  text?: string,
): void {
  const { game, world } = context;
  const { frame } = game.state;
  const drawn = world.resource(DEBUG_SHAPES);
  if (seconds < 0) throw new Error('seconds must be 0 or more.');
  if (drawn.sweptAt !== frame) Object.assign(drawn, { shapes: debugShapesOf(world), sweptAt: frame });
  const until = frame + Math.round(seconds / game.dt);
  if (drawn.shapes.length < MAX_SHAPES) drawn.shapes.push({ points, text, color: numbersOf(color) ?? GREEN, until });
  else
    runtimeOf(game).warn(context, `A scene shows at most ${MAX_SHAPES} debug shapes at once. The rest are left out.`);
}

const near = ({ x, y, z }: Vector3, dx = 0, dy = 0): Vec3 => [x + dx, y + dy, z];

export const debugModule: ScriptModule = {
  name: 'debug',
  doc: 'Draws over the game in play mode, in world coordinates, for one step or for some seconds. An export draws none of it.',
  functions: {
    draw_line: scriptFunction(
      'A line between two points.',
      { from: 'vector3', to: 'vector3', ...STYLE },
      [],
      (context, values) => add(context, values, [near(values.from), near(values.to)]),
    ),
    draw_circle: scriptFunction(
      'The outline of a circle.',
      { center: 'vector3', radius: 'number', ...STYLE },
      [],
      (context, values) => {
        const { center, radius } = values;
        const angles = Array.from({ length: CIRCLE_SIDES + 1 }, (_, i) => (2 * Math.PI * i) / CIRCLE_SIDES);
        add(
          context,
          values,
          angles.map((angle) => near(center, radius * cos(angle), radius * sin(angle))),
        );
      },
    ),
    draw_rect: scriptFunction(
      'The outline of an upright rectangle.',
      { center: 'vector3', size: 'vector3', ...STYLE },
      [],
      (context, values) => {
        const [x, y] = [values.size.x / 2, values.size.y / 2];
        const corners = [
          [-x, -y],
          [x, -y],
          [x, y],
          [-x, y],
          [-x, -y],
        ];
        add(
          context,
          values,
          corners.map(([dx, dy]) => near(values.center, dx, dy)),
        );
      },
    ),
    draw_text: scriptFunction(
      'Text about a point. It keeps its size at any zoom.',
      { position: 'vector3', text: 'string', ...STYLE },
      [],
      (context, values) => add(context, values, [near(values.position)], values.text),
    ),
  },
};
