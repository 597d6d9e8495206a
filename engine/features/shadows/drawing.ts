import type { Bounds } from '../../base/math/affine';
import { boundsAround, overlaps, unionOf, widenedBy } from '../../base/math/bounds';
import type { Vec2 } from '../../base/math/quaternion';
import type { Drawing, Textures } from '../../render/drawing';
import { indexOf } from '../../world/entity';
import { halfExtent, type View } from '../../world/view';
import { gapOf, type ShownLight, shownLights } from '../light/api';
import { Casters } from './casters';
import { type ShadowsData, shadowsType } from './schema';
import { RAYS, type Rays, raysAround, writeShadowMap } from './shadow-map';

/** The most lights that cast shadows in one frame. Those that reach nearest to the camera do. */
const MAX_MAPS = 16;
/** In world units. A larger area, as in an editor that is zoomed far out, is cut to this each way from its middle. */
const MAX_REACH = 8192;
const ROW_LENGTH = RAYS * 4;

const square = ([x, y]: readonly number[], reach: number): Bounds =>
  widenedBy({ left: x, bottom: y, right: x, top: y }, Math.min(reach, MAX_REACH));

/** However the view is turned. */
function areaOf(view: View, screen: Vec2): Bounds {
  const distance = view.fov === undefined ? 1 : Math.abs(view.position[2]);
  return square(view.position, Math.hypot(...halfExtent(view, screen)) * distance);
}

/** A light's rays, and the area that can cast onto what is seen. Undefined if it has no shadow to show there. */
function aim({ data, position, direction, range }: ShownLight, seen: Bounds): { rays: Rays; area: Bounds } | undefined {
  if (data.lightType !== 'directional') {
    const area = square(position, range);
    if (!overlaps(area, seen)) return undefined;
    const between = unionOf(seen, square(position, 0));
    const { left, bottom, right, top } = area;
    const cut = { left: Math.max(left, between.left), bottom: Math.max(bottom, between.bottom) };
    return {
      rays: raysAround([position[0], position[1]]),
      area: { ...cut, right: Math.min(right, between.right), top: Math.min(top, between.top) },
    };
  }
  const lean = Math.hypot(direction[0], direction[1]);
  if (lean < 1e-3) return undefined;
  const [dx, dy] = [direction[0] / lean, direction[1] / lean];
  const [x, y] = [(seen.left + seen.right) / 2, (seen.bottom + seen.top) / 2];
  const reach = Math.max(seen.right - seen.left, seen.top - seen.bottom) / 2;
  const density = (RAYS - 1) / (2 * reach);
  // The rays keep their places in the world, so that edges do not crawl as the view moves.
  const side = Math.floor((dx * y - dy * x - reach) * density) / density;
  const along = dx * x + dy * y;
  const upwind = boundsAround([[x - dx * reach, y - dy * reach]]);
  return {
    rays: { origin: [dx * along - dy * side, dy * along + dx * side], direction: [dx, dy], density },
    area: unionOf(seen, widenedBy(upwind, reach)),
  };
}

function shadowsOf({ world, entity }: ShownLight): ShadowsData | undefined {
  const own = world.state.objects.components[indexOf(entity)];
  return own.find(({ type, enabled }) => enabled && type === shadowsType.name)?.data as ShadowsData | undefined;
}

const tables = new WeakMap<Textures, Float32Array>();

export const drawing: Drawing = {
  prepare(game, { alpha, screen, views, textures }) {
    const worlds = game.worlds.filter(({ state }) => state.enabled);
    if (worlds.every(({ components }) => components.all(shadowsType).length === 0)) return undefined;
    const [eye, seen] = [views[0].position, views.map((view) => areaOf(view, screen)).reduce(unionOf)];
    const casting = shownLights(worlds, alpha, eye)
      .flatMap((light, index) => {
        const shadows = shadowsOf(light);
        const aimed = shadows && aim(light, seen);
        return shadows && aimed ? { light, index, shadows, ...aimed } : [];
      })
      .sort((a, b) => gapOf(a.light, eye) - gapOf(b.light, eye))
      .slice(0, MAX_MAPS);
    if (casting.length === 0) return undefined;

    const length = (casting.length + 1) * ROW_LENGTH;
    const known = tables.get(textures);
    const table = known && known.length >= length ? known.fill(0, 0, ROW_LENGTH) : new Float32Array(length);
    tables.set(textures, table);
    const casters = new Casters(worlds, alpha);
    for (const [i, { index, shadows, rays, area }] of casting.entries()) {
      const { softness, strength, depth } = shadows;
      table.set(
        [i + 1, softness, strength, depth, ...rays.origin, ...(rays.direction ?? [0, 0]), rays.density],
        index * 12,
      );
      const near = casters.within(widenedBy(area, softness), shadows);
      writeShadowMap(table.subarray((i + 1) * ROW_LENGTH), rays, near, depth);
    }
    return { diorama_has_shadows: 1, diorama_shadows: textures.numbers('shadow maps', table, RAYS) };
  },
};
