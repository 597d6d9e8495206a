import type { Bounds } from '../../base/math/affine';
import type { Vec2 } from '../../base/math/quaternion';
import { screenToWorld, type View, worldToScreen } from '../../world/view';
import type { World } from '../../world/world';
import { enabledCameras, isFullScreen, mainCamera, mainShot, peekDirector } from './director';
import { fitOf } from './fit';
import { cameraType } from './schema';
import { shakeOffset } from './shake';
import { type Shot, shotOf, viewOfShot } from './shot';
import { drawnViewOf } from './snapping';

interface Layout {
  main: Shot;
  /** In drawing order, the main one among them. */
  shots: Shot[];
  /** No camera fills the screen, so each view is somebody's main one. */
  isSplit: boolean;
}

function layoutOf(world: World, alpha: number): Layout | undefined {
  const camera = mainCamera(world, peekDirector(world).target);
  if (!camera) return undefined;
  const main = mainShot(world, camera, alpha);
  const isSplit = !isFullScreen(camera);
  const smaller = enabledCameras(world)
    .filter((other) => !isFullScreen(other) && (other.data.isActive || other === camera))
    .sort((a, b) => a.data.priority - b.data.priority)
    .map((other) => (other === camera ? main : shotOf(world, other, alpha)));
  return { main, shots: isSplit ? smaller : [main, ...smaller], isSplit };
}

/** What to draw at `alpha` of the way through the last step, shake included. A picture in picture keeps still. */
export function drawnViews(world: World, alpha: number, screen: Vec2): View[] {
  const layout = layoutOf(world, alpha);
  if (!layout) return [];
  const [x, y, turn] = shakeOffset(peekDirector(world).shakes, (1 - alpha) * world.dtOf(layout.main.pov.entity));
  return layout.shots.map((shot) => {
    const { pov, tilt } = shot;
    const shaken = { pov: { ...pov, x: pov.x + x, y: pov.y + y, rotation: pov.rotation + turn }, tilt };
    return drawnViewOf(world, layout.isSplit || shot === layout.main ? shaken : shot, screen, alpha);
  });
}

export interface Point {
  x: number;
  y: number;
}

/** Between screen pixels, from the top left, and the world's plane z = 0. Each gives null with no active camera. */
export interface CameraView {
  /** Through the topmost viewport under the point. */
  screenToWorld(screenX: number, screenY: number): Point | null;
  /** Through the main camera. */
  worldToScreen(worldX: number, worldY: number): Point | null;
  getWorldMousePosition(): Point | null;
  /** The upright rectangle around what the main camera sees. */
  getWorldBounds(): Bounds | null;
}

const toPoint = (point: Vec2 | undefined): Point | null => (point ? { x: point[0], y: point[1] } : null);

/** The upright rectangle around what a view sees of the plane z = 0. Undefined when it sees past the horizon. */
export function visibleBounds(view: View, screen: Vec2): Bounds | undefined {
  const { x, y, w, h } = view.viewport;
  const corners = [x, x + w].flatMap((u) =>
    [y, y + h].map((v) => screenToWorld(view, screen, [u * screen[0], (1 - v) * screen[1]])),
  );
  if (!corners.every((corner) => corner !== undefined)) return undefined;
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  return { left: Math.min(...xs), right: Math.max(...xs), bottom: Math.min(...ys), top: Math.max(...ys) };
}

export function cameraViewOf(world: World): CameraView {
  const screen = (): Vec2 => world.game.state.input.screen;
  const viewAt = (pixel?: Vec2): View | undefined => {
    const layout = layoutOf(world, 1);
    if (!layout) return undefined;
    const { currentMain, currentTilt } = peekDirector(world);
    const holds = ({ pov: { viewport } }: Shot, [x, y]: Vec2): boolean => {
      const [u, v] = [x / screen()[0] - viewport.x, 1 - y / screen()[1] - viewport.y];
      return u >= 0 && u <= viewport.z && v >= 0 && v <= viewport.w;
    };
    const shot = (pixel && layout.shots.findLast((each) => holds(each, pixel))) ?? layout.main;
    const resolved = shot === layout.main && currentMain ? { pov: currentMain, tilt: currentTilt } : shot;
    return viewOfShot(resolved, fitOf(world), screen());
  };
  const pick = (x: number, y: number): Point | null => {
    const view = viewAt([x, y]);
    return toPoint(view && screenToWorld(view, screen(), [x, y]));
  };
  return {
    screenToWorld: pick,
    getWorldMousePosition: () => pick(...world.game.state.input.pointer),
    worldToScreen(x, y) {
      const view = viewAt();
      return toPoint(view && worldToScreen(view, screen(), [x, y, 0]));
    },
    getWorldBounds() {
      const view = viewAt();
      return (view && visibleBounds(view, screen())) ?? null;
    },
  };
}

/** Writes `aspectRatio` on every camera. Drawing takes its own from the viewport. */
export function updateCameraAspectRatio(world: World, aspect: number): void {
  for (const { data } of world.components.all(cameraType)) data.aspectRatio = aspect;
}
