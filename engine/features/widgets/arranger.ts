import type { GuiNode, GuiScope } from '../gui/api';
import { type Containers, LAYOUT } from '../gui-layout/api';
import { behaviourOf } from './behaviours';
import { showForTouch } from './holds';
import { closeAtFirst } from './kinds/panel';
import { pageBox, showPage } from './kinds/tabs';
import { contentOf, fillTemplate, slotInList, syncRows } from './list-rows';
import { fitToContent, isScroller } from './scrolling';
import { listType, pageType, panelType, tabsType } from './types';
import { followStore } from './values';
import { asType, themeOf, type Widget, widgetOf } from './widget';

/** Each pass may change a list's size or offset, and with that its rows. */
const MOST_PASSES = 3;

export const widgetsOf = (scope: GuiScope): Widget[] =>
  [...scope.state.nodes.values()].flatMap((node) => widgetOf(scope, node) ?? []);

function prepare(widget: Widget): boolean {
  const [tabs, panel] = [asType(widget, tabsType), asType(widget, panelType)];
  if (panel) panel.node.isRaised = panel.data.modal;
  const hasFollowed = followStore(widget, behaviourOf(widget));
  return (tabs ? showPage(tabs) : panel ? closeAtFirst(panel) : showForTouch(widget)) || hasFollowed;
}

function containersOf(scope: GuiScope, onScroll: () => void): Containers {
  const at = (node: GuiNode): Widget | undefined => widgetOf(scope, node);
  return {
    measure(node) {
      const widget = at(node);
      return widget && behaviourOf(widget).measure?.(widget, themeOf(widget));
    },
    headroomOf(node) {
      const tabs = asType(at(node), tabsType);
      return tabs?.data.fitHeight ? themeOf(tabs).rowHeight : undefined;
    },
    slotOf(node, child) {
      const [tabs, list] = [asType(at(node), tabsType), asType(at(node), listType)];
      if (tabs && child.extras?.[pageType.name]) return pageBox(tabs, themeOf(tabs));
      return list && slotInList(list, child);
    },
    settle(node, content) {
      const widget = at(node);
      const list = asType(widget, listType);
      if (widget && isScroller(widget) && fitToContent(widget, list ? contentOf(list) : content)) onScroll();
    },
  };
}

/** Brings the widgets of a GUI up to date and lays it out. It says whether anything has changed. */
export function arrangeWidgets(scope: GuiScope, nextHandle: () => number): boolean {
  const { state, world } = scope;
  const layOut = world.game.services.get(LAYOUT);
  const widgets = widgetsOf(scope);
  const lists = widgets.flatMap((widget) => asType(widget, listType) ?? []);
  let hasChanged = widgets.filter(prepare).length > 0;
  const containers = containersOf(scope, () => {
    hasChanged = true;
  });
  // A list in a row of another may have gone with that row.
  const sync = (): boolean =>
    lists.filter((list) => state.nodes.has(list.node.handle) && syncRows(list, nextHandle)).length > 0;
  hasChanged = sync() || hasChanged;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    hasChanged = layOut(scope, containers) || hasChanged;
    if (pass + 1 === MOST_PASSES || !hasChanged || !sync()) break;
  }
  for (const list of lists) fillTemplate(list);
  return hasChanged;
}
