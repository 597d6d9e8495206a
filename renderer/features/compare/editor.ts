import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { plus } from '@diorama/engine/base/math/vec2';
import { isFileKey } from '@diorama/engine/document/commands/comparison';
import { worldMatrixAt } from '@diorama/engine/document/model/expansion';
import { comparedOf, compareWith } from '../../core/comparison';
import { hasScene } from '../../core/editing/scene-conditions';
import type { Editor } from '../../core/editor';
import { call } from '../../host/server';
import { viewportsOf } from '../../viewport/open-viewports';
import { cornersOf, GIZMO_COLORS, type Overlay } from '../../viewport/overlay';
import { originOf } from '../../viewport/stage';
import type { Viewport } from '../../viewport/viewport';
import type { FeatureEditor } from '../feature-editor';
import { paintChangedTiles } from './changed-tiles';

const COLORS = { added: GIZMO_COLORS.y, changed: GIZMO_COLORS.active, removed: GIZMO_COLORS.x };
const CROSS_ICON = 'M6 6l12 12M18 6L6 18';
/** More would cost more than they tell. */
const MAX_MARKS = 1000;
/** CSS pixels between an object and its box. */
const MARGIN = 4;

function paintMarks(overlay: Overlay, { editor, stage }: Viewport): void {
  const compared = comparedOf(editor).getState();
  if (compared?.path !== stage.preview.scene.path) return;
  const margin = MARGIN / overlay.viewpoint.zoom;
  const oldPlaceOf = (key: string): Vec2 =>
    originOf(worldMatrixAt(editor.project, compared.path, compared.comparison.old, key));
  for (const { key, id, change, fields } of [...compared.differences.values()].slice(0, MAX_MARKS)) {
    const stroke = COLORS[change];
    if (isFileKey(key)) {
      paintChangedTiles(overlay, stage, key, compared.comparison.oldValuesOf(key) ?? {}, COLORS);
      continue;
    }
    if (change === 'removed') {
      const was = oldPlaceOf(key);
      overlay.marker(was, CROSS_ICON, stroke);
      overlay.screenText(plus(overlay.viewpoint.toScreen(was), [14, 9]), id, stroke);
      continue;
    }
    const box = stage.preview.isHidden(key) ? undefined : stage.shapeOf([key]);
    if (!box) continue;
    const corners = cornersOf({
      left: box.left - margin,
      bottom: box.bottom - margin,
      right: box.right + margin,
      top: box.top + margin,
    });
    overlay.polygon(corners, { stroke, width: 1.5, dash: [6, 3] });
    if (!fields.includes('position')) continue;
    const was = oldPlaceOf(key);
    overlay.line(was, originOf(stage.matrixOf({ entity: stage.preview.entityAt(key) })), {
      stroke,
      width: 1,
      dash: [2, 3],
    });
    overlay.screenCircle(overlay.viewpoint.toScreen(was), 3, { stroke });
  }
}

function compareWithCommit(editor: Editor): Promise<void> {
  const read = async (path: string): Promise<string> =>
    (await call('GET /api/history/committed', { path }, { projectId: editor.session.project.id })).text;
  return compareWith(editor, editor.scene?.path ?? '', 'the last commit', read);
}

export const featureEditor: FeatureEditor = {
  paintMarks,
  actions: [
    {
      id: 'scene.compare',
      label: 'Compare with Last Commit',
      icon: 'git-compare',
      isEnabled: hasScene,
      run: compareWithCommit,
    },
  ],
  watch: (editor) =>
    comparedOf(editor).subscribe(() => {
      for (const viewport of viewportsOf(editor).values()) viewport.invalidateOverlay();
    }),
};
