import { signedArea } from '@diorama/engine/base/math/polygon';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { dot, lengthOf, minus, plus, unit } from '@diorama/engine/base/math/vec2';
import { PHYSICS_SETTINGS } from '@diorama/engine/features/physics/schema';
import { aboveFor, LEAST_TOP } from '@diorama/engine/features/physics/state';
import type { Game } from '@diorama/engine/world/game';
import type { Overlay } from '../../viewport/overlay';

/** CSS pixels: the half width of an arrowhead, and the distance between two. */
const ARROW = 4;
const SPACING = 28;
const MAX_ARROWS = 100;

/** Draws the faces of an outline that block in bold, with arrowheads over them that point the way that is stopped. */
export function paintOneWay(overlay: Overlay, game: Game, outline: readonly Vec2[], color: string): void {
  const above = aboveFor(game.settingsOf(PHYSICS_SETTINGS).gravity);
  const points = signedArea(outline) < 0 ? outline.toReversed() : outline;
  const pixel = 1 / overlay.viewpoint.zoom;
  for (const [i, from] of points.entries()) {
    const edge = minus(points[(i + 1) % points.length], from);
    const along = unit(edge);
    const normal: Vec2 = [along[1], -along[0]];
    if (dot(normal, above) < LEAST_TOP) continue;
    overlay.line(from, plus(from, edge), { stroke: color, width: 2.5 });
    const count = Math.min(MAX_ARROWS, Math.round(lengthOf(edge) / pixel / SPACING));
    for (let k = 0; k < count; k++) {
      const tip = plus(plus(from, edge, (k + 0.5) / count), normal, 3 * pixel);
      const base = plus(tip, normal, ARROW * pixel);
      const wings = [plus(base, along, ARROW * pixel), tip, plus(base, along, -ARROW * pixel)];
      overlay.polygon(wings, { stroke: color, width: 1.5, isOpen: true });
    }
  }
}
