import { extraOf, type GuiNode, type GuiScope, type Skin } from '../gui/api';
import { behaviourOf, popupOf } from './behaviours';
import { background } from './parts';
import type { WidgetState } from './theme-format';
import { pageType } from './types';
import { interactionOf, themeOf, type Widget, widgetOf } from './widget';

function stateOf(widget: Widget): WidgetState {
  const { node, data, state } = widget;
  if (data.disabled) return 'disabled';
  if (state.preview) return (state.preview.widgetState as WidgetState | undefined) ?? 'normal';
  const { focus, hover, press, confirming } = interactionOf(widget) ?? {};
  const isHeld = press?.node === node.handle && (press.drags === 'widget' || hover === node.handle);
  if (isHeld || (confirming !== undefined && focus === node.handle)) return 'pressed';
  return focus === node.handle ? 'focused' : hover === node.handle ? 'hovered' : 'normal';
}

export function skinOf(scope: GuiScope, node: GuiNode): Skin | undefined {
  const widget = widgetOf(scope, node);
  if (widget)
    return { ...behaviourOf(widget).skin(widget, themeOf(widget), stateOf(widget)), popup: popupOf(widget)?.parts() };
  const page: Widget = { ...scope, node, type: pageType.name, data: {} };
  return extraOf(node, pageType) && background(page, themeOf(page), 'row', 'normal');
}
