import { type Affine, identity } from '@diorama/engine/base/math/affine';
import type { Vec2, Vec4 } from '@diorama/engine/base/math/quaternion';
import { GUI_SUFFIX, hasSuffix } from '@diorama/engine/base/paths';
import { hasErrors } from '@diorama/engine/base/problem';
import { bakeScene } from '@diorama/engine/bundle/bake';
import { type CameraData, cameraType } from '@diorama/engine/features/camera/schema';
import { viewOfCamera } from '@diorama/engine/features/camera/shot';
import { GUI_PREVIEW, type GuiPreview } from '@diorama/engine/features/gui/drawing/preview';
import { guiType, NODE_TYPES } from '@diorama/engine/features/gui/types';
import type { WidgetState } from '@diorama/engine/features/widgets/theme-format';
import type { ScenePreview } from '@diorama/engine/preview/scene-preview';
import { FULL_SCREEN, screenToWorld } from '@diorama/engine/world/view';
import { create } from 'zustand';
import type { Editor } from '../../core/editor';
import { selectedItems } from '../../core/selection';
import { previewScreen } from '../../viewport/aspect';

interface GuiView {
  /** By GUI file, the screen that it is previewed on, when that is not the design size. */
  screens: Record<string, Vec2 | undefined>;
  isShownInScenes: boolean;
  /** What the widgets of an open GUI file are shown as. */
  widgetState: WidgetState;
}

export const useGuiView = create<GuiView>(() => ({ screens: {}, isShownInScenes: true, widgetState: 'normal' }));

/** What a phone's notch and home bar cover of a screen as tall as a phone's. */
export const insetsOf = (screen: Vec2 | undefined): Vec4 | undefined =>
  screen && screen[1] > 2 * screen[0] ? [0, 0.06, 0, 0.04] : undefined;

export const isGuiFile = (path: string | undefined): boolean => hasSuffix(path ?? '', [GUI_SUFFIX]);

/** From the screen onto what the scene's main camera sees, or what a scene with no camera shows. */
function frameOf({ world }: ScenePreview, screen: Vec2, designSize: Vec2): Affine | undefined {
  const [camera] = world.components
    .all<CameraData>(cameraType)
    .filter(({ enabled, data }) => enabled && data.isActive)
    .toSorted((a, b) => b.data.priority - a.data.priority);
  if (!camera) return Object.assign(identity(), { 0: designSize[0] / screen[0], 4: designSize[1] / screen[1] });
  const view = { ...viewOfCamera(world, camera, screen), viewport: FULL_SCREEN };
  const corners: Vec2[] = [[0, screen[1]], screen, [0, 0]];
  const [origin, right, up] = corners.map((corner) => screenToWorld(view, screen, corner));
  if (!origin || !right || !up) return undefined;
  const axis = (to: Vec2, length: number): number[] => [(to[0] - origin[0]) / length, (to[1] - origin[1]) / length, 0];
  return Float64Array.of(...axis(right, screen[0]), ...axis(up, screen[1]), 0, 0, 1, ...origin, 0);
}

/** What each viewport last showed. `problems` is replaced at every edit of the project. */
const lastShown = new WeakMap<ScenePreview, { problems: object; key: string }>();

/** Gives a viewport's world the GUI files that it shows, and the screen to show them on. */
export function prepareGuiPreview(preview: ScenePreview, editor: Editor): void {
  const { world, scene, game } = preview;
  const { index } = editor;
  const guis = world.components.all(guiType);
  const hasNodes = Object.values(NODE_TYPES).some(({ name }) => scene.withType(name).size > 0);
  if (guis.length === 0 && !hasNodes) return;
  const { screens, isShownInScenes, widgetState } = useGuiView.getState();
  const screen = hasNodes ? screens[scene.path] : previewScreen(editor);
  const shown: GuiPreview = {
    screen,
    insets: insetsOf(screen),
    ...(hasNodes && { widgetState, selected: selectedItems(editor, scene).map(({ object }) => object.id.slice(1)) }),
    frame: screen && isShownInScenes ? frameOf(preview, screen, index.settings.designSize) : undefined,
  };
  const [problems, key] = [index.problems(), Object.values(shown).join()];
  if (lastShown.get(preview)?.problems === problems && lastShown.get(preview)?.key === key) return;
  lastShown.set(preview, { problems, key });
  Object.assign(world.resource(GUI_PREVIEW), shown);
  for (const { data } of guis) {
    const file = index.scene(data.file);
    const used = file ? [data.file, ...Array.from(file.descendants(), (object) => object.file)] : [];
    // One with an error stays as it last was.
    if (file && ![...new Set(used)].some((path) => hasErrors(index.problemsOfFile(path))))
      game.bundle.scenes[data.file] = bakeScene(file);
  }
  world.revisions.invalidate();
}
