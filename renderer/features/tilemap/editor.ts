import { tileMapType } from '@diorama/engine/features/tilemap/schema';
import { TILE_SET_SUFFIX } from '@diorama/engine/features/tilemap/tile-set';
import { selectedItems } from '../../core/selection';
import { viewportsOf } from '../../viewport/open-viewports';
import type { FeatureEditor } from '../feature-editor';
import { STAMP_ACTIONS, TILE_TOOLS } from './actions';
import { PaletteSection } from './PaletteSection';
import { tileMapGizmo, tilePaintTool } from './paint-tool';
import { reconcilePainting, usePainting } from './painting';
import { TileSetView } from './TileSetView';

export const featureEditor: FeatureEditor = {
  gizmos: [tileMapGizmo],
  sections: { [tileMapType.name]: PaletteSection },
  documents: { [TILE_SET_SUFFIX]: TileSetView },
  actions: [...TILE_TOOLS, ...STAMP_ACTIONS],
  paintTool: tilePaintTool,
  // Before each frame, so after any edit or change of selection, and before the next stroke.
  preparePreview: (_preview, editor) => reconcilePainting(editor),

  watch(editor) {
    const hasMap = (): boolean =>
      selectedItems(editor).some(({ object, component }) =>
        (component ? [component] : object.components).some(({ type }) => type?.name === tileMapType.name),
      );
    const stops = [
      usePainting.subscribe(() =>
        viewportsOf(editor)
          .get(editor.scene?.path ?? '')
          ?.invalidate(),
      ),
      editor.store.subscribe(({ tool }) => tool === 'paint' && !hasMap() && editor.store.setState({ tool: 'move' })),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  },
};
