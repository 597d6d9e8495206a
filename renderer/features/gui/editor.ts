import { outlinesInScene, shownNode } from '@diorama/engine/features/gui/drawing/preview';
import { type NodeData, PIVOTS } from '@diorama/engine/features/gui/fields';
import { type GuiData, guiType, NODE_TYPES, settingsType } from '@diorama/engine/features/gui/types';
import { sizeHandles } from '../../viewport/box-handles';
import type { Gizmo } from '../../viewport/gizmo';
import { viewportsOf } from '../../viewport/open-viewports';
import type { FeatureEditor } from '../feature-editor';
import { GUI_ACTIONS } from './actions';
import { changeRows } from './change-rows';
import { layoutMovable } from './layout-movable';
import { prepareGuiPreview, useGuiView } from './preview';
import { ScreenBar } from './ScreenBar';

const sizeGizmo = ({ name }: { name: string }): Gizmo<NodeData> => ({
  type: name,
  handles(subject) {
    const { editor, component, preview } = subject;
    const { path } = preview.scene;
    // On another screen, a size may be that of a layout variant.
    if (component.data.sizeMode === 'auto' || useGuiView.getState().screens[path] !== undefined) return [];
    const context = viewportsOf(editor).get(path)?.stage.drawContext;
    const {
      matrix = subject.matrix,
      size,
      pivot,
    } = { ...component.data, ...(context && shownNode(context, component.entity)) };
    return sizeHandles({ ...subject, matrix }, size, PIVOTS[pivot]);
  },
});

/** Makes Frame All show the whole screen. */
const screenGizmo: Gizmo = {
  type: settingsType.name,
  extent: ({ editor, preview }) => [
    [0, 0],
    useGuiView.getState().screens[preview.scene.path] ?? editor.index.settings.designSize,
  ],
};

const guiGizmo: Gizmo<GuiData> = {
  type: guiType.name,
  overlays: ({ component }, context) => outlinesInScene(component.data, context),
};

export const featureEditor: FeatureEditor = {
  gizmos: [...[NODE_TYPES.box, NODE_TYPES.text, NODE_TYPES.pie].map(sizeGizmo), screenGizmo, guiGizmo],
  rows: { guiChanges: changeRows },
  actions: GUI_ACTIONS,
  viewportLayers: [ScreenBar],
  preparePreview: prepareGuiPreview,
  movableAsShown: layoutMovable,
};
