import { tagsOf } from '../../assets/material/drawing/materials';
import type { Drawer, Drawing } from '../../render/drawing';
import { drawNodes } from './drawing/nodes';
import { drawInScene, NODE_DRAWERS } from './drawing/preview';
import type { GuiState } from './nodes';
import { type GuiData, guiType } from './types';

/** In an editor's viewport, where it has no state, it lies in the world: in the last pass there, and over all of that. */
const [PREVIEW_TAGS, PREVIEW_LAYER] = [['particle'], 1e9];

const guiDrawer: Drawer<GuiData, GuiState | undefined> = {
  type: guiType.name,
  tags({ state }, { world }) {
    if (!state) return PREVIEW_TAGS;
    const { material } = state.settings;
    return material === '' ? ['gui'] : tagsOf(world.game.bundle, { material, constants: {} });
  },
  layer: ({ data, state }) => data.renderOrder + (state ? 0 : PREVIEW_LAYER),
  draw: ({ data, state }, painter) => (state ? drawNodes(painter, state) : drawInScene(data, painter)),
  // It would be in the way of every click.
  bounds: () => undefined,
};

export const drawing: Drawing = { drawers: [guiDrawer, ...NODE_DRAWERS] };
