import { type GuiNode, type GuiState, treeOf } from '../gui/api';

/** Whether an editor's selection is this node, or lies in it. */
export function isSelectedIn(state: GuiState, node: GuiNode): boolean {
  const { selected = [] } = state.preview ?? {};
  return selected.length > 0 && treeOf(state, node).some(({ id }) => selected.includes(id));
}
