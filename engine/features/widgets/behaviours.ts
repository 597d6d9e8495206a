import { button } from './kinds/button';
import { caption } from './kinds/caption';
import { dropDown } from './kinds/drop-down';
import { stick, touchButton } from './kinds/on-screen';
import { panel } from './kinds/panel';
import { progress, slider } from './kinds/range';
import { tabs } from './kinds/tabs';
import { textField } from './kinds/text-field';
import { toggle } from './kinds/toggle';
import { PopupGrid } from './popup';
import { scroller } from './scrolling';
import { type Behaviour, interactionOf, type Widget } from './widget';

/** By the name of the component type. */
const BEHAVIOURS: Record<string, Behaviour<never>> = {
  guiCaption: caption,
  guiButton: button,
  guiToggle: toggle,
  guiSlider: slider,
  guiProgress: progress,
  guiDropDown: dropDown,
  guiTextField: textField,
  guiTabs: tabs,
  guiScroll: scroller,
  guiList: scroller,
  guiPanel: panel,
  guiStick: stick,
  guiTouchButton: touchButton,
};

export const behaviourOf = ({ type }: Widget): Behaviour => BEHAVIOURS[type] as Behaviour;

/** The widget's popup, if that is open. */
export function popupOf(widget: Widget | undefined): PopupGrid | undefined {
  const popup = widget && interactionOf(widget)?.popup;
  const content = popup && popup.node === widget.node.handle && behaviourOf(widget).popup?.(widget, popup);
  return content ? new PopupGrid(widget, popup, content) : undefined;
}
