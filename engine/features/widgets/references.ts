import { type GuiNode, treeOf } from '../gui/api';
import { rowAround, type Widget } from './widget';

/** The node that one of a widget's fields names. In a row of a list, that row's own copy of it comes first. */
export function nodeNamedBy(widget: Widget, id: string | undefined): GuiNode | undefined {
  if (!id) return undefined;
  const { state, node } = widget;
  const row = rowAround(widget, node)?.row;
  const inRow = row && treeOf(state, row).find((each) => each.id === id);
  return inRow ?? [...state.nodes.values()].find(({ source }) => source === id);
}
