import { boxOf } from '../../gui/api';
import { background, inset, sizeOfWords, words } from '../parts';
import { nodeNamedBy } from '../references';
import { type buttonType, type DataOfType, panelType } from '../types';
import { type Behaviour, playSound, postWidgetMessage, widgetsAround } from '../widget';

export const button: Behaviour<DataOfType<typeof buttonType>> = {
  skin(widget, theme, state) {
    const { tint, parts } = background(widget, theme, 'button', state);
    const room = inset(boxOf(widget.node), theme.snap(theme.padding / 2), 0);
    const caption = words(widget, theme, widget.node, room, theme.styleOf('button', state).textColor, 'center');
    return { tint, parts: [...parts, caption] };
  },

  measure(widget, theme) {
    const [width, height] = sizeOfWords(widget, theme, widget.node);
    return [width + 3 * theme.padding, Math.max(theme.rowHeight, height + theme.padding)];
  },

  activate(widget) {
    const { opens, closesPanel } = widget.data;
    postWidgetMessage(widget, 'button_pressed');
    playSound(widget, 'pressSound');
    const panel = closesPanel && widgetsAround(widget, widget.node).find(({ type }) => type === panelType.name);
    if (panel) panel.node.enabled = false;
    const opened = nodeNamedBy(widget, opens);
    if (opened) opened.enabled = true;
  },
};
