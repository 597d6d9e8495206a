import { identity, invert } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { createRandom } from '@diorama/engine/base/math/random';
import type { Command } from '@diorama/engine/document/commands/command';
import type { ResolvedObject } from '@diorama/engine/document/model/expansion';
import { freeNamer } from '@diorama/engine/document/model/ids';
import { takenNames } from '@diorama/engine/document/model/prefab-contents';
import { createStore } from 'zustand';
import { objectForFile } from '../../core/editing/scene-additions';
import type { Editor } from '../../core/editor';
import { perEditor } from '../../core/per-editor';
import { selectedObjects, targetOf } from '../../core/selection';
import { type PointerDrag, type PointerState, pointerStateOf, trackPress } from '../../ui/pointer-drag';
import { toast } from '../../ui/toast';
import { distanceToSegment, roundTo } from '../../viewport/geometry';
import type { PaintTool } from '../../viewport/gizmo';
import { toWorld } from '../../viewport/handles';
import { GIZMO_COLORS } from '../../viewport/overlay';
import { originOf } from '../../viewport/stage';
import { snapped } from '../../viewport/tools/drags';
import type { Viewport } from '../../viewport/viewport';
import { type BrushSettings, MAX_PER_STROKE, Scatter } from './scatter';

export const brushOf = perEditor((editor) => {
  const spacing = editor.index.settings.pixelArt ? 16 : 64;
  const store = createStore<BrushSettings>(() => ({
    prefabs: [],
    spacing,
    radius: 0,
    minScale: 1,
    maxScale: 1,
    turn: 0,
    flips: false,
  }));
  editor.index.changes.subscribe(({ moves }) => {
    if (moves.size > 0) store.setState(({ prefabs }) => ({ prefabs: prefabs.map((path) => moves.get(path) ?? path) }));
  });
  return store;
});

/** A deleted prefab stays in the brush, unused, in case that is undone. */
export function settingsOf(editor: Editor): BrushSettings {
  const settings = brushOf(editor).getState();
  return { ...settings, prefabs: settings.prefabs.filter((path) => editor.project.files.has(path)) };
}

/** What is placed goes under the selected object if that is a mere group: one with no components, or with only a Y-sort. */
export function groupOf(editor: Editor): ResolvedObject | undefined {
  const [first, ...rest] = selectedObjects(editor);
  if (!first || rest.length > 0 || first.values.prefab || first.scope) return undefined;
  return first.components.every(({ type }) => type?.gathersObjects) ? first : undefined;
}

function instancesIn({ editor, stage }: Viewport): { object: ResolvedObject; point: Vec2 }[] {
  const { prefabs } = settingsOf(editor);
  return [...stage.preview.scene.descendants()]
    .filter(({ scope, values }) => !scope && prefabs.includes(String(values.prefab)))
    .map((object) => ({ object, point: originOf(stage.matrixOf({ entity: stage.preview.entityAt(object.address) })) }));
}

const reachOf = ({ radius, spacing }: BrushSettings): number => Math.max(radius, spacing / 2);

/** Each call gives the commands for what the stroke has gained since the last. */
type Stroke = (pointer: PointerState) => Command[];

function placing(viewport: Viewport): Stroke {
  const { editor, stage } = viewport;
  const group = groupOf(editor);
  const toGroup = (group && invert(stage.matrixOf({ entity: stage.preview.entityAt(group.address) }))) ?? identity();
  const occupied = instancesIn(viewport).map(({ point }) => point);
  const scatter = new Scatter(settingsOf(editor), createRandom(Date.now()), occupied);
  const { path, scene } = stage.preview.scene;
  // One namer for the stroke, or each placement would try every number that an earlier one has taken.
  const [isInFiles, claimed] = [takenNames(editor.project, path, scene), new Set<string>()];
  const freeName = freeNamer((name) => claimed.has(name) || isInFiles(name));
  return (pointer) => {
    const before = scatter.placements.length;
    scatter.strokeTo(viewport.worldPoint(pointer), (point) => snapped(viewport, point, pointer));
    if (before < MAX_PER_STROKE && scatter.placements.length === MAX_PER_STROKE)
      toast('warning', `One stroke places at most ${MAX_PER_STROKE.toLocaleString('en')} prefabs.`);
    const objects = scatter.placements.slice(before).map(({ prefab, point, rotation, scale }) => {
      const instance = objectForFile(editor.project.registry, prefab, path);
      const id = freeName(String(instance?.id));
      claimed.add(id);
      return {
        ...instance,
        id,
        position: [...toWorld(toGroup, point).map((value) => roundTo(value, 0.01)), 0],
        ...(rotation !== 0 && { rotation }),
        ...(scale.some((each) => each !== 1) && { scale: [...scale, 1] }),
      };
    });
    return objects.length > 0 ? [{ op: 'addObjects', objects, parent: group?.id ?? null }] : [];
  };
}

function erasing(viewport: Viewport): Stroke {
  const { editor, stage } = viewport;
  // Children come first, since they would be gone after their parent.
  const instances = instancesIn(viewport)
    .reverse()
    .filter(({ object }) => !stage.isFrozen(object.address) && !stage.preview.isHidden(object.address));
  const reach = reachOf(settingsOf(editor));
  let last: Vec2 | undefined;
  return (pointer) => {
    const to = viewport.worldPoint(pointer);
    const from = last ?? to;
    last = to;
    return instances
      .filter(
        ({ object, point }) => distanceToSegment(point, from, to) <= reach && stage.preview.scene.get(object.address),
      )
      .map(({ object }) => ({ op: 'removeObject', ...targetOf({ object }) }));
  };
}

function brushDrag(viewport: Viewport, press: PointerState): PointerDrag {
  const stroke = press.altKey ? erasing(viewport) : placing(viewport);
  const gesture = viewport.editor.begin(
    press.altKey ? 'Erase prefabs' : 'Paint prefabs',
    viewport.stage.preview.scene.path,
  );
  let hasFailed = false;
  const move = (pointer: PointerState): void => {
    viewport.pointer = viewport.worldPoint(pointer);
    viewport.invalidateOverlay();
    const commands = stroke(pointer);
    if (commands.length === 0 || hasFailed) return;
    const outcome = gesture.extend(commands);
    hasFailed = !outcome.ok;
    if (!outcome.ok) toast('error', outcome.problem.message);
  };
  move(press);
  return { move, end: gesture.commit, cancel: gesture.cancel };
}

export function prefabBrush(viewport: Viewport): PaintTool {
  const settings = settingsOf(viewport.editor);
  return {
    hover: () => viewport.invalidateOverlay(),
    press(event) {
      if (settings.prefabs.length === 0) toast('warning', 'Add a prefab to the brush first.');
      else trackPress(event, () => brushDrag(viewport, pointerStateOf(event, event)), undefined, true);
    },
    paint(overlay) {
      const style = { stroke: GIZMO_COLORS.active, dash: settings.radius === 0 ? [3, 3] : [] };
      if (viewport.pointer) overlay.circle(viewport.pointer, reachOf(settings), style);
    },
  };
}
