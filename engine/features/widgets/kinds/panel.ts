import { background } from '../parts';
import { isSelectedIn } from '../preview';
import type { DataOfType, panelType } from '../types';
import { type Behaviour, screenIn, type Widget } from '../widget';

export type Panel = Widget<DataOfType<typeof panelType>>;

/** Closes a panel that starts closed, once. It says whether it has. */
export function closeAtFirst({ state, node, data }: Panel): boolean {
  if (data.startsOpen) return false;
  data.startsOpen = true;
  node.enabled &&= isSelectedIn(state, node);
  return true;
}

export const panel: Behaviour<Panel['data']> = {
  isPassive: true,
  skin(widget, theme) {
    const { modal, backdrop } = widget.data;
    const { parts } = background(widget, theme, 'panel', 'normal');
    const bounds = screenIn(widget);
    return {
      parts: modal && Number.isFinite(bounds.left) ? [{ kind: 'box', bounds, color: backdrop }, ...parts] : parts,
    };
  },
};
